"""Rows of text from the sheets of an .xlsx workbook."""

import io
import re
import warnings
from collections.abc import Iterator
from typing import Any

from .cells import EXACT, Row, quote
from .sheet import Sheet

EXCEL_ROWS = 1_048_576
REMEDY = "Copy the column that you need to a new workbook, or save it as CSV."


class TooLarge(ValueError):
    pass


def read_workbook(raw: bytes | bytearray, limit: int) -> list[Sheet]:
    import zipfile

    import openpyxl

    try:
        with zipfile.ZipFile(file := io.BytesIO(raw)) as archive:
            if sum(part.file_size for part in archive.infolist()) > limit:
                raise TooLarge(f"The workbook unpacks to more than the limit of {limit / 1e6:g} MB. {REMEDY}")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which hold no data
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            # A filled cell unpacks to 20 bytes or more, so only blanks can pass this many cells.
            return [Sheet(rows(sheet, limit // 20), name=sheet.title) for sheet in book.worksheets]
    except TooLarge, MemoryError:
        raise
    except Exception as error:  # openpyxl passes on whatever the zip, XML and number parsers raise
        raise ValueError(
            "This is a damaged workbook, or a zip archive that is not an .xlsx workbook. "
            "Open it and save the table again, as CSV or .xlsx."
        ) from error


def rows(sheet: Any, cells: int) -> Iterator[Row]:
    """The rows down to the last that holds a value. Formatting alone may reach much further."""
    sheet.reset_dimensions()  # some programs claim too few, and openpyxl would stop there
    last = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells -= len(row)
        if cells < 0 or number > EXCEL_ROWS:
            raise TooLarge(f"Sheet {quote(sheet.title)} spans more cells than can be read here. {REMEDY}")
        if row and any(texts := ["" if cell.value is None else text(cell) for cell in row]):
            yield from [[]] * (number - last - 1)
            yield texts
            last = number


def text(cell: Any) -> str:
    value = cell.value
    if type(value) not in (int, float):
        return " ".join(str(value).split())
    if "%" in cell.number_format and "%" in re.sub(r'"[^"]*"|[\\_].', "", cell.number_format):
        return f"{EXACT}{value * 100:.15g}%"  # stored as 0.25, shown as 25%
    return str(value) if isinstance(value, int) else f"{EXACT}{value!r}"
