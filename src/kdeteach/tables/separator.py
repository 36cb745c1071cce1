"""Try each way of splitting on the first lines. The best is shared by the header, and cuts no number."""

import re
from collections import Counter
from typing import NamedTuple

from .cells import UNITS, has_digit, is_number, is_word, quote
from .options import AS_LIST, Options, Question
from .splitters import DATE, Splitter, at_each, at_gutters, phrases, wide_gaps, words

SURE = "\t;|"  # no number holds one of these
#: What is left of numbers that were cut in the wrong places, as "5;2" is of 1,5;2,5.
WRECK = re.compile(r"^[-\d.]*[,; ][-\d.,; ]*$|\d[;|\t]|[;|\t]-?\d|\d  |  -?\d")


class Fit(NamedTuple):
    """How well a way of splitting suits the lines that hold digits."""

    separator: str
    split: Splitter
    rows: int = 0  # how many of them it splits, with a number among their cells
    width: int = 1  # into how many cells, as a rule
    header: str = ""  # the line above them, if that splits alike
    sound: int = 0  # how many it splits to that width, and leaves no wreck in


def fit(sample: list[str], separator: str, split: Splitter) -> Fit:
    rows = list(map(split, sample))
    parted = [n for n, row in enumerate(rows) if len(row) > 1 and has_digit(sample[n])]
    data = [n for n in parted if any(map(is_number, rows[n]))]
    if not parted:
        return Fit(separator, split)
    width = Counter(len(rows[n]) for n in reversed(data or parted)).most_common(1)[0][0]
    usual = [n for n in data or parted if len(rows[n]) == width]
    whole = [
        n for n, row in enumerate(rows) if not any(WRECK.search(c.strip()) and not is_number(c) for c in row)
    ]
    wordy = [
        n for n in whole if n not in data and any(rows[n]) and all(is_word(c) for c in rows[n] if c.strip())
    ]
    # Settings may stand above the header, and the titles of groups below it.
    above = [max((n for n in wordy if n < row), default=-1) for row in (usual[0], usual[len(usual) // 2])]
    header = next((sample[n] for n in above if n >= 0 and len(rows[n]) == width), "")
    return Fit(
        separator,
        split,
        len(usual if separator == " " and data else data),
        width,
        header,
        len({*usual} & {*whole}),
    )


def best_fit(sample: list[str], given: str, options: Options) -> Fit:
    """The fit of the given separator, or else of the likeliest. A lone column's separator is ""."""
    sample = [line for line in sample if not re.fullmatch(rf"(\w+, )?(?:{DATE})[ \d:APM]*", line)]
    fits = [fit(sample, mark, at_each(mark)) for mark in given or f"{SURE},，" if mark != " "]
    tabs = 2 * sum("\t" in line for line in sample) > sum(map(has_digit, sample))
    spaced = [wide_gaps] if tabs and not given else [wide_gaps, words, at_gutters(sample), phrases]
    fits += [fit(sample, " ", split) for split in spaced if given in ("", " ")]
    most = max(found.rows for found in fits)

    def merit(found: Fit) -> tuple[bool, bool, bool, bool, int]:
        sure, spaces = found.separator in SURE, found.separator == " "
        # Any title may happen to have the right number of words, so single spaces in it prove nothing.
        named = bool(found.header) and (not spaces or len(wide_gaps(found.header)) > 1)
        # Tabs only line the columns up, and stand for no empty cells, if that suits every row.
        likely = found.rows >= most * (1 if spaces and tabs else 0.61) or sure and named
        proven = named or sure and found.sound == most
        sound = most if not spaces and found.sound > 0.9 * most else found.sound
        return likely, proven, found.sound > 0.6 * most, bool(found.header), sound

    best = max(fits, key=merit)
    data = [line.strip() for line in sample if has_digit(line)]
    whole = [line for line in data if is_number(line.strip('"'))]
    mostly_whole = whole and len(whole) * (1 if best.header else 2) >= best.rows
    if not given and (best.width == 1 or mostly_whole and not several(whole, best, options)):
        return Fit("", best.split)
    if not given and not best.header and best.separator in ", ":
        first, *rest = words(line := data[len(data) // 2])
        if re.fullmatch(r"[^\W\d][^,]* \d+,\d+", line):  # Site 4,15
            raise ambiguous(line, ",", "space")
        if (
            is_number(first) and re.search(r"\d:\d", line) and not any(map(is_number, rest))
        ):  # 1 days 07:00:00
            raise ambiguous(line, "space", "none")
    return best


def several(whole: list[str], best: Fit, options: Options) -> bool:
    """Lines such as 1,5 or 12 345 are each one number. Are they more likely several?"""
    rows, comma = [best.split(line) for line in whole], best.separator == ","
    later = [cell for row in rows for cell in row[1:]]
    if any(re.match(r"0\d", cell) or not is_number(cell) for cell in later):
        return False  # 1,05 or 12 kg
    if comma and options.get("decimal"):
        return options["decimal"] == "." and bool(best.header or any(len(cell) != 3 for cell in later))
    if comma and ", " in best.header:
        if later and not UNITS.fullmatch(best.header.rpartition(", ")[2].strip()):
            raise ambiguous(whole[0], "none", ",")
        return False  # Weight, kg
    if best.header:
        return best.separator != " " or min(map(len, rows)) > 1
    if all(len(row) > 1 + comma and not re.fullmatch(r"-?\d", row[0]) for row in rows):
        raise ambiguous(whole[0], "none", "," if comma else "space")  # 98,102,110 or 25 170
    return False


def ambiguous(line: str, *separators: str) -> Question:
    cells = {"none": [line], ",": line.split(","), "space": line.split()}
    answers = [
        (f"To read it as {' and '.join(map(quote, cells[s][:4]))}", "separator", s) for s in separators
    ]
    as_list = [AS_LIST] * all(map(is_number, line.split()))
    return Question(f"The line {quote(line)} is ambiguous.", *answers, *as_list)
