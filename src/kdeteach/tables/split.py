"""Split text into rows of cells, with whichever separator it uses."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from .cells import form, is_comment, is_number, is_word, quote, shape
from .header import UNITS, Row
from .layout import chunked
from .numbers import OPTIONS
from .spaces import DATE, split_spaces, wide_gaps, words

LONE = "\0"  # no text holds it, so each line stays one cell
BLOCK = 1 << 16
SEP_LINE = re.compile(r'\s*"?sep=([^\w\n"])"?[,;\t]*\n', re.I)
BRACKETS = re.compile(r"\s*(?:[\w.]+ ?(?:=|<-) ?)?(?:[\w.]*\(\[?|\[)([^][()]*)(?:\]\)?|\));?\s*")
TYPED = re.compile(
    r'\s*+(?:(?P<name>[^\W\d][^\n:=,;\t"]{0,80}+)[:=\n])?\s*+'
    r"(?P<values>(?:[-+\d.,; eE]++|(?<=,)\n(?=.))++)\s*"
)
R_INDEX = re.compile(r"^ *\[\d+\] ", re.M)


def split_text(text: str, decimal: str | None) -> tuple[str, Iterator[list[Row] | str]]:
    """The separator ("" for a lone column, " " for spaces) and the rows, a chunk at a time."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "#" in text:
        text = re.sub(r"(?<=\d)[ \t]+# [^\n,;\t\"#]*$", "", text, flags=re.M)
    text = unwrap_list(text, decimal)
    sample = first_lines(text)
    if declared := SEP_LINE.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = find_separator(sample, decimal)
    if separator == " ":
        return separator, chunked(split_spaces(lines(text), sample))
    if not separator and '"' not in text:
        return separator, blocks(text)
    chunks = split_csv(text, separator or LONE)
    if separator == "\t" and padded_with_tabs(sample):
        chunks = ([list(filter(None, row)) for row in chunk] for chunk in chunks)
    # R quotes its row names. Without quotes, a header one cell short points to a comma inside a cell.
    if separator == "," and all(line.startswith('"') for line in sample if line):
        separator = ',"'
    return separator, chunks


def unwrap_list(text: str, decimal: str | None) -> str:
    """A list of values as R or Python prints it, or as people type it, becomes one row or column."""
    if R_INDEX.match(text.lstrip("\n")):
        return R_INDEX.sub("", text).replace("\n", " ")
    if listed := BRACKETS.fullmatch(text):
        return listed[1].replace("\n", " ")
    typed = TYPED.fullmatch(text)
    if not typed or ("," in typed["values"] and "\n" in typed["values"] and re.search(r",\d", text)):
        return text
    name, values = (typed["name"] or "").strip(), typed["values"].replace("\n", " ").strip()
    if ", " in values and re.search(r"\d,\d", values) and ";" not in values:
        if all(map(is_number, values.split(", "))) and decimal is None:
            raise ValueError(f"The list {quote(values)} is ambiguous. Give {OPTIONS}.")
        if decimal == ",":
            values = values.replace(", ", ";")
    separator = find_separator([values[:BLOCK]], decimal)
    row = words(values) if separator == " " else values.split(separator or LONE)
    if name and len(cells(name, separator)) == len(row) > 1:
        return text  # a table with one row
    return "\n".join([f'"{name}"' if name else "", *(cell.strip() for cell in row)])


