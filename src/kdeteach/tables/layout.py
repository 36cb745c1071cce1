"""Find the tables in a sheet: where each begins and ends, and which name stands over which column."""

import re
from statistics import mode
from typing import NamedTuple

import numpy as np

from . import header
from .cells import CENSORED, Row, at, is_missing, is_number, is_word, quote
from .header import CORNER, number_places
from .options import AS_LIST, Options, Question, Value
from .sheet import Sheet

FEW = 10  # rows of settings above a table, or of notes below it
REACH = 300  # how many rows above its first number a header may stand
GAP = re.compile(r"(?<=n)[^n]+(?=n)")  # the rows between two that hold numbers


class Table(NamedTuple):
    sheet: Sheet
    rows: range  # the body
    names: Row
    headings: list[int]  # the header's row, then other rows that could have been the header


def find_tables(sheet: Sheet, options: Options) -> list[Table]:
    kinds, tables = sheet.kinds, []
    top, first = 0, kinds.find("n")  # where the present table's titles begin, and its numbers
    second = kinds.find("n", first + 1)
    if second > 0 and is_prose(sheet, first, second) and header.is_year(sheet.row(first)[-1]):
        first = second  # a title such as "Report, 2024"
    for gap in GAP.finditer(kinds, first + 1):
        start, stop = gap.span()
        if (" " in gap[0] or start - first <= FEW) and starts_table(sheet, top, first, start, stop, options):
            # A few settings above the real table, such as "Temperature,25", are no table of their own.
            pairs = "w" not in kinds[top:first] and not any(sheet.row(first)[2:])
            if kinds.count("n", first, start) > (kinds.count("n", stop, stop + FEW) if pairs else 1):
                tables.append(make_table(sheet, top, first, start, options))
            top, first = start, stop
    if first >= 0:
        tables.append(make_table(sheet, top, first, len(kinds), options))
    if kinds.count("n") == 1 and not tables[0].names and sheet.lengths[first] > 1:
        return find_tables(sheet.as_column(), options)  # one row with no header
    return tables


def starts_table(sheet: Sheet, top: int, first: int, start: int, stop: int, options: Options) -> bool:
    """Whether the rows between two stretches of numbers hold a new header, or the row after them is one."""
    if "w" not in sheet.kinds[start:stop] and sheet.lengths[stop] < 3:
        return False
    after, known = sheet.row(stop), sheet.rows(max(top, first - FEW), first + 1)
    places = number_places([after])
    if len(places) > 1 and all(header.is_year(after[place]) for place in places) and after not in known:
        return bool(header.numbers_are_names(after, sheet.sample(stop + 1, stop + FEW) or [after]))
    wordy = [i for i in range(start, stop) if all(is_word(at(sheet.row(i), place)) for place in places)]
    if not wordy or any(sheet.row(index) in known for index in wordy):
        return False
    row, before, below = sheet.row(wordy[-1]), sheet.sample(first, start), sheet.sample(stop, stop + FEW)
    blank, named = " " in sheet.kinds[start : wordy[-1]], "w" in sheet.kinds[top:first]
    is_title, is_units = len(after) > 1 and not any(row[1:]), not blank and header.is_units(row, places)
    if is_title or is_units or header.label_fits(row, before):
        return False
    new_labels = (
        len(below) > 1 and header.label_fits(before[-1], below) is header.label_fits(row, below) is False
    )
    if number_places(before) != number_places(below) or new_labels or CORNER.fullmatch(row[0]):
        return True
    if len(before) == 1 and blank:
        return len(row) > 1 or not named
    # "Cy,sick" is a person and a remark, and so is any row in the midst of a table that has its header.
    if row[0].istitle() and row[places[0]].islower() or not blank and (named or len(row) == 1):
        return False
    if len({row[place] for place in places}) == 1 and not options.get("tables"):
        answers = ("To start a table there", "tables", "several"), ("To read on", "tables", "one")
        raise Question(f"{sheet.show(wordy[-1])} may be a new header or a row with no number.", *answers)
    return options.get("tables") != "one"


def is_prose(sheet: Sheet, index: int, first: int) -> bool:
    """Whether a row has digits and a comma as in "Collected on 3 May, 2024", unlike the rows of data."""
    spaced = re.match(r'(?=.*\d)[^",]{5,}, ', sheet.text(index)) and ", " not in sheet.text(first)
    return sheet.separator == "," and bool(spaced)


