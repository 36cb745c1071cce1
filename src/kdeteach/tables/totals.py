"""Rows that sum up other rows. A label says what to test, and only the numbers can prove it."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import takewhile

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.checks import Floats
from .cells import holds_only, is_number
from .layout import FEW, Table
from .options import Question, Value

TOTAL = r"(?:grand |sub-?)?total[es]?|sum|summe|(?:ins)?gesamt|totaal|somme|suma|итого|всего|合计|合計"
MEAN = "mean|average|avg|mittelwert|durchschnitt|gemiddelde|moyenne|m[eé]dia|promedio|среднее|平均"
#: Each statistic's labels, and the values that it may have.
STATISTICS: dict[str, tuple[str, Callable[[Floats], ArrayLike]]] = {
    "sum": (TOTAL + "|all|overall", np.sum),
    "mean": (MEAN + "|all|overall", np.mean),
    "median": ("median", np.median),
    "minimum": ("min|minimum|lowest", np.min),
    "maximum": ("max|maximum|highest", np.max),
    "range": ("range", np.ptp),
    "quartile": ("q[13]", lambda x: np.percentile(x, [25, 75])),
    "variance": ("var|variance", lambda x: [x.var(ddof=1), x.var()]),
    "count": ("count|n|rows|records|total|number of", len),
    "standard deviation": (r"s\.?d|std|st(?:d|andard)?\.? ?dev\w*", lambda x: [x.std(ddof=1), x.std()]),
    "standard error": (r"sem?|st(?:d|andard)?\.? ?err\w*", lambda x: x.std(ddof=1) / np.sqrt(x.size)),
}
BARE = re.compile(rf"(?:{TOTAL}|.* (?:sub)?total)\W*")
WORDS = "|".join(words for words, _ in STATISTICS.values())
LABEL = re.compile(rf"\n *(?:{WORDS})\b| (?:(?:sub)?total|mean|average):?\n")
MOST_NAMES = 1000  # once this many labels have proved nothing, the rest are names too
ANSWERS = ("To leave it out", "totals", "drop"), ("To keep it as data", "totals", "keep")


class Totals:
    """A table's summary rows. `found` says why each is one, by its position in the body.

    `numbers` holds the columns to test by their place, with NaN where a row has no number.
    """

    def __init__(self, table: Table, numbers: dict[int, Floats], given: Value) -> None:
        self.table, self.numbers, self.given = table, numbers, given
        self.found: dict[int, str] = {}
        self.is_data = np.logical_or.reduce([~np.isnan(values) for values in numbers.values()])
        if given != "keep" and self.is_data.any():
            self.last = int(np.flatnonzero(self.is_data)[-1])
            self.labels = {row: label for row, label in labels_of(table, numbers) if self.is_data[row]}
            self.test_labelled_rows()
            self.test_last_rows()

    def test_labelled_rows(self) -> None:
        kinds = self.table.sheet.kinds[self.table.rows.start : self.table.rows.stop]
        found, names, starts = self.found, set[str](), [0]
        for row, label in takewhile(lambda _: len(names) < MOST_NAMES, self.labels.items()):
            bare = bool(BARE.fullmatch(label))
            # Max, in the middle of a list, is a person even if nobody before him did better.
            end = next((end for end in range(row, row + FEW) if end not in self.labels), row)
            closes = bare or end > self.last or kinds[end] != "n" or row - 1 in found
            tests = [name for name, (words, _) in STATISTICS.items() if re.search(rf"\b({words})\b", label)]
            tests = [name for name in tests if closes or name in ("sum", "mean") and label not in names]
            # Its group begins after a blank line or an earlier summary. A total may also head the table.
            blank = starts[-1] + len(kinds[starts[-1] : row].rstrip(" #").rstrip("nm")) if tests else 0
            stop = None if bare and not row else row
            groups = [slice(start, stop) for start in [blank, *reversed(starts[-FEW:]), 0]]
            if len(self.labels) > MOST_NAMES and row < self.last - FEW:
                groups = groups[:1] if row - blank < MOST_NAMES else []  # or the time would grow as a square
            self.is_data[row] = False
            name = next(
                (name for rows in groups for name in tests if self.holds(row, name, rows, bare)), None
            )
            if name and (row - 1 in found or label not in names):
                found[row] = f"the {name} of other rows"
            elif name or bare:
                self.doubt(row, f"is the {name} of the rows above" if name else "does not add up")
            else:  # so the label is a name, and any earlier row that has it matched by chance
                names.add(label)
                for other in [row, *(other for other in found if self.labels[other] == label)]:
                    self.is_data[other] = True
                    found.pop(other, None)
            starts += [row + 1] * (row in found)

    def test_last_rows(self) -> None:
        """Summaries at the end may have labels that are not known here, or numbers that are off."""
        ending = range(max(self.last - FEW, 2), self.last + 1)
        times = Counter(self.labels.values())
        once = [row for row in ending if times[self.labels.get(row, "")] == 1]
        begins = [row for row in once if row in self.found and not BARE.fullmatch(self.labels[row])]
        for row in once:  # a mean may be that of all but the rows just above it
            if row not in self.found and re.fullmatch(MEAN, self.labels[row]):
                begins += [end for end in ending if end < row and self.holds(row, "mean", slice(end))][-1:]
        begins += [row - 1 for row in begins if row - 1 in once]
        for row in range(min(begins, default=ending.stop), ending.stop):
            if self.is_data[row]:
                self.doubt(row, "stands among the summary rows")
        label = self.table.sheet.row(self.table.rows[self.last])[0].lower()
        for values in self.numbers.values() if self.last not in self.found else []:
            above = np.delete(values[: self.last], list(self.found))
            if problem := looks_like_a_summary(above, values[self.last], label):
                return self.doubt(self.last, problem)

    def holds(self, row: int, name: str, rows: slice, bare: bool = False) -> bool:
        """In most columns, or for a bare total in any: a row of totals often holds a mean or a rate too."""
        cells, votes = self.table.sheet.row(self.table.rows[row]), []
        for place, values in self.numbers.items():
            group = values[rows][self.is_data[rows] & ~np.isnan(values[rows])]
            if group.size >= (1 if bare else 2) and not np.isnan(values[row]):
                digits = "".join(re.findall(r"[.,](\d+)", cells[place])[-1:])
                decimals = 0 if values[row] % 1 == 0 and digits.strip("0") else len(digits)  # 1,415 has none
                roundings = group.size + 1 if name == "sum" and decimals else 1
                slack = 0.51 * 10.0**-decimals * np.sqrt(roundings)
                votes.append(np.isclose(STATISTICS[name][1](group), values[row], 1e-12, slack).any())
        return any(votes) if bare else bool(2 * sum(votes) > len(votes))

    def doubt(self, row: int, problem: str) -> None:
        if self.given != "drop":
            start = self.table.sheet.show(self.table.rows[row])
            raise Question(f"{start} {problem}. It may be a summary, or data.", *ANSWERS)
        self.found[row] = "taken as a summary"


def looks_like_a_summary(above: Floats, value: float, label: str) -> str | None:
    """How a last row that nothing has proved still gives itself away, if it does."""
    numbers = above[~np.isnan(above)]
    if np.count_nonzero(numbers) < (5 if is_number(label) else 3):  # so few may match by chance
        return None
    if numbers.min() >= 0 and value > numbers.max() and np.isclose(numbers.sum(), value, 1e-12, 0):
        return "is the sum of the rows above"
    finer = value % 1 > 0 and not (numbers % 1).any()  # a fraction below whole numbers
    named = re.fullmatch(MEAN, label)
    slack = 0.4 if named and numbers.size < above.size else 0.01  # its missing cells may have counted as 0
    if (named or finer) and np.isclose(numbers.mean(), value, slack, 0):
        return "is close to the mean of the rows above"
    return None


def labels_of(table: Table, numbers: dict[int, Floats]) -> list[tuple[int, str]]:
    """The rows whose label names a statistic, in order."""
    labels: dict[int, str] = {}
    for place in {0, *[place for place in range(max(len(table.names), 3)) if place not in numbers][:3]}:
        start = 0
        for piece in table.sheet.column(place, table.rows):
            distinct = set() if holds_only(piece, ".,-:/ ") else set(piece.split("\n"))
            if LABEL.search("\n".join(["", *distinct, ""]).lower()):
                cells = enumerate(piece.lower().split("\n"), start)
                labels |= {row: cell.strip() for row, cell in cells if LABEL.search(f"\n{cell}\n")}
            start += piece.count("\n") + 1
    return sorted(labels.items())