def blocks(text: str) -> Iterator[str]:
    """The text in pieces of whole lines."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + BLOCK) + 1 or len(text)
        yield text[start:end]
        start = end


def lines(text: str) -> Iterator[str]:
    return chain.from_iterable(map(io.StringIO, blocks(text)))  # StringIO takes four bytes a character


def first_lines(text: str) -> list[str]:
    """Enough lines to pass any title and comments and show the table."""
    sample, room = [], 3 * BLOCK
    for line in lines(text):
        sample.append(line[:BLOCK].rstrip("\n"))
        if not is_comment(line) and re.search(r"\d", line):
            room -= min(max(len(line), 400), BLOCK)
        if room <= 0:
            break
    return sample if len(sample) < 2000 else sample[:1000] + sample[-1000:]


def cells(line: str, separator: str) -> Row:
    if " " in separator:
        return words(line) if separator == " " else wide_gaps(line)
    return next(csv.reader([line], delimiter=separator or LONE, skipinitialspace=True), [])


def find_separator(sample: list[str], decimal: str | None) -> str:
    written = [line for line in sample if line.strip() and not (is_comment(line) and re.search(r"\d", line))]
    if not any(re.search(r"\d", line) for line in written):
        written = [line for line in sample if line.strip()]
    written = [line for line in written if not re.fullmatch(rf"(\w+, )?(?:{DATE})[ \d:APM]*", line)]
    scores = {separator: score(written, separator) for separator in "\t;|, "}
    scores[" "] = max(scores[" "], score(written, "  "))
    most = max(rows for rows, _, _ in scores.values())
    # Of the separators that split most rows alike: one that the header shares, then one that cuts no number.
    best = max(scores, key=lambda separator: (scores[separator][0] > 0.6 * most, *scores[separator][1:]))
    rows, named, _ = scores[best]
    whole = [line.strip() for line in written if "\t" not in line.strip() and is_number(line.strip('" '))]
    if not whole:
        return best if rows else ""
    if rows > len(whole) * (1 if named else 2) or len(whole) == 1 and len(cells(whole[0], best)) > 2:
        return best
    return best if splits_numbers(written, whole, best, named > 0, decimal) else ""


def score(written: list[str], separator: str) -> tuple[int, int, int]:
    """How many rows split alike, how well a header agrees, and minus how many numbers are cut."""
    rows = [cells(line, separator) for line in written]
    data = [row for row in rows if len(row) > 1 and any(map(is_number, row))]
    if not data:
        return 0, 0, 0
    width, count = Counter(map(len, data)).most_common(1)[0]
    start = rows.index(next(row for row in data if len(row) == width))
    above = (row for row in reversed(rows[:start]) if any(map(is_word, row)) and not any(map(is_wreck, row)))
    header = next(above, [])
    near = " " not in separator and abs(len(header) - width) == 1
    named = 0 if len(header) < 2 else 2 if len(header) == width else int(near)
    wrecks = sum(is_wreck(cell.strip()) for row in data for cell in row)
    if " " in separator:  # any title may happen to have the right number of words
        return count, named if wrecks < len(data) else 0, -wrecks
    return len(data), named, -wrecks


def is_wreck(cell: str) -> bool:
    """Whether this is the remains of numbers cut in the wrong places, as "5;2" is of 1,5;2,5."""
    glued = re.fullmatch(r"[-\d.,; ]+", cell) and re.search(r"[,; ]", cell)
    return bool(glued or re.search(r"\d[;|\t]|\d  |  -?\d", cell)) and not is_number(cell)


def splits_numbers(
    written: list[str], whole: list[str], separator: str, named: bool, decimal: str | None
) -> bool:
    """Lines such as 1,5 or 12 345 are each one number. Are they also, and more likely, rows of two?"""
    parts = [cells(line, separator) for line in whole]
    if separator not in ", " or max(map(len, parts)) == 1:
        return named and separator not in ", "
    if any(re.match(r"0\d", cell) or is_word(cell) for row in parts for cell in row[1:]):
        return False  # 1,05 or 12 kg
    if separator == " ":
        return (
            len(set(map(len, parts))) == 1 and (named or len(whole) == len(written)) and "," not in whole[0]
        )
    if decimal == ",":
        return False
    if named:
        header = next((line for line in written if line.count(",") == 1 and is_word(line)), "")
        if ", " not in header or decimal:
            return True
        if UNITS.fullmatch(header.rpartition(", ")[2]) or min(map(len, parts)) == 1:
            return False  # Weight, kg
        raise ValueError(f"The line {quote(whole[0])} is ambiguous: one number or two? Give {OPTIONS}.")
    forms = [found for line in whole if (found := form(shape(line)))]
    if all("." in found.groups for found in forms):  # thousands, or groups that all have three digits
        return all(len(row) > 2 and len(row[0]) == 3 for row in parts)
    return decimal == "." or any("." in cell for row in parts for cell in row[1:])


def padded_with_tabs(sample: list[str]) -> bool:
    """Whether runs of tabs only line the columns up, and stand for no empty cells."""
    rows = [line.rstrip().split("\t") for line in sample if "\t" in line.strip()]
    return len({len(row) for row in rows}) > 1 and len({len(row) - row.count("") for row in rows}) == 1


def split_csv(text: str, separator: str) -> Iterator[list[Row]]:
    reader = csv.reader(lines(text), delimiter=separator, skipinitialspace=True)
    count = 0
    limit = csv.field_size_limit(max(len(text), csv.field_size_limit()))
    try:
        for chunk in chunked(reader):
            count += len(chunk)
            yield chunk
        if count < reader.line_num:
            check_quotes(text, separator)
    finally:
        csv.field_size_limit(limit)


def check_quotes(text: str, separator: str) -> None:
    """Some cell runs over several lines. Make sure that it is not a stray quote swallowing rows."""
    reader = csv.reader(lines(text), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        start = reader.line_num + 1
        try:
            row = next(reader)
        except StopIteration:
            return
        except csv.Error:
            stray = reader.line_num > start
        else:
            opened = [
                (place, cell.partition("\n")[0].split(separator))
                for place, cell in enumerate(row)
                if "\n" in cell
            ]
            stray = any(len(rest) == len(row) - place > 1 and is_number(rest[-1]) for place, rest in opened)
        if stray:
            raise ValueError(
                f'Line {start} opens a quote (") that swallows the rows below. Close or remove it.'
            )
