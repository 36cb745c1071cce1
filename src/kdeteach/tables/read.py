"""The ways in: a path, bytes or pasted text, each held to a size limit."""

import os
import re

from .columns import Columns
from .layout import find_tables
from .split import split_text
from .workbook import read_workbook

FILE_LIMIT = 500_000_000  # bytes, for a file or standard input
PAGE_LIMIT = 50_000_000  # for the browser page, where Python has 32-bit memory
UPLOAD_LIMIT = 9_000_000  # for a notebook upload, which must fit in one 10 MiB Jupyter message

# Left to choose among all code pages, charset_normalizer takes Western European text for Central European,
# and a no-break space in a number for a letter. Digits are the same in all of them.
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
MARKUP = re.compile(r'\s*(\[\s*)?\{\s*"|\s*<(\?xml|!doctype|html|table)|%PDF-|\{\\rtf', re.I)
SAVE_AS = "Save the table as CSV or .xlsx."


def read_columns(path: str | os.PathLike[str], *, decimal: str | None = None) -> Columns:
    """The numeric columns of a CSV, TSV, space-aligned or .xlsx file, by header.

    `decimal` is "." or ",". It is needed only where nothing in the file tells whether 1,234 is
    a little over one or a little over a thousand. Bad input raises a one-line ValueError, or an OSError.
    """
    raw = bytearray()
    try:
        with open(os.path.expanduser(path), "rb") as file:
            check_size(os.fstat(file.fileno()).st_size, FILE_LIMIT)
            # A pipe or a device has no size until it has been read.
            while len(raw) <= FILE_LIMIT and (block := file.read(1 << 20)):
                raw += block
    except OSError as error:
        problem = f"Cannot read {os.fspath(path)!r}: {error.strerror}. Give the path of a CSV or .xlsx file."
        raise type(error)(problem) from None
    return read_bytes(raw, decimal=decimal, limit=FILE_LIMIT)


def read_bytes(raw: bytes | bytearray, *, decimal: str | None = None, limit: int = FILE_LIMIT) -> Columns:
    """As `read_columns`, for the contents of a file: text or .xlsx, told apart by content."""
    check_size(len(raw), limit)
    if raw.startswith(b"PK\x03\x04"):
        return Columns(read_workbook(raw, limit), decimal)
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(f"This is an old .xls workbook, or one locked with a password. {SAVE_AS}")

    from charset_normalizer import from_bytes

    match = from_bytes(raw, cp_isolation=ENCODINGS, threshold=10, preemptive_behaviour=False).best()
    return read_text(str(match or ""), decimal=decimal, limit=limit)


def read_text(text: str, *, decimal: str | None = None, limit: int = FILE_LIMIT) -> Columns:
    """As `read_columns`, for pasted text: a table, a column, or one row of values."""
    check_size(len(text), limit)
    text = text.replace("\ufeff", "").rstrip("\0\x1a")
    if "\0" in text or len(CONTROL.findall(text, 0, 10_000)) > min(len(text), 10_000) / 100:
        raise ValueError(f"This holds binary data (or UTF-16 without a byte-order mark), not text. {SAVE_AS}")
    if MARKUP.match(text):
        raise ValueError(f"This is a document (JSON, HTML, XML, PDF or RTF), not a table. {SAVE_AS}")
    separator, rows = split_text(text, decimal)
    return Columns(find_tables(rows, separator), decimal)


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise ValueError(
            f"The data is larger than the limit of {limit / 1e6:g} MB. "
            "Save only the column that you need, or a random sample of the rows."
        )
