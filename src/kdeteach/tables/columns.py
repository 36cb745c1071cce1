"""The mapping that the readers return."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property

from .cells import quote
from .layout import Table
from .numbers import Column, Floats


class Columns(Mapping[str, Floats]):
    """A file's numeric columns by header. Each is converted when first asked for, so an ambiguous one
    raises ValueError only then. `skipped` counts each column's cells that gave no number.
    """

    def __init__(self, tables: list[Table], decimal: str | None = None) -> None:
        if decimal not in (None, ".", ","):
            raise ValueError(f'The decimal mark must be "." or ",", not {decimal!r}.')
        self._decimal = decimal
        self._values: dict[str, Floats] = {}
        self._columns: dict[str, Column] = {}
        self.skipped: Mapping[str, int] = Skipped(self)

        found = [(name, table.sheet, column) for table in tables for name, column in table.numeric_columns()]
        if not found:
            raise ValueError(
                "Found no column of numbers (dates and labels do not count). "
                "Give one number on each line, or a table with a header above each column."
            )
        sheets = Counter(name for name, _ in {(name, sheet) for name, sheet, _ in found})
        names = [f"{name} ({sheet})" if sheets[name] > 1 else name for name, sheet, _ in found]
        taken, copies = set(names), Counter[str]()
        for name, (_, _, column) in zip(names, found, strict=True):
            unique = name
            while unique in self._columns or (unique != name and unique in taken):
                copies[name] += 1
                unique = f"{name} ({copies[name] + 1})"
            self._columns[unique] = column

    def choose(self, name: str | None = None) -> str:
        """The header that `name` matches, in any letter case. With None, that of the only numeric column."""
        if name in self._columns:
            return name
        matches = [header for header in self if name is None or fold(header) == fold(name)]
        if len(matches) == 1:
            return matches[0]
        headers = matches or list(self)
        listed = ", ".join(map(repr, headers[:50])) + (f" and {len(headers) - 50} more" * (len(headers) > 50))
        if name is None:
            raise ValueError(f"There are {len(headers)} numeric columns. Choose one (--column): {listed}.")
        problem = "Several numeric columns are" if matches else "No numeric column is"
        raise ValueError(f"{problem} called {quote(name)}. Choose one of: {listed}.")

    @cached_property
    def _marks(self) -> set[str]:
        return {mark for column in self._columns.values() for mark in column.marks}

    def __getitem__(self, name: str) -> Floats:
        if name not in self._values:
            self._values[name] = self._columns[name].values(name, self._decimal, lambda: self._marks)
        return self._values[name]

    def __contains__(self, name: object) -> bool:
        return name in self._columns

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def __repr__(self) -> str:
        return f"Columns({list(self)})"


class Skipped(Mapping[str, int]):
    """For each header, how many cells of the table's body gave no number."""

    def __init__(self, columns: Columns) -> None:
        self._of = columns

    def __getitem__(self, name: str) -> int:
        return self._of._columns[name].size - len(self._of[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._of)

    def __len__(self) -> int:
        return len(self._of)

    def __repr__(self) -> str:
        return repr(dict(self))


def fold(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
