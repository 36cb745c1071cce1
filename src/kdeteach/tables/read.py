"""The ways in: a path, bytes or pasted text, each held to a size limit."""

import os
import re

from .columns import Columns
from .options import CHOICES, Options, Value
from .split import split_text
from .workbook import read_workbook

FILE_LIMIT = 500_000_000  # bytes, for a file or standard input
PAGE_LIMIT = 50_000_000  # for the browser page, where Python has 32-bit memory
UPLOAD_LIMIT = 9_000_000  # for a notebook upload, which must fit in one 10 MiB Jupyter message

WESTERN = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
#: A few accents among digits pass for other code pages, so chardet must be this sure of each.
SURE = dict(cp932=0.01, cp1253=0.02, gb18030=0.02, cp1251=0.033, cp1250=0.04, cp949=0.04, big5hkscs=0.05)
INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f]")
CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
MARKUP = re.compile(r'\s*(\[\s*)?\{\s*"|\s*<(\?xml|!doctype|html|table)|\{\\rtf', re.I)
FORMATS = dict(pdf="PDF", wordprocessing="Word", parquet="Parquet", gzip="gzip", opendocument="LibreOffice")
#: Beginnings that chardet does not know, or takes for UTF-16.
SIGNATURES = {b"\xd0\xcf\x11": "old .xls or .doc, or locked with a password", b"\x1f\x8b\x08": "gzip"}
SAVE_AS = "Save the table as CSV or .xlsx."


def read_columns(path: str | os.PathLike[str], **options: Value) -> Columns:
    """The numeric columns of a CSV, TSV, space-aligned or .xlsx file, by header.

    The result's `left_out[name]` lists the rows that gave that column no number. Bad input raises a one-line
    ValueError, or an OSError. Where a file can be read in two ways, the error shows both, and names the
    option that settles it: `decimal`, `separator`, `header`, `row_names`, `tables` or `totals`.
    """
    raw = bytearray()
    try:
        with open(os.path.expanduser(path), "rb") as file:
            check_input(os.fstat(file.fileno()).st_size, FILE_LIMIT, options)
            # A pipe or a device has no size until it has been read.
            while len(raw) <= FILE_LIMIT and (block := file.read(1 << 20)):
                raw += block
    except OSError as error:
        problem = f"Cannot read {os.fspath(path)!r}: {error.strerror}. Give the path of a CSV or .xlsx file."
        raise type(error)(problem) from None
    return read_bytes(raw, limit=FILE_LIMIT, **options)


def read_bytes(raw: bytes | bytearray, *, limit: int = FILE_LIMIT, **options: Value) -> Columns:
    """As `read_columns`, for the contents of a file: text or .xlsx, told apart by content."""
    import chardet

    check_input(len(raw), limit, options)
    enough = 10_000 if raw.isascii() else len(raw)  # or else the only é may be in the last row
    found = chardet.detect(raw, include_encodings=[*WESTERN, *SURE], max_bytes=enough, compat_names=False)
    mime = SIGNATURES.get(bytes(raw[:3])) or found["mime_type"] or ""
    if mime.endswith(("/zip", "spreadsheetml.sheet")):
        return Columns(read_workbook(raw, limit), options)
    if not mime.startswith("text/") and mime != "application/octet-stream":
        what = next((name for word, name in FORMATS.items() if word in mime), mime)
        raise ValueError(f"This is no plain table, but another kind of file ({what}). {SAVE_AS}")
    encoding = found["encoding"] or "cp1252"
    text = raw.decode(encoding if found["confidence"] >= SURE.get(encoding, 0) else "cp1252", "replace")
    return read_text(text, limit=limit, **options)


def read_text(text: str, *, limit: int = FILE_LIMIT, **options: Value) -> Columns:
    """As `read_columns`, for pasted text: a table, a column, or a list of values."""
    check_input(len(text), limit, options)
    text = (text if text.isascii() else INVISIBLE.sub("", text)).rstrip("\0\x1a")
    if len(CONTROL.findall(text, 0, 10_000)) > min(len(text), 10_000) / 50:
        raise ValueError(f"This holds binary data, not text. {SAVE_AS}")
    if MARKUP.match(text):
        raise ValueError(f"This is a document (JSON, HTML, XML or RTF), not a table. {SAVE_AS}")
    return Columns([split_text(text.replace("\0", "\ufffd"), options)], options)


def check_input(size: int, limit: int, options: Options) -> None:
    for name, value in options.items():
        if value not in (None, *CHOICES.get(name, [])):
            allowed = " or ".join(map(repr, CHOICES.get(name, ["left out"])))
            raise ValueError(
                f"The {'decimal mark' if name == 'decimal' else name} must be {allowed}, not {value!r}."
            )
    if size > limit:
        raise ValueError(
            f"The data is larger than the limit of {limit / 1e6:g} MB. "
            "Save only the column that you need, or a random sample of the rows."
        )
