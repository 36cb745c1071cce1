"""Split lines whose cells are parted by spaces, though headers and labels may hold spaces too."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

from .cells import is_comment, is_number, is_word, quote
from .header import Row

MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"
DATE = rf"\d\d? {MONTH},? \d{{4}}\b|{MONTH} \d\d?,? \d{{4}}\b|[\d:.]{{1,8}} [AaPp][Mm]\b"
WORD = re.compile(rf'"([^"]{{0,500}})"(?![^ \t])|({DATE}|[^ \t]+(?: [%€](?![^ \t]))?)')


def words(line: str) -> Row:
    """Split at spaces, but not within quotes or a date."""
    if line.isascii() and not re.search(r'["%A-Zm]', line):
        return line.split()
    return [quoted or bare for quoted, bare in WORD.findall(line.strip())]


def wide_gaps(line: str) -> Row:
    return [cell.strip('"') for cell in re.split(r"[ \t]{2,}|\t", line.strip())]


def phrases(line: str) -> Row:
    """As `words`, but neighbouring words make one label."""
    runs = groupby(words(line), is_word)
    return [cell for wordy, run in runs for cell in ([" ".join(run)] if wordy else run)]


def by_position(header: str, body: list[str]) -> Callable[[str], Row]:
    """Split at the gutters: the places that are blank in every line."""
    ink = bytearray(b" " * max(map(len, [header, *body])))
    for line in [header, *body]:
        for word in re.finditer(r"[^ ]+", line):
            ink[word.start() : word.end()] = b"x" * len(word[0])
    spans = [word.span() for word in re.finditer(rb"x+", ink)]
    has_name = [bool(header[a:b].strip()) for a, b in spans]
    has_data = [any(line[a:b].strip() for line in body) for a, b in spans]
    cuts, seen = [0], has_data[0]
    for n, ((_, end), (start, _)) in enumerate(pairwise(spans), 1):
        # One space does not end a cell if what follows has no header, or either side has only header.
        trailing = not has_data[n] and (n + 1 == len(spans) or spans[n + 1][0] - spans[n][1] > 1)
        if not (start - end == 1 and header and (not has_name[n] or trailing or not seen)):
            cuts.append(start - 1)
            seen = False
        seen = seen or has_data[n]

    def split(line: str) -> Row:
        if any(line[cut : cut + 1].strip() for cut in cuts[1:]):
            return words(line)
        return [line[a:b].strip() for a, b in pairwise([*cuts, len(line)])]

    return split


def header_and_body(sample: list[str]) -> tuple[str, list[str]]:
    """The table's lines, without titles and footers, though those may hold numbers too."""
    written = [
        line for line in sample if not is_comment(line) and (re.search(r"\w", line) or not line.strip())
    ]
    values = [sum(not is_word(word) for word in words(line)) for line in written]
    aligned = [bool(count) and "  " in line for line, count in zip(written, values, strict=True)]
    if 2 * sum(aligned) > sum(map(bool, values)):
        rows = [n for n, wide in enumerate(aligned) if wide]
    else:
        usual = max(Counter(filter(None, values)).items(), key=lambda item: item[::-1], default=(-1, 0))[0]
        rows = [n for n, count in enumerate(values) if count == usual]
    if not rows:
        return "", []
    # The header is the last line without values above the middle row, or else the table has none.
    middle = rows[len(rows) // 2]
    above = [n for n in range(middle) if not values[n] and written[n].strip()]
    named = [n for n in above if n < rows[0] or len(words(written[n])) > 1 and n <= rows[0] + 3]
    first = named[-1] + 1 if named else rows[0]
    while first < rows[0] and not all(line.strip() for line in written[first : rows[0]]):
        first += 1
    last = rows[-1]
    while last + 1 < len(written) and values[last + 1] >= values[last] and ":" not in written[last + 1]:
        last += 1
    return written[named[-1]] if named else "", [written[n] for n in range(first, last + 1) if values[n]]


def choose_splitter(header: str, body: list[str]) -> tuple[Callable[[str], Row], int]:
    """The simplest way to split that gives the header and every row the same number of cells."""
    splitters: list[Callable[[str], Row]] = [wide_gaps, words, by_position(header, body), phrases]
    even = []
    for split in splitters:
        table = [split(line) for line in body]
        numbers = sum(is_number(cell) for row in table for cell in row)
        glued = any(is_word(c) and sum(map(is_number, c.split())) == len(c.split()) for r in table for c in r)
        if len(set(map(len, table))) == 1 and len(table[0]) > 1 and numbers and not glued:
            if not header or len(split(header)) == len(table[0]):
                return split, len(table[0])
            even.append((split, len(table[0])))
    return even[0] if even else (words, Counter(len(words(line)) for line in body).most_common(1)[0][0])


def split_spaces(lines: Iterator[str], sample: list[str]) -> Iterator[Row]:
    header, body = header_and_body(sample)
    if not body or sum(bool(line.strip()) for line in sample) == 1:
        yield from map(words, lines)
        return
    split, width = choose_splitter(header, body)
    for number, line in enumerate(lines, 1):
        line = line.rstrip()
        if is_comment(line):
            row = words(line.lstrip("#/% "))
            yield ["# " + row[0], *row[1:]] if len(row) == width else [line]
        elif len(row := split(line)) == width or not line:
            yield row
        elif not any(map(is_number, plain := words(line))):  # a header, a title or a note
            yield next((r for r in (plain, wide_gaps(line)) if width - 1 <= len(r) <= width), [line])
        elif len(row := phrases(line)) == width:
            yield row
        elif any(map(is_word, plain)):
            yield [line]
        else:
            raise ValueError(
                f"Line {number}, {quote(line)}, has {len(plain)} values where others have {width}. "
                "Write NA for each missing value, or put a single list of values on one line."
            )
