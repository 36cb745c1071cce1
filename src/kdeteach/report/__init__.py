"""The report on the reader's own column: in a notebook, on the page and from the command line."""

from .form import CheckForm
from .report import Report, check, check_column

__all__ = ["CheckForm", "Report", "check", "check_column"]
