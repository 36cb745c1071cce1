"""Name a table's columns from the rows above its numbers."""

import re
from collections import Counter
from itertools import pairwise

from .cells import EXACT, UNIT, is_comment, is_missing, is_number, is_word

Row = list[str]

UNITS = re.compile(rf"[(\[].*[)\]]|{UNIT}|[$€£VKN]|USD|EUR|units?|\w{{1,4}}/\w{{1,4}}")
LABEL_NAMES = re.compile(
    r"(sample|subject)[ _]?id|(?-i:[Ii]d)|sample|subject|name|label|country|region|date", re.I
)
YEAR = re.compile(r"(1[89]|2[01])\d\d")


def at(row: Row, place: int) -> str:
    return row[place].strip() if place < len(row) else ""


def filled(row: Row) -> int:
    return sum(map(bool, row))


def number_places(rows: list[Row]) -> list[int]:
    """The places where these rows hold numbers more often than words."""
    votes = Counter[int]()
    for row in rows:
        for place, cell in enumerate(row):
            votes[place] += 1 if is_number(cell) else 0 if is_missing(cell) else -1
    return [place for place, vote in votes.items() if vote > 0]


def is_heading(row: Row, places: list[int]) -> bool:
    """Whether the row has names above at least half of these columns."""
    cells = [at(row, place) for place in places]
    return 2 * sum(bool(cell) and not is_missing(cell) for cell in cells) >= max(len(cells), 1)


def names_are_numbers(row: Row, below: list[Row], named: bool) -> bool:
    """Whether a first row that holds numbers is a header, as in Country,2018,2019 or pandas' ,0,1,2."""
    places = number_places(below)
    names = {place: at(row, place) for place in places if is_number(at(row, place))}
    under = [at(other, place) for other in below for place in names]
    words = [place for place in places if is_word(at(row, place)) and not re.match(r"\W*\d", row[place])]
    corner_name = LABEL_NAMES.fullmatch(row[0]) and all(other[0] != row[0] for other in below)
    if (words or corner_name) and not named:
        return True
    if not names or not all(name.isdecimal() for name in names.values()):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(names.values())}
    if all(map(YEAR.fullmatch, names.values())) and not any(map(YEAR.fullmatch, under)):
        # One year alone may be a value, unless nothing below it is a whole number of that size.
        alone = not named and filled(row) > 1 and not any(re.fullmatch(r"\d{3,4}", cell) for cell in under)
        return steps in ({1}, {-1}, {5}, {10}) or (not named and min(steps, default=0) > 0) or alone
    counting = not named and steps <= {1} and int(next(iter(names.values()))) <= 1
    corner = not row[0] and all(other[0] for other in below)
    return counting and (corner or len(names) > 1 and not any(cell.isdecimal() for cell in under))


def pick_header(above: list[Row], body: list[Row]) -> tuple[Row, int]:
    """The names for this body, and how many rows between them and it are data with every number missing."""
    places = number_places(body)
    width = max(map(len, body))
    headings: list[int] = []
    for index, row in enumerate(above):
        if not any(row) or is_comment(row[0]) and row[0].strip() != "#" and filled(row) < width - 1:
            continue
        # A header one cell short may be R's, whose names start above the second column.
        if is_heading(row, places) or len(row) == width - 1 and is_heading(["", *row], places):
            headings = [*headings[-3:], index] if headings and headings[-1] == index - 1 else [index]
    headings = [index for index in headings if not is_comment(above[index][0])] or headings[-1:]
    if not headings:
        return [], sum(any(row) and all(map(is_missing, row)) for row in above)

    def is_units(row: Row) -> bool:
        cells = [at(row, place) for place in places]
        return 2 * sum(bool(UNITS.fullmatch(cell)) and is_word(cell) for cell in cells) > len(cells)

    # Of two equal rows the first is the header, unless the table is so narrow that a title fills it.
    top = above[headings[0]]
    prose = len(headings) > 2 or bool(re.search("[ :]", "".join(top)))
    titled = prose or filled(top) == 1 and not any(map(is_number, above[headings[-1]][0].split()))

    def merit(index: int) -> tuple[bool, int, int, int]:
        row = above[index]
        return (
            not is_units(row) or index == headings[0] or filled(above[index - 1]) < filled(row) - 1,
            min(len(row), width) - row[:width].count(""),
            len(set(row[:width])),
            index if titled and filled(row) < 3 else -index,
        )

    best = max(headings, key=merit)
    names = [" ".join(cell.split()) for cell in above[best]]
    names = [name.removeprefix(EXACT) if is_number(name) else name for name in names]
    if is_comment(names[0] + " ") and len(names[0]) > 1 and not names[0].startswith(("# of ", "%")):
        names[0] = names[0].lstrip("#/ ")
    if best and filled(above[best - 1]) > 1:
        names = with_groups(names, above[best - 1])
    rest = above[best + 1 :]
    blanks = rest.count([]) if width == 1 else 0
    return names, blanks + sum(any(row) and not is_comment(row[0]) and not is_units(row) for row in rest)


def with_groups(names: Row, upper: Row) -> Row:
    """In a two-row header, the upper row fills in blank names and tells equal ones apart."""
    counts, group, merged = Counter(names), "", []
    for place, name in enumerate(names):
        own = " ".join(at(upper, place).split())
        group = own or group
        merged.append(own if not name else f"{group} {name}".strip() if counts[name] > 1 else name)
    return merged
