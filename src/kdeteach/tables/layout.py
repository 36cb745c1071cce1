"""Find the tables in a sheet: where each begins and ends, and which name stands over which column."""

import re
from statistics import mode
from typing import NamedTuple

import numpy as np

from . import header
from .cells import Row, at, is_missing, is_number, is_word, quote
from .options import AS_LIST, Options, Question
from .sheet import Sheet

FEW = 10  # rows of settings above a table, or of notes below it
GAP = re.compile(r"(?<=n)[^n]+(?=n)")  # the rows between two that hold numbers


class Table(NamedTuple):
    sheet: Sheet
    rows: range  # the body
    names: Row
    headings: list[int]  # the header's row, then other rows that could have been the header


def find_tables(sheet: Sheet, options: Options) -> list[Table]:
    kinds, tables = sheet.kinds, []
    top, first = 0, kinds.find("n")
    second = kinds.find("n", first + 1)
    if second > 0 and is_prose(sheet, first, second) and header.is_year(sheet.row(first)[-1]):
        first = second  # a title such as "Report, 2024"
    for gap in GAP.finditer(kinds, first + 1):
        start, stop = gap.span()
        early = start - first <= FEW and "w" in gap[0]
        if (early or " " in gap[0]) and starts_table(sheet, top, first, gap.span(), options):
            # A few settings above the real table, such as "Temperature,25", are no table of their own.
            few = 1 if "w" in kinds[top:first] else min(FEW, kinds.count("n", stop, stop + FEW))
            if kinds.count("n", first, start) > few:
                tables.append(make_table(sheet, top, first, start, options))
            top, first = start, stop
    if first >= 0:
        tables.append(make_table(sheet, top, first, len(kinds), options))
    if kinds.count("n") == 1 and not tables[0].names and sheet.lengths[first] > 1:
        return find_tables(sheet.as_column(), options)  # one row with no header
    return tables


def starts_table(sheet: Sheet, top: int, first: int, gap: tuple[int, int], options: Options) -> bool:
    """Whether a gap between rows of numbers holds a new header, or the row after it is one."""
    (start, stop), kinds = gap, sheet.kinds[slice(*gap)]
    if "w" not in kinds and sheet.lengths[stop] < 3:
        return False
    after, known = sheet.row(stop), sheet.rows(max(top, first - FEW), first + 1)
    places = header.number_places([after])
    if len(places) > 1 and all(header.is_year(after[p]) for p in places) and after not in known:
        return bool(header.numbers_are_names(after, sheet.sample(stop + 1, stop + FEW) or [after]))
    rows = [row for row in sheet.rows(start, stop) if all(is_word(at(row, place)) for place in places)]
    rows = [row for row in rows if " " in kinds or not header.is_units(row, places)]
    if not rows or any(row in known for row in rows) or len(after) > 1 and not any(rows[-1][1:]):
        return False
    row, before, below = rows[-1], sheet.sample(first, start), sheet.sample(stop, stop + FEW)
    named_by_numbers = len(before) > 1 and header.numbers_are_names(before[0], before[1:]) is not False
    old = next(
        (old for old in reversed(known if named_by_numbers else known[:-1]) if any(old[len(row) - 1 :])), None
    )
    if header.label_fits(row, before):
        return False
    if header.number_places(before) != header.number_places(below) or header.CORNER.fullmatch(row[0]):
        return True
    if not old:
        return len(set(capitals(row))) == 1 and (len(row) > 1 or len(before) == 1)
    if " " not in kinds or len(before) == 1 == len(row):
        return False
    if len({row[place] for place in places}) > 1 or row[0] == old[0] or header.apart(before, below, places):
        return True
    # One word below a blank line may be a header, or a cell such as "sick".
    if capitals(row) == capitals(old) and not options.get("tables"):
        answers = ("To start a table there", "tables", "several"), ("To read on", "tables", "one")
        raise Question(
            f"{sheet.show(start + kinds.rindex('w'))} may be a new header or a row with no number.", *answers
        )
    return options.get("tables") == "several"


def is_prose(sheet: Sheet, index: int, first: int) -> bool:
    """Whether a comma is spaced as in "Collected on 3 May, 2024", unlike those in the first row of data."""
    spaced = re.match(r'[^",]*[^",]{5}, ', sheet.text(index)) and ", " not in sheet.text(first)
    return sheet.separator == "," and bool(spaced)


