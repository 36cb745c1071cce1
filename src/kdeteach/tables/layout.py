"""Find the tables among rows of cells: what is title, header, body and footer."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from .cells import is_comment, is_number, is_word, quote
from .header import UNITS, at, filled, is_heading, names_are_numbers, pick_header
from .header import Row as Row
from .numbers import PLAIN, Column

CHUNK = 250  # rows handled at a time: more would keep waking the garbage collector
SAMPLE = 30  # rows that show what a table's columns hold
RULE = re.compile(r"[-=_+:|─ ]*(--|==|__|──)[-=_+:|─ ]*|```\w*")
SUMMARY = re.compile(
    r"(grand |overall )?totals?\b.*|.* total|.*:"
    r"|(sum|summe|gesamt|insgesamt|totale|totaal|somme|suma|mean|average|avg|median|mittelwert|moyenne"
    r"|min|max|minimum|maximum|count|n|sd|std|st(d|andard)?\.? ?dev\w*|all|overall|rows|records)"
    r"\.?( ?[:=(].*)?",
    re.I,
)
NOTE = re.compile(r"(sources?|notes?|page)(:.*)?|(generated|exported|created|printed|copyright|©).*", re.I)
SUBTOTAL = re.compile(r"sub-?total\b", re.I)


class Table:
    """One header and the rows below it, stored by column as they arrive."""

    def __init__(self, above: list[Row], separator: str, sheet: str) -> None:
        self.above, self.separator, self.sheet = above, separator, sheet
        self.rows: list[Row] = []  # not yet stored: the last of them may turn out to be a footer
        self.pieces: list[list[str]] = []
        self.names: Row = []
        self.size = 0
        self.width = 0
        self.indexed = False

    def settle(self) -> None:
        """Fix the names and the width from the first rows."""
        first, below = self.rows[0], self.rows[1:SAMPLE]
        names, _ = pick_header(self.above, below or [first])
        if below and names_are_numbers(first, below, named=filled(names) >= filled(first)):
            self.above.append(self.rows.pop(0))
        body = self.rows[:SAMPLE]
        self.names, missing = pick_header(self.above, body)
        self.size += missing
        self.width = Counter(map(len, body)).most_common(1)[0][0]
        labels = [at(row, 0) for row in body]
        counts = labels in ([str(start + n) for n in range(len(body))] for start in (0, 1))
        one_short = len(self.names) == self.width - 1 > 0 and any(at(row, self.width - 1) for row in body)
        if one_short and self.separator not in ("", ",") and len(set(labels)) == len(labels):
            self.names.insert(0, "")  # R writes no name above its row names
        if len(self.names) == 1 and any(filled(row) > 1 for row in body[: len(body) // 2 + 1]):
            self.names = [] if self.separator else self.names  # a title
        self.indexed = counts and len(self.names) > 1 and self.names[0] in ("", "Unnamed: 0")
        self.width = len(self.names) if len(self.names) > 1 else self.width

    def store(self, keep: int) -> None:
        """Move all but the last `keep` rows into the columns."""
        if not self.width:
            self.settle()
        cut = len(self.rows) - keep
        rows, self.rows = self.rows[:cut], self.rows[cut:]
        lengths = set(map(len, rows))
        longest = max(lengths, default=0)
        if longest > self.width and self.separator:
            for row in rows:
                if any(row[self.width :]) and any(map(is_number, row)):
                    raise ValueError(
                        f"The row {quote(self.separator[0].join(row))} has more cells than the table's "
                        f"{self.width} columns. Name each column, and quote any cell that holds a separator."
                    )
        if len(lengths) == 1:
            flat = list(chain.from_iterable(rows))
            columns = [flat[place::longest] for place in range(longest)]
        else:  # not padded, or one very long row would cost as much as all rows that long
            columns = [[] for _ in range(longest)]
            for row in rows:
                for column, cell in zip(columns, row, strict=False):
                    column.append(cell)
        self.pieces += [[] for _ in range(longest - len(self.pieces))]
        for pieces, cells in zip(self.pieces, columns, strict=False):
            pieces.append("\0".join(cells).replace("\n", " ").replace("\0", "\n"))
        self.size += len(rows)

    def add_lines(self, text: str) -> bool:
        """Take lines of bare numbers whole, which is much quicker than row by row. False for other lines."""
        most, _, last = text.removesuffix("\n").rpartition("\n")
        if not most or not is_number(last) or text.encode(errors="replace").translate(None, PLAIN + b","):
            return False
        self.store(keep=0)
        self.pieces[0].append(most)
        self.size += most.count("\n") + 1
        self.rows.append([last])
        return True

    def add_gap(self, rows: list[Row], blank: bool) -> None:
        """Take rows of the body that hold no number. With `blank`, an empty line is an empty cell."""
        self.size += blank * rows.count([])
        self.rows += [row for row in rows if row and not is_comment(row[0]) and row not in self.above[-3:]]

    def close(self, below: list[Row]) -> None:
        """Leave out the footer. Totals, and last rows whose numbers are all missing, count as skipped."""
        last = []
        for row in filter(None, below):
            words = [cell for cell in row if is_word(cell)]
            if words and (len(row) < len(self.rows[-1]) or below[0] == [] or is_note(row, words[0])):
                break
            last.append(row)
        labels = Counter(map(label, self.rows[-CHUNK:]))
        while len(self.rows) > 1:
            name = label(self.rows[-1])
            if name and not (is_footer(name) and labels[name] == 1):
                break
            if not name and any(map(is_number, self.rows[-1])):
                break
            self.size += any(map(is_number, self.rows.pop())) and not NOTE.fullmatch(name)
        self.add_gap(last, blank=False)
        self.store(keep=0)

    def numeric_columns(self) -> Iterator[tuple[str, Column]]:
        for place, pieces in enumerate(self.pieces):
            column = Column(pieces, self.size, self.separator)
            if not (place == 0 and self.indexed) and column.is_numeric():
                yield at(self.names, place) or f"column {place + 1}", column


def label(row: Row) -> str:
    """The row's first filled cell, if that is a word."""
    first = next(filter(None, row), "").strip()
    return first[:200] if is_word(first) else ""


