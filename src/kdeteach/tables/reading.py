"""One column's values, and an account of every row that gave it none."""

from typing import NamedTuple

import numpy as np

from .cells import CENSORED, at, has_digit, is_missing, is_number
from .numbers import Column, convert
from .options import Options
from .totals import find_totals

CENSORED_WHY = "censored: known only to lie past a limit"
SMALL = 20_000  # up to this many rows, a summary row is tested in the table's other columns too


class LeftOut(NamedTuple):
    line: int
    text: str
    why: str


class Reading:
    def __init__(self, column: Column, columns: list[Column], options: Options) -> None:
        self.column, table = column, column.table
        given, own = options.get("decimal"), min(column.marks) if len(column.marks) == 1 else None
        mark = str(own or given) if given else column.decimal_mark(columns)
        numbers = column.numbers(mark)
        column.check(numbers)
        # Neither a comment is data, nor a header such as 2019 that comes again.
        aside = np.frombuffer(table.sheet.kinds.encode(), "S1")[table.rows.start : table.rows.stop] == b"#"
        for row in np.flatnonzero(numbers == convert(at(table.names, column.place), mark, column.forms)):
            aside[row] = table.sheet.row(table.rows[row]) == table.sheet.row(table.headings[0])
        others = [other for other in columns if other.table is table and len(numbers) <= SMALL][:20]
        tested = {other.place: other.numbers(min(other.marks, default=mark)) for other in others}
        tested[column.place] = numbers
        for values in tested.values():
            values[aside] = np.nan
        self.totals = find_totals(table, tested, options.get("totals"))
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
        others = [*range(rows.start), *self._unused, *range(rows.stop, len(sheet.kinds))]
        texts = ((index, sheet.text(index)) for index in others if index not in headings[:1])
        listed = ((index, text) for index, text in texts if index in self._skipped or has_digit(text))
        return [LeftOut(int(sheet.lines[index]), text, self._why(index)) for index, text in listed]

    def _why(self, index: int) -> str:
        sheet, rows, _, headings = self.column.table
        cell = at(sheet.row(index), self.column.place)
        if CENSORED.fullmatch(cell):
            return CENSORED_WHY
        if index not in rows:
            return "above this column's table" if index < rows.start else "below this column's table"
        if index not in self._skipped:
            return "a comment"
        if headings and sheet.row(index) == sheet.row(headings[0]):
            return "the header again"
        if is_number(cell):
            return self.totals.get(index - rows.start, "too large, or written with the other decimal mark")
        if len(sheet.row(index)) <= self.column.place:
            return "too few cells to reach this column"
        return "no value" if is_missing(cell) else "not a number"
