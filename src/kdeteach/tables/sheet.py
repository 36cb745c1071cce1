"""Every row of a text or a worksheet, with its line number, before anything is guessed about it."""

import re
from array import array
from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, islice, zip_longest

import numpy as np

from .cells import COMMENT, EXACT, Row, at, form, is_missing, is_number, quote, shape

BLOCK = 250  # rows stored together: more would keep waking the garbage collector
PART = re.compile(r"(?s:.{1,65536}).*\n?")  # a text is handled in parts of whole lines, to save memory
RULE = re.compile(r"(?=.*(--|==|__|──))[-=_+:|─ ]{3,}|```\w*")


class Sheet:
    """Rows of cells. To save memory, each column of a block of rows is one string, with a cell a line.

    `kinds` has a letter for each row: "n" if it holds a number, "w" if words, "m" if only marks for missing
    values, "#" for a comment or a ruled line, and " " if it is empty.
    """

    def __init__(self, rows: Iterable[Row], separator: str = "", text: str = "", name: str = "") -> None:
        self.separator, self.name, self._blocks = separator, name, list[list[str]]()
        rows, kinds, lengths, heights = iter(rows), [], array("i"), array("i", [1])
        while block := list(islice(rows, BLOCK)):
            pieces = _pieces(block)
            if any(piece.count("\n") >= len(block) for piece in pieces):  # quoted cells hold line breaks
                heights.extend(1 + "".join(row).count("\n") for row in block)
                pieces = _pieces([[cell.replace("\n", " ") for cell in row] for row in block])
            else:
                heights += array("i", [1]) * len(block)
            self._blocks.append(pieces)
            kinds.append(_kinds(block, pieces))
            lengths.fromlist(list(map(len, block)))
        self.kinds, self.lengths = "".join(kinds), np.asarray(lengths)
        self.lines = np.cumsum(heights, dtype=np.int32)  # where each row begins, and where the last one ends
        spans = [part.span() for part in PART.finditer(text)]
        self._firsts = list(accumulate((text.count("\n", *span) for span in spans), initial=1))[:-1]
        self._part = lru_cache(4)(lambda part: text[slice(*spans[part])].split("\n"))
        self._cells = lru_cache(4)(lambda block: [piece.split("\n") for piece in self._blocks[block]])

    def row(self, index: int) -> Row:
        return [
            cells[index % BLOCK].strip() for cells in self._cells(index // BLOCK)[: self.lengths[index] or 1]
        ]

    def rows(self, start: int, stop: int) -> list[Row]:
        return [self.row(index) for index in range(start, stop)]

    def sample(self, start: int, stop: int) -> list[Row]:
        """The first rows with numbers from here on: enough to show what the columns hold."""
        return [self.row(n.start()) for n in islice(re.compile("n").finditer(self.kinds, start, stop), 30)]

    def column(self, place: int, rows: range) -> list[str]:
        """One column of these rows, in pieces with a cell a line."""
        pieces = []
        for start in range(rows.start - rows.start % BLOCK, rows.stop, BLOCK):
            block = self._blocks[start // BLOCK]
            piece = block[place] if place < len(block) else "\n" * block[0].count("\n")
            if start < rows.start or start + BLOCK > rows.stop:
                piece = "\n".join(piece.split("\n")[max(rows.start - start, 0) : rows.stop - start])
            pieces.append(piece)
        return pieces

    def as_column(self) -> Sheet:
        """The cells as one column, in the order of reading."""
        rows = [list(filter(None, row)) for row in self.rows(0, len(self.kinds))]
        column = Sheet(([cell] for row in rows for cell in row), name=self.name)
        column.lines = np.repeat(self.lines, [*map(len, rows), 1])
        return column

    def text(self, index: int) -> str:
        """The row as the user sees it."""
        if not self._firsts:
            return " | ".join(cell.removeprefix(EXACT) for cell in self.row(index))
        return "\n".join(map(self._line, range(self.lines[index], self.lines[index + 1])))

    def _line(self, number: int) -> str:
        part = bisect(self._firsts, number) - 1
        return at(self._part(part), number - self._firsts[part])

    def show(self, index: int) -> str:
        return f"Line {self.lines[index]}, {quote(self.text(index))},"


def _pieces(block: list[Row]) -> list[str]:
    return ["\n".join(cells) for cells in zip_longest(*block, fillvalue="")] or ["\n" * (len(block) - 1)]


def _kinds(block: list[Row], pieces: list[str]) -> str:
    """One column of numbers settles most rows, so only the others are looked at."""
    place = next((place for row in block[-9:] for place, cell in enumerate(row) if is_number(cell)), 0)
    comments = any(mark in pieces[0] for mark in "#/%>") and COMMENT.search(pieces[0])
    shapes = shape(pieces[place]).split("\n")
    if not comments and all(map(form, set(shapes))):
        return "n" * len(block)
    return "".join(
        ["n" if form(s) and not comments else kind(*row) for s, row in zip(shapes, block, strict=True)]
    )


@lru_cache(maxsize=256)
def kind(*row: str) -> str:
    text = "".join(row).strip()
    if not text or COMMENT.match(row[0]) or len(text) < 500 and RULE.fullmatch(text):
        return "#" if text else " "
    return "n" if any(map(is_number, row)) else "m" if all(map(is_missing, row)) else "w"
