"""Try each way of splitting on the first lines. The best is shared by the header, and cuts no number."""

import re
from statistics import mode
from typing import NamedTuple

from .cells import UNITS, has_digit, is_number, is_word, quote
from .options import AS_LIST, Options, Question
from .splitters import DATE, Splitter, at_each, at_gutters, phrases, wide_gaps, words

SURE = "\t;|"  # no number holds one of these
#: What is left of numbers that were cut in the wrong places, as "5;2" is of 1,5;2,5.
WRECK = re.compile(r"^[-\d.]*[,; ][-\d.,; ]*$|\d[;|\t]|[,;|\t]-?\d|[\d%€]  |  -?\d")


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
    width = mode(len(rows[n]) for n in reversed(data or parted))
    usual = [n for n in data or parted if len(rows[n]) == width]
    wrecked = {n for n, row in enumerate(rows) for c in row if WRECK.search(c.strip()) and not is_number(c)}
    wordy = [n for n, row in enumerate(rows) if any(row) and all(map(is_word, filter(str.strip, row)))]
    middle = usual[len(usual) // 2 if data else 0]
    # Settings may stand above the header, and the titles of groups below it.
    above = [max((n for n in wordy if n < row), default=-1) for row in (usual[0], middle)]
    alike = [n for n in above if n >= 0 and len(rows[n]) == width and any(rows[n][1:]) and n not in wrecked]
    header = sample[alike[0]] if alike else ""
    count = len(usual if separator == " " and data else data)
    return Fit(separator, split, count, width, header, len(set(usual) - wrecked))


def best_fit(sample: list[str], given: str, options: Options) -> Fit:
    """The fit of the given separator, or else of the likeliest. A lone column's separator is ""."""
    sample = [line for line in sample if not re.fullmatch(rf"(\w+, )?(?:{DATE})[ \d:APM]*", line)]
    tabbed = [line.split("\t") for line in sample if "\t" in line.strip()]
    if not given and len(set(map(len, tabbed))) > 1 == len({len(row) - row.count("") for row in tabbed}):
        return fit(sample, " ", wide_gaps)  # runs of tabs line the columns up, and stand for no empty cells
    fits = [fit(sample, mark, at_each(mark)) for mark in given or f"{SURE},，" if mark != " "]
    if given in ("", " "):
        single = [at_each(" ")] * ("  " not in "".join(sample[:1]))  # so that two spaces hold an empty cell
        spaced = [*single, at_gutters(sample), wide_gaps, words, phrases]
        fits += [fit(sample, " ", split) for split in spaced]
    most = max(found.rows for found in fits)

    def merit(found: Fit) -> tuple[bool | int, ...]:
        sure, spaces = found.separator in SURE, found.separator == " "
        # Any title may happen to have the right number of words, so single spaces in it prove nothing.
        named = bool(found.header) and (not spaces or "  " in found.header.rstrip())
        likely, sound = found.rows > 0.6 * most or named and not spaces, found.sound > 0.7 * most
        sound_rows = most if sound and not spaces else found.sound
        return likely, sure and sound, named, sound, bool(found.header), sound_rows

    best = max(fits, key=merit)
    if given:
        return best
    data = [line.strip() for line in sample if has_digit(line)]
    whole = [line for line in data if is_number(line.strip('"'))]
    mostly_whole = whole and len(whole) * (1 if best.header else 2) >= best.rows
    if best.width == 1 or mostly_whole and not several(whole, best, options):
        return Fit("", best.split)
    line = "" if best.header or best.separator in SURE else data[len(data) // 2]
    if re.fullmatch(r"[^\W\d][^,]* \d+,\d+", line):  # Site 4,15
        raise ambiguous(line, ",", "space")
    if re.fullmatch(r"\d+ \w+,? [\d:.]*:[\d:.]*", line):  # 1 days 07:00:00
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
    readings = {name: " and ".join(map(quote, cells[name][:4])) for name in separators}
    answers = [(f"To read it as {reading}", "separator", name) for name, reading in readings.items()]
    as_list = [AS_LIST] * all(map(is_number, line.split()))
    return Question(f"The line {quote(line)} is ambiguous.", *answers, *as_list)
