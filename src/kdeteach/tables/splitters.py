"""The ways to split a line into cells. Spaces need several, since headers and labels hold spaces too."""

import csv
import re
from collections.abc import Callable
from itertools import groupby, pairwise

from .cells import Row, is_number, is_word

Splitter = Callable[[str], Row]

MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
DATE = rf"\d\d? {MONTH},? \d{{4}}\b|{MONTH} \d\d?,? \d{{4}}\b|[\d:.]{{1,8}} [AaPp][Mm]\b"
#: A word, with what belongs to it: < 0.1, 25 %, Height (cm).
WORD = re.compile(
    rf'"([^"]{{0,500}})"(?![^ \t])|({DATE}|(?:[<>] )?[^ \t]+(?: [%€](?![^ \t])| \([^\d()]{{1,9}}\))?)'
)


def at_each(separator: str) -> Splitter:
    return lambda line: next(csv.reader([line], delimiter=separator, skipinitialspace=separator != " "), [])


def words(line: str) -> Row:
    """Split at spaces, but not within quotes or a date."""
    if line.isascii() and not re.search(r'["%<>(A-Zm]', line):
        return line.split()
    return [quoted or bare for quoted, bare in WORD.findall(line.strip())]


def wide_gaps(line: str) -> Row:
    return [cell.strip('"') for cell in re.split(r"[ \t]{2,}|\t", line.strip())]


def phrases(line: str) -> Row:
    """As `words`, but neighbouring words make one label."""
    runs = groupby(words(line), is_word)
    return [cell for wordy, run in runs for cell in ([" ".join(run)] if wordy else run)]


def at_gutters(sample: list[str]) -> Splitter:
    """Split at the places that are blank in every line of the table."""
    body = [line for line in sample if any(map(is_number, words(line)))]
    aligned = [line for line in body if "  " in line]  # as titles and notes are not
    body = aligned if 2 * len(aligned) > len(body) else body
    above = [line for line in sample[: sample.index(body[0]) if body else 0] if re.search(r"\w", line)]
    header = max(
        reversed(above[-2:]), key=lambda line: len(line.rstrip()) * ("  " in line.rstrip()), default=""
    )
    inked = {
        place for line in [header, *body] for word in WORD.finditer(line) for place in range(*word.span())
    }
    starts, cuts = sorted(place for place in inked if place - 1 not in inked), [0]
    for start, end in pairwise([*starts[1:], max(inked, default=0) + 3]):
        # One space may lie within a cell. It ends one only after a number, or before another name.
        before, after = (any(s[a:b].strip() for s in body) for a, b in [(cuts[-1], start), (start, end)])
        named = header[start:end].strip() and (after or end - 2 in inked)
        ends_number = after and all(not is_word(line[cuts[-1] : start].strip()) for line in body)
        if start - 2 not in inked or before and (named or ends_number):
            cuts.append(start - 1)

    def split(line: str) -> Row:
        if any(line[cut : cut + 1].strip() for cut in cuts[1:]):
            return words(line)
        return [line[a:b].strip() for a, b in pairwise([*cuts, len(line)])]

    return split