def is_footer(name: str) -> bool:
    return bool(SUMMARY.fullmatch(name) or NOTE.fullmatch(name))


def is_note(row: Row, word: str) -> bool:
    return filled(row) == 1 and (": " in word or len(word.split()) > 3 or is_footer(word[:200]))


def holds_data(row: Row, table: Table | None) -> bool:
    if not any(map(is_number, row)):
        return False
    if not is_comment(row[0]):
        return True
    # "#3" or "#ff0000" is a label if the rows around it have labels too.
    return bool(re.match(r"#\w", row[0])) and (not table or is_word(at(table.rows[-1], 0))) and len(row) > 1


def starts_table(table: Table, between: list[Row], row: Row) -> bool:
    """Whether the rows between a table's last numbers and these are a new header, not a gap in the data."""
    places = [place for place, cell in enumerate(row) if is_number(cell)]
    written = [other for other in between if any(other) and not is_comment(other[0])]
    if not written or written[-1] in table.above[-5:] or not is_heading(written[-1], places):
        return False
    if not all(is_word(at(written[-1], place)) for place in places if place):
        return False
    if all(UNITS.fullmatch(at(written[-1], place)) for place in places) and [] not in between:
        return False
    before = table.rows[-1]
    if len(row) == len(before) == len(table.rows) + table.size == 1:
        return False
    differs = filled(written[-1]) > len(before) or any(is_word(at(before, place)) for place in places)
    unnamed = not any(filled(other) > 1 for other in table.above[-5:]) and filled(written[-1]) > 1
    return [] in between or (len(table.rows) < SAMPLE and not table.size and (differs or unnamed))


def is_routine(chunk: list[Row]) -> bool:
    """Whether these rows can join a table without a look at each: no gap, comment, subtotal or footer."""
    if not all(map(any, chunk)) or not any(map(is_number, chunk[-1])):
        return False
    starts = "".join([row[0] for row in chunk])
    return not any(mark[0] in starts and mark in starts for mark in ("#", "//", "% ", "otal", "OTAL"))


def chunked(rows: Iterator[Row]) -> Iterator[list[Row]]:
    while chunk := list(islice(rows, CHUNK)):
        yield chunk


def find_tables(chunks: Iterable[list[Row] | str], separator: str = "", sheet: str = "") -> list[Table]:
    """The tables in these chunks of rows. A lone column's chunk may be text, with one cell a line.

    `separator` is what split the rows, or "" for a workbook or a lone column.
    """
    tables: list[Table] = []
    table = None
    between: list[Row] = []  # the rows since the last one with a number; [] stands for an empty row
    for chunk in chunks:
        if isinstance(chunk, str):
            if table and not between and table.add_lines(chunk):
                continue
            chunk = [[line.strip()] for line in chunk.removesuffix("\n").split("\n")]
        if table and not between and is_routine(chunk):
            table.rows += chunk
            chunk = []
        for row in chunk:
            if not holds_data(row, table):
                text = "".join(row).strip()
                if not text or not (len(text) < 500 and len(text) > 2 and RULE.fullmatch(text)):
                    between.append(row if text else [])
            elif table is None or between and starts_table(table, between, row):
                if table:
                    table.close([])
                tables.append(table := Table(between, separator, sheet))
                table.rows.append(row)
                between = []
            else:
                if between:
                    table.add_gap(between, blank=len(row) == 1)
                between = []
                if SUBTOTAL.match(row[0]):
                    table.size += 1
                else:
                    table.rows.append(row)
        if table and len(table.rows) > CHUNK:
            table.store(keep=SAMPLE)
    if table:
        table.close(between)
    if len(tables) == 1 and tables[0].size == 1 and not tables[0].names:
        return [as_column(tables[0])]
    # A few lines of settings above the real table, such as "Temperature,25", are not data.
    most = max((table.size for table in tables), default=0)
    return [t for t in tables if t.size == most or t.size > (1 if t.names or t is table else 10)]


def as_column(table: Table) -> Table:
    """One row with no header is one column of values. A word at its start is the name."""
    cells = [pieces[0] for pieces in table.pieces]
    while not cells[-1]:
        cells.pop()
    cells = cells[next(place for place, cell in enumerate(cells) if cell) :]
    table.names = [cells.pop(0).rstrip(":= ")] if is_word(cells[0]) else []
    table.pieces, table.size = [["\n".join(cells)]], len(cells)
    return table