def capitals(row: Row) -> list[bool]:
    return [cell[0].isupper() for cell in row if cell]


def make_table(sheet: Sheet, top: int, first: int, stop: int, options: Options) -> Table:
    top, body, given = max(top, first - 30 * FEW), sheet.sample(first, stop), options.get("header")
    found = [top + n for n in header.headings(sheet.rows(top, first), body) if given is not False]
    # A full row of names settles it. A row with gaps may be the upper half of a header.
    upper = sheet.row(found[0]) if found and not is_prose(sheet, found[0], first) else []
    years = not body[0][0] and all(map(header.is_year, body[0][1:]))
    named = upper and all(upper[1:]) and len(upper) >= len(body[0]) - 1 and not years
    if len(body) > 1 and given is not False and not named:
        verdict = given and not upper or header.numbers_are_names(body[0], body[1:])
        if verdict is None and not upper:
            answers = ("To take it as the header", "header", True), ("To take it as data", "header", False)
            raise Question(f"{sheet.show(first)} may be a header or a row of data.", *answers)
        if verdict:
            found, first, body = [first], sheet.kinds.index("n", first + 1), body[1:]
    places = header.number_places(body)
    start = found[0] + 1 if found else top + len(sheet.kinds[top:first].rstrip("m"))
    while start < first and (sheet.kinds[start] in " #" or header.is_units(sheet.row(start), places)):
        start += 1
    names = header.names_of(sheet.row(found[0]), sheet.row(found[0] - 1) if found[0] else []) if found else []
    table = Table(sheet, range(start, end_of_body(sheet, first, stop, places)), names, found)
    return lined_up(table, first, body, options) if sheet.separator else table


def end_of_body(sheet: Sheet, first: int, stop: int, places: list[int]) -> int:
    """Where the notes below a table begin. A note shows two signs: a blank line above it, a sentence for a
    label, a comma spaced as in prose, or cells that do not fit the columns.
    """
    last = sheet.kinds.rindex("n", first, stop)
    end = max(first, last - FEW) + 1
    for index in range(end, stop):
        row, text, kind = sheet.row(index), sheet.text(index), sheet.kinds[index]
        signs = [
            " " in sheet.kinds[end:index],
            len(row[0].split()) > 3 or re.match(r'"?[\w ]+: ', text) and ": " not in sheet.text(first),
            is_prose(sheet, index, first),
            kind != "n" or 0 in places or len(row) < sheet.lengths[first] - 1,
        ]
        is_note = is_word(row[0]) and sum(map(bool, signs)) > 1
        if is_note and index > last:
            break
        end = end if is_note or kind in " #" else index + 1
    return end


def lined_up(table: Table, first: int, body: list[Row], options: Options) -> Table:
    """Make sure that each name stands over its own column, in every row."""
    sheet, names, row_names = table.sheet, table.names, options.get("row_names")
    width, text = mode(map(len, body)), sheet.text(first)
    if len({row[0] for row in body if len(row) == width and row[-1]}) == len(body) and row_names is None:
        # R quotes its names and no numbers, and writes no name above those of the rows.
        if text[:1] == sheet.text(max(first - 1, 0))[:1] == '"' and text.count('"') < 2 * width and first:
            names, row_names = names or sheet.row(first - 1), True
        elif len(names) == width - 1 > 0:
            raise Question(
                f"{sheet.show(first)} has more cells than the header. Quote any cell that holds a separator.",
                (f"If {quote(names[-1])} is {quote(body[0][-1])} there", "row_names", True),
                (f"If it is {quote(body[0][-2])}", "row_names", False),
            )
    names = ["", *names] if row_names and len(names) == width - 1 else names
    width = len(names) if names and row_names is not False else width
    places = [place for place in header.number_places(body) if place < width]
    for index in (np.flatnonzero(sheet.lengths[first : table.rows.stop] > width) + first).tolist():
        row = sheet.row(index)
        # A remark at a row's end moves nothing. A separator within a cell pushes a number out of its place.
        moved = any(is_number(cell) != (p in places) for p, cell in enumerate(row) if not is_missing(cell))
        if moved and sheet.kinds[index] == "n" and (any(row[width:]) or len(row) > len(body[0])):
            problem = f"{sheet.show(index)} has more cells than the table's {width} columns."
            advice = "Name each column, and quote any cell that holds a separator."
            raise Question(f"{problem} {advice}", *[AS_LIST] * (not names))
    return table._replace(names=names)
