"""Turn a column of cells into numbers, in one format for the whole column."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property

import numpy as np

from ..numerics.checks import LARGEST_WHOLE, Floats, check_whole
from .cells import CURRENCY, Form, at, form, holds_only, is_missing, quote, shape, tidy
from .layout import Table
from .options import Question, Value

COMPACT_DATES = re.compile(r"(?:(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])(?:\d{4}|\d{6})?|\s)++")
Test = Callable[[Form], object]


class Column:
    """The cells at one place of a table's body."""

    def __init__(self, table: Table, place: int, name: str) -> None:
        self.table, self.place, self.name = table, place, name
        self.pieces = table.sheet.column(place, table.rows)

    def is_numeric(self) -> bool:
        """Whether numbers outweigh words, judged on pieces from all along the column."""
        for pieces in (self.pieces[:: len(self.pieces) // 8 + 1], self.pieces):
            text = "\n".join(pieces)
            shapes = Counter(shape(text).split("\n"))
            numbers = sum(count for cell, count in shapes.items() if form(cell))
            words = [count for cell, count in shapes.items() if not form(cell) and not is_missing(cell)]
            if numbers or words:
                break
        # One word many times over, such as "pending", is somebody's own mark for a missing value.
        allowed = numbers * (10 if len(words) == 1 and numbers > 2 else 1)
        return numbers > 0 and sum(words) <= allowed and not COMPACT_DATES.fullmatch(text)

    @cached_property
    def forms(self) -> dict[str, Form]:
        """The shapes of the column's numbers, each with the way to read it."""
        shapes = {cell for piece in self.pieces for cell in set(shape(piece).split("\n"))}
        return {cell: found for cell in sorted(shapes) if (found := form(cell))}

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks that some cell proves, as 34,02 and 0,125 and 1.234.567 prove the comma."""
        marks = {mark for found in self.forms.values() if len(found.groups) == 1 for mark in found.groups}
        zero = re.compile(r"^[^\w\n]{0,4}0([.,])\d{3}\b", re.M)
        return marks or {mark for piece in self.pieces for mark in zero.findall(piece)}

    def cells(self, wanted: Test) -> Iterator[str]:
        """The numbers whose form is wanted, as they are written."""
        shapes = {cell for cell, found in self.forms.items() if wanted(found)}
        return (
            cell for piece in self.pieces if shapes for cell in piece.split("\n") if shape(cell) in shapes
        )

    def numbers(self, mark: str, wanted: Test = bool) -> Floats:
        """A number for each cell: NaN where it has none, or none of a wanted form."""
        forms = {cell: found for cell, found in self.forms.items() if wanted(found)}
        return np.concatenate([convert(piece, mark, forms, quick=wanted is bool) for piece in self.pieces])

    def decimal_mark(self, given: Value, columns: list[Column]) -> str:
        """The column's own cells decide, then the option, then the other columns, then the sizes."""
        if given:
            return min(self.marks) if len(self.marks) == 1 else str(given)
        if len(self.marks) > 1:
            point = quote(next(self.cells(lambda found: "." in found.groups and found.groups.get(",") != "")))
            comma = quote(next(self.cells(lambda found: "," in found.groups and found.groups.get(".") != "")))
            keep = (f"To keep only {point} and its like", "decimal", "."), (f"For {comma}", "decimal", ",")
            raise Question(f"Column {quote(self.name)} mixes decimal marks. Correct the cells.", *keep)
        grouped = next(self.cells(has_one_group), "").strip()
        sign, mark = "".join(re.findall(r"\d([.,])\d", grouped)[:1]), min(self.marks, default=".")
        if sign and not self.marks:
            if likely := self._likely_mark(sign, {mark for column in columns for mark in column.marks}):
                return likely
        elif not self._has_strays(mark):
            return mark
        readings = {f"{convert(grouped, each, self.forms)[0]:.12g}": each for each in self.marks or ",."}
        answers = [(f"If it is {number}", "decimal", each) for number, each in readings.items()]
        slip = " It may be a slip, or two numbers run together." * (len(readings) == 1)
        raise Question(f"Column {quote(self.name)} is ambiguous, at {quote(grouped)}.{slip}", *answers)

    def _likely_mark(self, sign: str, elsewhere: set[str]) -> str | None:
        """The mark of a column with cells such as 1,234, whose `sign` may mark decimals or thousands."""
        separator, units = self.table.sheet.separator, {found.unit for found in self.forms.values()}
        if elsewhere:
            disagree = len(elsewhere) > 1 or "," in elsewhere and sign == "." and separator == ","
            return None if disagree else min(elsewhere)
        small = self.numbers(sign, has_one_group)
        whole = self.numbers(sign, lambda found: not has_one_group(found))
        whole = whole[np.isin(np.sign(whole), np.sign(small)) & ~np.isin(whole, [99, 999, 9999])]  # no codes
        largest, small = np.abs(whole).max(initial=0), np.abs(small)
        runs_on = 100 * np.nanmin(small) <= largest < 1000  # as thousands, 1,234 runs on from 987
        beside = not runs_on and largest <= 2 * np.nanmax(small)  # as decimals, 98,125 stands beside 100
        if separator == ";":  # which spreadsheets write where the comma is the decimal mark
            return "," if sign == "," and largest and beside else None
        if sign == ",":
            return "." if runs_on or units & {"$", "£", "¥"} else None
        money = {unit for unit in units if re.match(CURRENCY, unit)}  # which seldom has three decimals
        return "." if separator == "," and money <= set("$£€") or beside and not money else None

    def _has_strays(self, mark: str) -> bool:
        """Among 1.25 and 1.3, the cell 1,275 is more likely a slip than a thousand and more."""

        def is_thousands(found: Form) -> bool:
            return has_one_group(found) and bool(found.groups[mark])

        if not any(map(is_thousands, self.forms.values())):
            return False
        odd = np.abs(self.numbers(mark, is_thousands))
        rest = np.abs(self.numbers(mark))[np.isnan(odd)]
        few = odd.size < 2 * rest.size or self.table.sheet.separator == ";" and mark == "."
        return bool(few and np.nanmin(odd) > 300 * np.nanmax(rest, initial=0) > 0)

    def check(self, values: Floats) -> None:
        """Refuse mixed units, and whole numbers that a float would round."""
        name, units = quote(self.name), sorted({found.unit for found in self.forms.values()} - {""})
        if units == ["%"] and any(re.search(r"^ *=?-?0[.,]0*[1-9]\d* *$", p, re.M) for p in self.pieces):
            units.append("")  # 0.25 among percentages may mean 25 % or 0.25 %
        if len({unit.removesuffix("s") if len(unit) > 2 else unit for unit in units}) > 1:
            first = quote(next(self.cells(lambda found: found.unit == units[0])))
            last = quote(next(self.cells(lambda found: found.unit == units[-1])))
            raise ValueError(f"Column {name} mixes units, as in {first} and {last}. Convert to one.")
        if (np.abs(values) >= LARGEST_WHOLE).any():
            digits = (re.sub(r"[-+ ']|[.,](?=\d{3}\b)", "", cell) for cell in self.cells(bool))
            check_whole((int(cell) for cell in digits if cell.isdecimal()), f"column {name}")


def numeric_columns(table: Table) -> Iterator[Column]:
    sheet, rows, names, _ = table
    first = [row[0].rstrip(".") for row in sheet.sample(rows.start, rows.stop)]
    counts = first in ([str(start + n) for n in range(len(first))] for start in (0, 1))
    blank_name = len(names) > 1 and names[0] in ("", "Unnamed: 0")
    printed_bare = not names and sheet.separator == " "
    is_index = counts and (blank_name or printed_bare)
    places = range(is_index, sheet.lengths[rows.start : rows.stop].max())
    return filter(Column.is_numeric, (Column(table, p, at(names, p) or f"column {p + 1}") for p in places))


def has_one_group(found: Form) -> bool:
    """Whether a cell could be thousands, yet proves no decimal mark: 1,234 or 1.234 or 1 234."""
    return len(found.groups) == 2 and any(found.groups.values())


def convert(piece: str, mark: str, forms: dict[str, Form], quick: bool = False) -> Floats:
    """A number for each line of the piece, or NaN. Only cells of these shapes count."""
    if quick and holds_only(piece, f"-{mark}NA"):
        with suppress(ValueError):  # the quick way, for plain numbers and missing ones
            cells = piece.replace(mark, ".").replace("NA", "nan").split("\n")
            return np.fromiter(map(float, cells if all(cells) else [c or "nan" for c in cells]), float)
    values = []
    for cell, cell_shape in zip(tidy(piece).split("\n"), shape(piece).split("\n"), strict=True):
        where, sign, _, groups = forms.get(cell_shape) or (None, 0, "", {})
        if where and mark in groups:
            values.append(sign * float(cell[where].replace(groups[mark], "").replace(mark, ".")))
        else:
            values.append(float(cell[where]) if where and not groups else np.nan)
    return np.array(values)
