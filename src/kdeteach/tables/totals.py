"""Rows that sum up other rows. A label says what to test, and only the numbers can prove it."""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..inputs import Floats
from .cells import at, is_word
from .layout import FEW, Table
from .options import Question, Value

TOTAL = r"(?:grand |sub-?)?total[es]?|sum|summe|(?:ins)?gesamt|totaal|somme|suma|итого|всего|合计|合計"
#: Each statistic's labels, and the values that it may have.
STATISTICS: dict[str, tuple[str, Callable[[Floats], ArrayLike]]] = {
    "sum": (TOTAL + "|all|overall", np.sum),
    "mean": ("mean|average|avg|all|overall|mittelwert|moyenne|m[eé]dia|promedio", np.mean),
    "median": ("median", np.median),
    "minimum": ("min|minimum|lowest", np.min),
    "maximum": ("max|maximum|highest", np.max),
    "count": ("count|n|rows|records|total$", len),
    "standard deviation": (r"s\.?d|std|st(?:d|andard)?\.? ?dev\w*", lambda x: [x.std(ddof=1), x.std()]),
    "standard error": (r"sem?|st(?:d|andard)?\.? ?err\w*", lambda x: x.std(ddof=1) / np.sqrt(x.size)),
}
STARTS = re.compile(rf"\n *(?:{'|'.join(words for words, _ in STATISTICS.values())})\b")
ENDS = re.compile(r" (?:(?:sub)?total|mean|average)(?=:?\n)")
MOST_FAILURES = 1000  # once this many labels have proved nothing, the rest are names too
ANSWERS = ("To leave it out", "totals", "drop"), ("To keep it as data", "totals", "keep")


def find_totals(table: Table, numbers: dict[int, Floats], given: Value) -> dict[int, str]:
    """Why each summary row is one, by its position in the body. `given` is the option `totals`.

    `numbers` holds the columns to test by their place, with NaN where a row has no number.
    """
    sheet, data = table.sheet, np.logical_or.reduce([~np.isnan(v) for v in numbers.values()])
    if given == "keep" or not data.any():
        return {}
    kinds, last = sheet.kinds[table.rows.start : table.rows.stop], int(np.flatnonzero(data)[-1])
    labels = {row: label for row, label in statistic_labels(table, numbers).items() if data[row]}
    found, failures, starts = dict[int, str](), Counter[str](), [0]

    def doubt(row: int, problem: str) -> str:
        if given != "drop":
            raise Question(
                f"{sheet.show(table.rows[row])} {problem}. It may be a summary, or data.", *ANSWERS
            )
        return "taken as a summary"

    def holds(row: int, name: str, rows: slice, bare: object) -> bool:
        """In most columns, or for a bare total in any: a row of totals often holds a mean or a rate too."""
        cells, votes = sheet.row(table.rows[row]), []
        for place, values in numbers.items():
            group = values[rows][data[rows] & ~np.isnan(values[rows])]
            if group.size > (not bare) and not np.isnan(values[row]):
                digits = "".join(re.findall(r"[.,](\d+)", cells[place])[-1:])
                decimals = 0 if values[row] % 1 == 0 and digits.strip("0") else len(digits)  # 1,415 has none
                rounding = 0.51 * 10.0**-decimals * (np.sqrt(group.size) if name == "sum" and decimals else 1)
                votes.append(np.isclose(STATISTICS[name][1](group), values[row], 1e-12, rounding).any())
        return any(votes) if bare else bool(2 * sum(votes) > len(votes))

    for row, label in labels.items():
        bare = re.fullmatch(rf"(?:{TOTAL}|.* (?:sub)?total)\W*", label)
        # Max, in the middle of a list, is a person even if nobody before him did better.
        end = next((end for end in range(row, row + FEW) if end not in labels), row)
        closes = end > last or kinds[end] != "n" or row - 1 in found
        tests = [name for name, (words, _) in STATISTICS.items() if re.search(rf"\b({words})\b", label)]
        tests = [name for name in tests if closes or bare or name in ("sum", "mean") and not failures[label]]
        paragraph = starts[-1] + len(kinds[starts[-1] : row].rstrip(" #").rstrip("nm")) if tests else 0
        groups = [
            slice(start, None if bare and not row else row)
            for start in [paragraph, *reversed(starts[-FEW:]), 0]
        ]
        data[row] = False
        name = next((name for rows in groups for name in tests if holds(row, name, rows, bare)), None)
        if name and (row - 1 in found or not failures[label]):
            found[row] = f"the {name} of other rows"
        elif name or bare:
            found[row] = doubt(row, f"is the {name} of the rows above" if name else "does not add up")
        else:  # so the label is a name, and any earlier row that has it matched by chance
            failures[label] += 1
            for other in [row, *(other for other in found if labels[other] == label)]:
                data[other] = True
                found.pop(other, None)
        starts += [row + 1] * (row in found)
        if len(failures) > MOST_FAILURES:
            break

    # Rows at the very end may be summaries under a label that is not known here.
    others = [row for row in found if row >= last - FEW and "sum" not in found[row]]
    if others and [labels[row] for row in found].count(labels[others[0]]) == 1:
        for row in (np.flatnonzero(data[others[0] :]) + others[0]).tolist():
            found[row] = doubt(row, "stands among the summary rows")
    least = 3 if is_word(sheet.row(table.rows[last])[0]) else 5  # fewer rows may add up by chance
    for values in numbers.values() if data[last] else []:
        above = values[:last][data[:last] & (values[:last] > 0)]
        if above.size >= least and np.isclose(above.sum(), values[last], 1e-12, 0):
            found[last] = doubt(last, "is the sum of the rows above")
    return found


def statistic_labels(table: Table, numbers: dict[int, Floats]) -> dict[int, str]:
    """The rows whose label names a statistic, in order."""
    labels = {}
    for place in {0, *[place for place in range(max(len(table.names), 3)) if place not in numbers][:3]}:
        text, row, seen = "\n".join(["", *table.sheet.column(place, table.rows), ""]).lower(), -1, 0
        for end in sorted(match.end() for pattern in (STARTS, ENDS) for match in pattern.finditer(text)):
            row, seen = row + text.count("\n", seen, end), end
            labels[row] = at(table.sheet.row(table.rows[row]), place).lower()
    return dict(sorted(labels.items()))
