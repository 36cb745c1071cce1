"""Which row names a table's columns."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from .cells import EXACT, UNITS, Row, at, form, has_digit, is_missing, is_number, is_word, shape

#: Words that head a column of labels, and are never labels themselves.
CORNER = re.compile(r"((sample|subject)[ _]?)?(?-i:[Ii]d|ID)|sample|subject|name|label|country|date", re.I)


def number_places(rows: list[Row]) -> list[int]:
    """The places where these rows hold numbers more often than words."""
    votes = Counter[int]()
    for row in rows:
        votes.update({place: is_number(cell) - is_word(cell) for place, cell in enumerate(row)})
    return [place for place, vote in votes.items() if vote > 0]


def label_fits(row: Row, others: list[Row]) -> bool | None:
    """Whether the row's label follows the others' pattern, as C does after A and B, or P12 after P9."""
    own, *rest = (re.sub(r"\d+", "9", re.sub(r"[^\W\d]", "a", each[0])) for each in [row, *others])
    patterned = len(set(rest)) == 1 and (rest[0] == "a" or "9" in rest[0]) and is_word(others[0][0])
    return own == rest[0] if patterned else None


def size(cells: Row) -> float:
    """Roughly how large the largest of these numbers is."""
    return 1 + max((float(re.findall(r"\d+", cell)[0]) for cell in cells if is_number(cell)), default=0)


def is_year(cell: str) -> bool:
    return re.fullmatch(r"(1[89]|2[01])\d\d", cell) is not None


def has_unit(cell: str) -> bool:
    return bool((found := form(shape(cell))) and found.unit)


def numbers_are_names(row: Row, below: list[Row]) -> bool | None:
    """Whether a row with numbers is a header, as School,2023 may be. None if it could well be either."""
    places, fits = number_places(below), label_fits(row, below)
    names = [row[place].removeprefix(EXACT) for place in places if is_number(at(row, place))]
    under = [at(other, place) for other in below for place in places]
    if not fits and any(is_word(at(row, place)) and row[place][0].isalpha() for place in places):
        return True  # Height,2019
    if not names or fits and not (len(names) > 1 and all(map(is_year, names))):
        return False
    steps = {int(b) - int(a) for a, b in pairwise(names)} if all(map(str.isdecimal, names)) else set()
    far = not 1 / 8 < size(names) / size(under) < 8

    def only_here(test: Callable[[str], bool]) -> bool:
        return all(map(test, names)) and 2 * sum(map(test, under)) < len(under)

    proofs = [
        (CORNER.fullmatch(row[0]) or not row[0]) and all(is_word(r[0]) and r[0] != row[0] for r in below),
        only_here(has_unit),  # Plant,5 mg,10 mg
        only_here(is_year) and (far or steps in ({1}, {-1}, {5}, {10})),  # School,2022,2023
        names[0] == "0" and steps <= {1} and (not row[0] or steps and only_here(str.isdecimal)),  # pandas
    ]
    if any(proofs):
        return True if len(row) > 1 else None
    years = all(map(is_year, names)) and not all(map(is_year, under))
    even_steps = len(names) > 2 and len(steps) == 1 and steps != {0}
    unlike_the_rest = years or even_steps or far and len(below) > 2
    return None if fits is False or is_word(row[0]) and unlike_the_rest or years and steps else False


def is_units(row: Row, places: list[int]) -> bool:
    cells = [cell for place in places if not is_missing(cell := at(row, place))]
    return 2 * sum(bool(UNITS.fullmatch(cell)) for cell in cells) > len(cells)


def headings(above: list[Row], body: list[Row]) -> list[int]:
    """Which of the rows above this body could name its columns, the likeliest first."""
    places, width = number_places(body) or [0], len(body[0])
    named: dict[int, Row] = {}
    for index, row in enumerate(above):
        short = 1 < len(row) == width - 1  # as R writes it, with no name for the first column
        names = [at(row, max(place - short, 0)) for place in places]
        names = [
            name for name in names if not is_missing(name) or has_digit(name) and width > 2 and not named
        ]
        # A title does not reach across the table, and "12.5*" is a value with a footnote.
        is_title = len(row) == 1 and (width > 1 or re.match(r"```|\W*\d[\d.,]*\W*$", row[0]))
        if 2 * len(names) >= len(places) and not is_title and not (named and label_fits(row, body)):
            named[index] = names

    def merit(index: int) -> tuple[bool, bool, int, int, int]:
        units = len(named.get(index - 1, [])) >= len(named[index]) and is_units(above[index], places)
        different = sum(a != b for a, b in pairwise(["", *named[index]]))
        first = max(other for other in named if other <= index and other - 1 not in named)
        # Of two like rows the first is the header, unless the table is so narrow that a title fills it.
        titled = width < 3 and re.search("[ ,:]", "".join(above[first]))
        return not above[index][0].startswith("# "), not units, different, first, index if titled else -index

    return sorted(named, key=merit, reverse=True)


def names_of(header: Row, upper: Row) -> Row:
    """In a two-row header, the upper row fills in blank names and tells equal ones apart."""
    names = [" ".join(name.removeprefix(EXACT).split()) for name in header]
    names[0] = re.sub(r"^(#+|//) ?(?=\w)(?!of )|:$", "", names[0])
    counts, group = Counter(names), ""
    for place, name in enumerate(names if any(upper[1:]) else []):
        group = at(upper, place) or group
        names[place] = (f"{group} {name}".strip() if counts[name] > 1 else name) if name else at(upper, place)
    return names
