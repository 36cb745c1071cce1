"""Figure: one description, shown live, plotted or saved."""

from __future__ import annotations  # so that a signature can be read without importing Matplotlib

import re
from collections.abc import Sequence
from functools import cached_property
from html import escape
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import numpy as np

from . import page
from .panel import PanelOptions
from .scene import Scene
from .varying import Json, checks_what_varies

if TYPE_CHECKING:
    from ipywidgets import Widget
    from matplotlib.axes import Axes

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
NAME_WORDS = 6


@checks_what_varies
class Figure:
    """Marks and read-outs, with the controls that they use. End a notebook cell with one to show it.

    `alt` says what the picture shows, for a reader who cannot see it. Other options go to the `Panel`.
    For several pictures, give panels instead of marks; `columns` of them stand side by side where there is
    room. Controls appear in order of first use, after any that you list among the items.

    `name`, such as "three-peaks", goes into links to the figure and names its download. Give one, and links
    outlast changes to the page. Without it the name is the first words of `alt`.
    """

    def __init__(
        self, *items: object, alt: str, name: str = "", columns: int = 1, **axes: Unpack[PanelOptions]
    ) -> None:
        if not alt.strip():
            raise ValueError("alt is empty. Say in a sentence what the figure shows.")
        words = re.findall(r"\w+", (str(name) or alt).lower())
        self.name = "-".join(words if name else words[:NAME_WORDS]) or "figure"
        self._scene = Scene(items, alt, self.name, int(columns), axes)
        self._encoded = self._scene.encode()

    @cached_property
    def widget(self) -> Widget:
        """The ipywidgets widget. Each control is a trait named after its label, such as `bandwidth_h`;
        draggable dots are `dots`. A name that widgets already use gains an underscore, as in `open_`."""
        from .widget import make_widget

        return make_widget(self._scene, self._encoded)

    def plot(self, ax: Axes | Sequence[Axes] | None = None) -> Axes | list[Axes]:
        """Draw the starting view with matplotlib. Returns the Axes, or a list with one for each panel."""
        from .still import draw_panel, lay_out

        panels = self._scene.shown()
        if ax is None:
            import matplotlib.pyplot as plt

            axes = lay_out(self._scene, plt.figure())
        else:
            axes = list(np.ravel(np.array(ax, dtype=object)))
        if len(axes) != len(panels):
            raise ValueError(f"This figure has {len(panels)} panels, not {len(axes)}. Give an Axes for each.")
        for panel, each in zip(panels, axes, strict=True):
            draw_panel(panel, each)
        return axes[0] if len(axes) == 1 else axes

    def save(self, path: str | PathLike[str]) -> None:
        """Write the starting view to a `.png`, `.svg` or `.pdf`, or the live figure to one `.html` file."""
        from .still import as_file

        file, alt = Path(path), self._scene.alt
        form = file.suffix.lower().lstrip(".")
        if form == "html":
            heading = f'<h1 class="kde-unseen">{escape(alt)}</h1>'
            page.write_whole(file, page.document(alt, heading + self.html()).encode())
        elif form in ("png", "svg", "pdf"):
            page.write_whole(file, as_file(self._scene, form))
        else:
            raise ValueError(f"Cannot save {file.name!r}. End the name with .png, .svg, .pdf or .html.")

    def html(self, *, still: bool = True, bare: bool = False) -> str:
        """The `<figure>` element, for a page that has the book's script. The still needs matplotlib.

        A `bare` one is part of something else, such as a question: a `<div>`, with no link and no buttons.
        """
        picture = None
        if still:
            from .still import small_svg

            picture = small_svg(self._scene)
        return page.figure_html(self._encoded, picture, "div" if bare else "figure")

    def __repr__(self) -> str:
        return "\n  ".join([f"Figure: {self._scene.alt}", *self._scene.summary()])

    def _repr_mimebundle_(self, **_: object) -> Json:
        return bundle(self.widget, self.html(), repr(self))


def bundle(widget: Widget, html: str, text: str) -> Json:
    """One output in three forms: Jupyter shows the widget, the site the HTML, and nbval compares the text."""
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {WIDGET_VIEW: view, "text/html": html, "text/plain": text}
