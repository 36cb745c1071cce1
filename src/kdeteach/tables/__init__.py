"""Read the numeric columns of a table, as people really save, export or paste it.

Each row that holds a digit is the header, or is used, or is listed as left out. A guess needs proof: where
two likely readings remain, a `Question` shows both and names the option that settles it.
"""

from .columns import Columns
from .read import FILE_LIMIT, PAGE_LIMIT, UPLOAD_LIMIT, read_bytes, read_columns, read_text

__all__ = ["FILE_LIMIT", "PAGE_LIMIT", "UPLOAD_LIMIT", "Columns", "read_bytes", "read_columns", "read_text"]
