"""Turn a column of cells into numbers, in one format for the whole column."""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from .cells import Form, form, is_missing, quote, shape, tidy

Floats = NDArray[np.float64]

PLAIN = b"0123456789.+-eE\nNAna"
OPTIONS = 'decimal="," (--decimal ,) if the decimal mark is a comma, or decimal="." (--decimal .) if a point'
COMPACT_DATES = re.compile(r"(?:(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])(?:\d{4}|\d{6})?|\s)++")


class Column:
    """A column's cells, kept as a few long strings with one cell a line until its numbers are wanted."""

    def __init__(self, pieces: list[str], size: int, separator: str) -> None:
        self.pieces, self.size, self.separator = pieces, size, separator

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
        shapes: set[str] = set()
        for piece in self.pieces:
            shapes.update(shape(piece).split("\n"))
        return {cell: found for cell in sorted(shapes) if (found := form(cell))}

    @cached_property
    def marks(self) -> set[str]:
        """The decimal marks that some cell proves, as 34,02 and 0,125 and 1.234.567 prove the comma."""
        marks = {mark for found in self.forms.values() if len(found.groups) == 1 for mark in found.groups}
        zero = re.compile(r"^[^\w\n]{0,4}0([.,])\d{3}\b", re.M)
        return marks or {mark for piece in self.pieces for mark in zero.findall(piece)}

    def example(self, wanted: Callable[[Form], bool]) -> str:
        """The first number whose form is wanted, quoted, or "" if there is none."""
        shapes = {cell for cell, found in self.forms.items() if wanted(found)}
        cells = (cell for piece in self.pieces for cell in piece.split("\n"))
        return quote(next(cell for cell in cells if shape(cell) in shapes)) if shapes else ""

    def decimal_mark(self, name: str, given: str | None, elsewhere: Callable[[], set[str]]) -> str:
        """The column's own cells decide, then the caller, then the rest of the file."""
        if len(self.marks) == 1:
            return min(self.marks)
        if given:
            return given
        if self.marks:
            point = self.example(lambda found: "." in found.groups and found.groups.get(",") != "")
            comma = self.example(lambda found: "," in found.groups and found.groups.get(".") != "")
            raise ValueError(
                f"Column {quote(name)} mixes decimal marks, as in {point} and {comma}. "
                f"Correct the cells, or skip the odd ones by giving {OPTIONS}."
            )
        doubtful = [found for found in self.forms.values() if len(set(found.groups.values())) > 1]
        if not doubtful:
            return "."
        commas = any(found.groups["."] for found in doubtful)
        units = {found.unit for found in doubtful}
        # Beside 987, the cell 1,234 looks like a thousand and more.
        hundreds = any(cell[found.value] == "999" for cell, found in self.forms.items())
        others = elsewhere()
        if others == {"."} or others == {","} and (commas or self.separator != ","):
            return min(others)
        if commas and (hundreds or units & {"$", "£", "¥"}) and not others:
            return "."
        if not commas and "," not in others and (self.separator == "," or not (hundreds or "€" in units)):
            return "."
        example = self.example(lambda found: len(set(found.groups.values())) > 1)
        raise ValueError(
            f"Column {quote(name)} is ambiguous: {example} may have decimals or thousands. Give {OPTIONS}."
        )

    def check_units(self, name: str) -> None:
        units = sorted({found.unit for found in self.forms.values()} - {""})
        if units == ["%"] and any(re.search(r"^ *=?-?0[.,]0*[1-9]\d* *$", p, re.M) for p in self.pieces):
            units.append("")  # 0.25 among percentages may mean 25 % or 0.25 %
        if len({unit.removesuffix("s") if len(unit) > 2 else unit for unit in units}) > 1:
            first = self.example(lambda found: found.unit == units[0])
            last = self.example(lambda found: found.unit == units[-1])
            raise ValueError(f"Column {quote(name)} mixes units, as in {first} and {last}. Convert to one.")

    def values(self, name: str, given: str | None, elsewhere: Callable[[], set[str]]) -> Floats:
        """The finite numbers, in order."""
        parts = [plain_numbers(piece) for piece in self.pieces]
        # A cell such as 1.5 or 0.25 proves the point, and spares a look at every cell's shape.
        proven = any(re.search(r"\.\d\d?\b|\.\d{4}|\b0\.", piece[:1000]) for piece in self.pieces)
        mark = "."
        if not proven or any(part is None for part in parts):
            self.check_units(name)
            mark = self.decimal_mark(name, given, elsewhere)
        pairs = zip(self.pieces, parts, strict=True)
        values = np.concatenate([self.convert(p, mark) if v is None or mark == "," else v for p, v in pairs])
        return np.compress(np.isfinite(values), values)

    def convert(self, piece: str, mark: str) -> Floats:
        values = []
        for cell, cell_shape in zip(tidy(piece).split("\n"), shape(piece).split("\n"), strict=True):
            if found := self.forms.get(cell_shape):
                where, sign, _, groups = found
                if mark in groups:
                    values.append(sign * float(cell[where].replace(groups[mark], "").replace(mark, ".")))
                elif not groups:
                    values.append(float(cell[where]))
        return np.array(values, dtype=np.float64)


def plain_numbers(piece: str) -> Floats | None:
    """The quick way, for cells that are blank, NA or written as Python writes numbers. None for others."""
    raw = piece.encode(errors="replace").replace(b"NA", b"nan")
    if not raw.translate(None, PLAIN):
        with suppress(ValueError):
            return np.fromiter(map(float, raw.split()), dtype=np.float64)
    return None