def make_table(sheet: Sheet, top: int, first: int, stop: int, options: Options) -> Table:
    body = sheet.sample(first, stop)
    found = header_rows(sheet, max(top, first - REACH), first, body, options.get("header"))
    if found == [first]:
        first, body = sheet.kinds.index("n", first + 1), body[1:]
    places = number_places(body)
    start = found[0] + 1 if found else top + len(sheet.kinds[top:first].rstrip("m"))
    while start < first and (sheet.kinds[start] in " #" or header.is_units(sheet.row(start), places)):
        start += 1
    names = header.names_of(sheet.row(found[0]), sheet.row(found[0] - 1) if found[0] else []) if found else []
    stop = end_of_body(sheet, first, stop, places)
    if sheet.separator:
        names = lined_up(sheet, names, range(first, stop), body, options.get("row_names"))
    return Table(sheet, range(start, stop), names, found)


def header_rows(sheet: Sheet, top: int, first: int, body: list[Row], given: Value) -> list[int]:
    """The rows that could be the header, the likeliest first. The first row with numbers may be it."""
    if given is False:
        return []
    above = [[""] if is_prose(sheet, index, first) else sheet.row(index) for index in range(top, first)]
    found = [top + n for n in header.headings(above, body)]
    # A row with a name for each column settles it. One with gaps may be the upper half of a header.
    upper, years = sheet.row(found[0]) if found else [], all(map(header.is_year, body[0][1:]))
    if len(body) == 1 or upper and all(upper[1:]) and (body[0][0] or not years):
        return found
    verdict = given and not found or header.numbers_are_names(body[0], body[1:])
    if verdict is None and not found:
        answers = ("To take it as the header", "header", True), ("To take it as data", "header", False)
        raise Question(f"{sheet.show(first)} may be a header or a row of data.", *answers)
    return [first] if verdict else found


def end_of_body(sheet: Sheet, first: int, stop: int, places: list[int]) -> int:
    """Where the notes below a table begin. A note shows two signs: a blank line above it, a sentence for a
    label, a comma spaced as in prose, or cells that do not fit the columns.
    """
    last = sheet.kinds.rindex("n", first, stop)
    end = max(first, last - FEW) + 1
    for index in range(end, stop):
        row, text, kind = sheet.row(index), sheet.text(index), sheet.kinds[index]
        set_off = " " in sheet.kinds[end:index]
        introduced = re.match(r'"?[\w ]+: ', text) and ": " not in sheet.text(first)
        sentence = len(row[0].split()) > 3 or introduced
        prose = is_prose(sheet, index, first) or header.is_year(row[-1]) and ": " in row[0]
        no_value = kind != "n" and not any(map(CENSORED.fullmatch, row))
        misfit = no_value or 0 in places or len(row) < sheet.lengths[first] - 1
        is_note = is_word(row[0]) and sum(map(bool, [set_off, sentence, prose, misfit])) > 1
        if is_note and index > last:
            break
        end = end if is_note or kind in " #" else index + 1
    return end


def lined_up(sheet: Sheet, names: Row, rows: range, body: list[Row], row_names: Value) -> Row:
    """The names, once it is sure that each stands over its own column in every row."""
    width, first = mode(map(len, body)), rows.start
    if row_names is None and len({row[0] for row in body if len(row) == width and row[-1]}) == len(body):
        # R quotes names and no numbers, and writes no name above those of the rows.
        above, text = sheet.text(first - 1) if first else "", sheet.text(first)
        if above[:1] == text[:1] == '"' and text.count('"') < 2 * width:
            names, row_names = names or sheet.row(first - 1), True
        elif len(names) == width - 1 > 0:
            raise Question(
                f"{sheet.show(first)} has more cells than the header. Quote any cell that holds a separator.",
                (f"If its {quote(names[-1])} is {quote(body[0][-1])}", "row_names", True),
                (f"If it is {quote(body[0][-2])}", "row_names", False),
            )
    names = ["", *names] if row_names and len(names) == width - 1 else names
    width = len(names) if names and row_names is not False else width
    places = [place for place in number_places(body) if place < width]
    for index in (np.flatnonzero(sheet.lengths[first : rows.stop] > width) + first).tolist():
        row = sheet.row(index)
        # A remark at a row's end moves nothing. A separator within a cell pushes a number out of its place.
        moved = any(is_number(cell) != (p in places) for p, cell in enumerate(row) if not is_missing(cell))
        if moved and sheet.kinds[index] == "n" and (any(row[width:]) or len(row) > len(body[0])):
            problem = f"{sheet.show(index)} has more cells than the table's {width} columns."
            advice = "Name each column, and quote any cell that holds a separator."
            raise Question(f"{problem} {advice}", *[AS_LIST] * (not names))
    return names
