"""One column's values, and an account of every row that gave it none."""

from typing import NamedTuple

import numpy as np

from .cells import CENSORED, at, has_digit, is_missing, is_number
from .numbers import Column, convert
from .options import Options
from .totals import Totals

CENSORED_WHY = "censored: known only to lie past a limit"
SMALL = 20_000  # up to this many rows, a summary row is tested in the table's other columns too


class LeftOut(NamedTuple):
    line: int
    text: str
    why: str


class Reading:
    def __init__(self, column: Column, columns: list[Column], options: Options) -> None:
        self.column, table = column, column.table
        mark = column.decimal_mark(options.get("decimal"), columns)
        numbers = column.numbers(mark)
        column.check(numbers)
        # Neither a comment is data, nor a header such as 2019 that comes again.
        aside = np.frombuffer(table.sheet.kinds.encode(), "S1")[table.rows.start : table.rows.stop] == b"#"
        for row in np.flatnonzero(numbers == convert(at(table.names, column.place), mark, column.forms)):
            aside[row] = table.sheet.row(table.rows[row]) == table.sheet.row(table.headings[0])
        others = [other for other in columns if other.table is table and len(numbers) <= SMALL][:20]
        tested = {c.place: c.numbers(min(c.marks, default=mark)) for c in others if c is not column}
        tested[column.place] = numbers
        for values in tested.values():
            values[aside] = np.nan
        self.totals = Totals(table, tested, options.get("totals")).found
        numbers[list(self.totals)] = np.nan
        self.values = numbers[np.isfinite(numbers)]
        self._unused = (np.flatnonzero(~np.isfinite(numbers)) + table.rows.start).tolist()
        # An empty line is an empty cell only in a lone column.
        counted = "nwm " if table.sheet.lengths[table.rows.start] == 1 else "nwm"
        self._skipped = {index for index in self._unused if table.sheet.kinds[index] in counted}
        self.skipped = len(self._skipped)

    def left_out(self) -> list[LeftOut]:
        """The skipped rows, and every other row that holds a digit and is neither used nor the header."""
        sheet, rows, _, headings = self.column.table
        cells = "\n".join(self.column.pieces).split("\n") if self._skipped else []
        reasons = dict.fromkeys(range(rows.start), "above this column's table")
        reasons |= dict.fromkeys(self._unused, "a comment")
        reasons |= dict.fromkeys(range(rows.stop, len(sheet.kinds)), "below this column's table")
        reasons = {i: why for i, why in reasons.items() if i in self._skipped or has_digit(sheet.text(i))}
        reasons |= {index: self._why(index, cells[index - rows.start].strip()) for index in self._skipped}
        return [
            LeftOut(int(sheet.lines[i]), sheet.text(i), why)
            for i, why in reasons.items()
            if i not in headings[:1]
        ]

    def _why(self, index: int, cell: str) -> str:
        sheet, rows, names, _ = self.column.table
        if sheet.lengths[index] <= self.column.place and sheet.kinds[index] != " ":
            return "its cells do not match the columns"
        if not cell or is_missing(cell):
            return CENSORED_WHY if cell and CENSORED.fullmatch(cell) else "no value"
        if index - rows.start in self.totals:
            return self.totals[index - rows.start]
        if cell == at(names, self.column.place):
            return "the header again"
        return "too large, or written with the other decimal mark" if is_number(cell) else "not a number"
