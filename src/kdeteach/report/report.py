"""check(), and its report as text, JSON and HTML."""

import textwrap
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from os import PathLike
from pathlib import Path

from numpy.typing import ArrayLike

from ..diagnosis import Diagnosis, Finding, diagnose
from ..numerics.checks import Bounds, as_floats
from ..plotting import page
from ..plotting.figure import Figure, bundle
from ..plotting.varying import Json
from ..tables import Columns
from ..tables.reading import LeftOut
from . import account
from .picture import picture

SCRIPTS = Path(__file__).parent / "scripts"
ALL_CLEAR = "No finding: none of the checks saw the default curve mislead."


def report_style() -> str:
    return (SCRIPTS / "report.css").read_text("utf-8")


@dataclass(eq=False, repr=False)
class Report:
    """What `check` found. It shows itself in a notebook, and prints as plain text."""

    _diagnosis: Diagnosis
    #: The column's header, if it has one.
    column: str | None
    #: How many cells were missing, infinite or not numbers.
    skipped: int
    #: Python that draws the better picture of a variable named `data`.
    code: str
    #: What was read: the source, the column, and its first and last values.
    opening: str
    #: A file's rows that gave no number, each with its `.line`, its `.text` and `.why`.
    left_out: list[LeftOut] = field(default_factory=list)

    @property
    def findings(self) -> list[Finding]:
        """Each has a `.kind` and a `.message`."""
        return list(self._diagnosis.findings)

    @property
    def used(self) -> int:
        """How many values were read and checked, any outliers included."""
        return self._diagnosis.values.size

    @property
    def h(self) -> float | None:
        """Seaborn's default h. None if all the values are equal."""
        return self._diagnosis.h

    @cached_property
    def figure(self) -> Figure:
        """The histogram and the default curve, with a slider for h and the trouble in red."""
        return picture(self._diagnosis, self.column)

    def as_dict(self) -> Json:
        """What `kdeteach check --json` prints."""
        values = self._diagnosis.values
        return {
            "column": self.column,
            "used": self.used,
            "skipped": self.skipped,
            "left_out": [row._asdict() for row in self.left_out],
            "min": float(values[0]),
            "max": float(values[-1]),
            "mean": float(values.mean()),
            "h": self.h,
            "findings": [{"kind": found.kind, "message": found.message} for found in self.findings],
            "code": self.code,
        }

    def html(self, *, still: bool = True) -> str:
        """The report, for a page that has the book's script. Its figure's still needs matplotlib."""
        return self.figure.html(still=still).join(self._around_figure())

    def save(self, path: str | PathLike[str]) -> None:
        """Write the live report to one self-contained `.html` file."""
        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise ValueError(f"Cannot save the report as {Path(path).name!r}. End the name with .html.")
        title = "Can I trust this curve?"
        body = f"<h1>{title}</h1>{self.html()}"
        page.write_whole(Path(path), page.document(title, body, report_style()).encode())

    def _facts(self) -> str:
        values = self._diagnosis.values
        h = f"Seaborn's default h is {self.h:.4g}." if self.h else "There is no default h."
        count = f"{self.used:,} value{'s' * (self.used > 1)} used, {self.skipped:,} skipped"
        return f"{count}, from {account.short(values[0])} to {account.short(values[-1])}. {h}"

    def _advice(self) -> str:
        return "To draw a better picture:" if self.findings else "To draw it:"

    def _around_figure(self) -> tuple[str, str]:
        items = "".join(f"<li><b>{found.kind}</b> {escape(found.message)}</li>" for found in self.findings)
        findings = f"<ul>{items}</ul>" if items else f"<p>{ALL_CLEAR}</p>"
        code = f"<p>{self._advice()}</p><pre>{escape(self.code)}</pre>"
        # The two classes stop Jupyter from reading dollar signs in a header as a formula.
        box = '<div class="kde-report tex2jax_ignore mathjax_ignore">{}</div>'
        read = f"<p>{escape(self.opening)}</p><p>{escape(self._facts())}</p>"
        if self.left_out:
            summary, *rows = map(escape, account.left_out(self.left_out, self.skipped))
            lines = "".join(f"<div>{row}</div>" for row in rows)
            read += f'<div class="kde-left-out"><p>{summary}</p>{lines}</div>'
        return box.format(read), box.format(findings + code)

    def __repr__(self) -> str:
        findings = [f"{found.kind}: {found.message}" for found in self.findings] or [ALL_CLEAR]
        read = [textwrap.fill(text, 88) for text in [self.opening, self._facts()]]
        if self.left_out:
            summary, *rows = account.left_out(self.left_out, self.skipped)
            read += [textwrap.fill(summary, 88), *(f"  {row}" for row in rows)]
        paragraphs = [textwrap.fill(text, 88) for text in [*findings, self._advice()]]
        return "\n\n".join(["\n".join(read), *paragraphs, self.code.strip()])

    def _repr_mimebundle_(self, **_: object) -> Json:
        from ipywidgets import HTML, VBox

        above, below = self._around_figure()
        widget = VBox([HTML(f"<style>{report_style()}</style>{above}"), self.figure.widget, HTML(below)])
        return bundle(widget, self.html(), repr(self))


def check(data: ArrayLike, *, bounds: Bounds = (None, None)) -> Report:
    """Say where seaborn's default KDE of one column misleads, and what to draw instead.

    `bounds` are the lowest and the highest value that is possible, if you know them. Values outside them are
    reported as outliers, and so are likely codes for "missing", such as -999. Missing and infinite values
    are skipped and counted. The same data always gives the same `Report`.
    """
    name = getattr(data, "name", None)
    return check_values(data, bounds, None, name if isinstance(name, str) else None)


def check_values(data: ArrayLike, bounds: Bounds, source: str | None, column: str | None = None) -> Report:
    """The report on some values, which came from `source`."""
    values = as_floats(data, "the data")
    diagnosis = diagnose(values, bounds=bounds)
    opening = account.opening(source, column, values.ravel())
    return Report(diagnosis, column, diagnosis.skipped, diagnosis.code, opening)


def check_column(columns: Columns, name: str | None, bounds: Bounds, file: str | None = None) -> Report:
    """The report on one column of a table. Given the table's file, its code begins by reading that column."""
    name = columns.choose(name)
    sheet = columns.reading(name).column.table.sheet.name
    source = (f"file {file!r}" if file else "your text") + f", sheet {sheet!r}" * bool(sheet)
    report = check_values(columns[name], bounds, source, name)
    report.skipped, report.left_out = columns.skipped[name], columns.left_out[name]
    if file:
        options = "".join(f", {key}={value!r}" for key, value in columns.options.items() if value is not None)
        reading = f"from kdeteach import read_columns\ndata = read_columns({file!r}{options})[{name!r}]"
        report.code = f"{reading}\n\n{report.code}"
    return report
