"""From text to rows of cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from .cells import COMMENT, Row, is_number, is_word, quote
from .lists import read_list
from .options import AS_LIST, Options, Question
from .separator import Fit, best_fit
from .sheet import PART, Sheet
from .splitters import phrases, words

LONE = "\0"  # no text holds it, so each line stays one cell
NAMED = {"tab": "\t", "space": " ", "none": LONE}
SEP_LINE = re.compile(r'(\s*)"?sep=([^\w\n"])"?[,;\t]*$', re.I | re.M)


def split_text(original: str, options: Options) -> Sheet:
    text = original = re.sub(r"\r\r?\n|\r", "\n", original) if "\r" in original else original
    given = str(options.get("separator") or "")
    if "#" in text:
        text = re.sub(r"(?<=\d)[ \t]+# [^\n,;\t\"#]*$", "", text, flags=re.M)
    if re.search(r"^ *1\. \|", text[:2000], re.M):  # Stata's box, with its row numbers
        text = re.sub(r"^ *\d+\. |\|", lambda found: " " * len(found[0]), text, flags=re.M)
    if scale := re.search(r"^ *(1\.0e[-+]\d+) \*$", text[:2000], re.M):
        raise ValueError(f"MATLAB has scaled these numbers by {scale[1]}. Print them after 'format long g'.")
    if declared := SEP_LINE.match(text):
        text, given = declared[1] + text[declared.end() :], given or declared[2]
    if given in ("", "list") and (sheet := read_list(text, options)):
        return sheet
    written = (line[:20_000].rstrip("\n") for line in lines(text) if not COMMENT.match(line))
    found = best_fit(list(islice(written, 300)), NAMED.get(given, given), options)
    if found.separator == " ":
        return Sheet(spaced_rows(text, found), " ", original)
    limit = csv.field_size_limit(max(len(text), csv.field_size_limit()))
    reader = csv.reader(lines(text), delimiter=found.separator or LONE, skipinitialspace=True)
    try:
        sheet = Sheet(reader, found.separator.strip(LONE), original)
    finally:
        csv.field_size_limit(limit)
    for index in np.flatnonzero(np.diff(sheet.lines) > 1).tolist():  # a cell may span lines, but not rows
        rows = [
            line.split(found.separator or LONE) for line in sheet.text(index).replace('"', "").split("\n")
        ]
        if sum(len(row) >= found.width and any(map(is_number, row)) for row in rows) > max(1, len(rows) / 3):
            problem = f'Line {sheet.lines[index]} opens a quote (") that swallows the rows below.'
            raise ValueError(f"{problem} Close or remove it.")
    return sheet


def lines(text: str) -> Iterator[str]:
    """In parts, because StringIO takes four bytes a character."""
    return chain.from_iterable(io.StringIO(part[0]) for part in PART.finditer(text))


def spaced_rows(text: str, found: Fit) -> Iterator[Row]:
    """A line that does not split to the table's width stays whole, so that none of its cells can slide."""
    for number, line in enumerate(lines(text), 1):
        line = line.rstrip("\n") if line.strip() else ""
        if COMMENT.match(line):
            row = words(line.lstrip("#/% "))
            yield ["# " + row[0], *row[1:]] if len(row) == found.width else [line]
        elif len(row := found.split(line)) == found.width or not line:
            yield row
        elif not any(map(is_number, row := words(line))):  # a header, a title or a note
            yield row if found.width - 1 <= len(row) <= found.width else [line]
        elif any(map(is_word, row)):
            yield row if len(row := phrases(line)) == found.width else [line]
        else:
            problem = f"Line {number}, {quote(line)}, has {len(row)} values where others have {found.width}."
            raise Question(f"{problem} In a table, write NA for each missing value.", AS_LIST)
