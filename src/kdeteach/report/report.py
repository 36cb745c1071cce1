"""check(), and its report as text, JSON and HTML."""

import textwrap
from dataclasses import dataclass
from functools import cached_property
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from ..diagnosis import Diagnosis, Finding, diagnose
from ..figures import page
from ..figures.figure import Figure, bundle
from ..inputs import Bounds
from ..tables import Columns
from .picture import picture

ALL_CLEAR = "No finding: none of the checks saw the default curve mislead."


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

    @property
    def findings(self) -> list[Finding]:
        """Each has a `.kind` and a `.message`."""
        return list(self._diagnosis.findings)

    @property
    def used(self) -> int:
        """How many values were checked."""
        return self._diagnosis.values.size

    @property
    def h(self) -> float | None:
        """Seaborn's default h. None if all the values are equal."""
        return self._diagnosis.h

    @cached_property
    def figure(self) -> Figure:
        """The histogram and the default curve, with a slider for h and the trouble in red."""
        return picture(self._diagnosis, self.column)

    def as_dict(self) -> dict[str, Any]:
        """What `kdeteach check --json` prints."""
        values = self._diagnosis.values
        return {
            "column": self.column,
            "used": self.used,
            "skipped": self.skipped,
            "min": float(values[0]),
            "max": float(values[-1]),
            "mean": float(values.mean()),
            "h": self.h,
            "findings": [{"kind": found.kind, "message": found.message} for found in self.findings],
            "code": self.code,
        }

    def save(self, path: str | PathLike[str]) -> None:
        """Write the live report to one self-contained `.html` file."""
        if Path(path).suffix.lower() not in (".html", ".htm"):
            raise ValueError(f"Cannot save the report as {Path(path).name!r}. End the name with .html.")
        title = "Can I trust this curve?"
        Path(path).write_text(
            page.document(title, f"<h1>{title}</h1>{self._html(self.figure.html())}"), "utf-8"
        )

    def _facts(self) -> str:
        values = self._diagnosis.values
        name = "" if self.column is None else f"Column {self.column!r}: "  # repr disarms terminal codes
        h = f"Seaborn's default h is {self.h:.4g}." if self.h else "There is no default h."
        count = f"{self.used:,} value{'s' * (self.used > 1)} used, {self.skipped:,} skipped"
        return f"{name}{count}, from {_short(values[0])} to {_short(values[-1])}. {h}"

    def _advice(self) -> str:
        return "To draw a better picture:" if self.findings else "To draw it:"

    def _around_figure(self) -> tuple[str, str]:
        items = "".join(f"<li><b>{found.kind}</b> {escape(found.message)}</li>" for found in self.findings)
        findings = f"<ul>{items}</ul>" if items else f"<p>{ALL_CLEAR}</p>"
        code = f"<p>{self._advice()}</p><pre>{escape(self.code)}</pre>"
        # The two classes stop Jupyter from reading dollar signs in a header as a formula.
        box = '<div class="kde-report tex2jax_ignore mathjax_ignore">{}</div>'
        return box.format(f"<p>{escape(self._facts())}</p>"), box.format(findings + code)

    def _html(self, figure: str) -> str:
        return figure.join(self._around_figure())

    def __repr__(self) -> str:
        findings = [f"{found.kind}: {found.message}" for found in self.findings] or [ALL_CLEAR]
        paragraphs = [textwrap.fill(text, 88) for text in [self._facts(), *findings, self._advice()]]
        return "\n\n".join([*paragraphs, self.code.strip()])

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        from ipywidgets import HTML, VBox

        above, below = self._around_figure()
        widget = VBox([HTML(above), self.figure.widget, HTML(below)])
        return bundle(widget, self._html(self.figure.html()), repr(self))


def _short(value: float) -> str:
    return f"{value:.0f}" if 1e5 <= abs(value) < 1e15 else f"{value:.6g}"


def check(data: ArrayLike, *, bounds: Bounds = (None, None)) -> Report:
    """Say where seaborn's default KDE of one column misleads, and what to draw instead.

    `bounds` are the lowest and the highest value that is possible, if you know them. Missing and infinite
    values are skipped and counted. The same data always gives the same `Report`.
    """
    diagnosis, name = diagnose(data, bounds=bounds), getattr(data, "name", None)
    return Report(diagnosis, name if isinstance(name, str) else None, diagnosis.skipped, diagnosis.code)


def check_column(
    columns: Columns, name: str | None, bounds: Bounds, file: str | None = None, decimal: str | None = None
) -> Report:
    """The report on one column of a table. Given the table's file, its code begins by reading that column."""
    name = columns.choose(name)
    diagnosis = diagnose(columns[name], bounds=bounds)
    code = diagnosis.code
    if file:
        option = f", decimal={decimal!r}" if decimal else ""
        code = f"from kdeteach import read_columns\ndata = read_columns({file!r}{option})[{name!r}]\n\n{code}"
    return Report(diagnosis, name, columns.skipped[name] + diagnosis.skipped, code)
