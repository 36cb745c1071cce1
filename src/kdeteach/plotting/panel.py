"""One pair of axes, and the marks on them."""

from collections.abc import Mapping
from typing import TypedDict

from numpy.typing import ArrayLike

from .axes import Axis, View, finite
from .marks import Mark
from .shapes import Shape
from .varying import START, Json, checks_what_varies, controls_of, states
from .when import Placed, flatten, of_kind

#: An automatic y axis is this much longer than its marks need at the start.
SPARE = 1.18


class PanelOptions(TypedDict, total=False):
    """What a `Figure` of marks hands on to its one `Panel`."""

    title: str
    xlabel: str
    ylabel: str
    xlim: tuple[float, float]
    ylim: tuple[float, float]
    xlog: bool
    ylog: bool
    xticks: Mapping[float, str]
    yticks: Mapping[float, str]
    height: int


@checks_what_varies
class Panel:
    """One pair of axes and its marks, `height` pixels tall.

    An x axis with no `xlim` holds the data at every stop, and a y axis with no `ylim` fits the starting view.
    A `ylim` that would cut the starting view is widened. After that the y axis holds still while every mark
    fits, and stretches while one does not. Panels with the same `ylim` stretch together. `xticks` and
    `yticks` map values to labels; `{}` gives none.
    """

    def __init__(
        self,
        *marks: object,
        title: str = "",
        xlabel: str = "",
        ylabel: str = "",
        xlim: tuple[float, float] | None = None,
        ylim: tuple[float, float] | None = None,
        xlog: bool = False,
        ylog: bool = False,
        xticks: Mapping[float, str] | None = None,
        yticks: Mapping[float, str] | None = None,
        height: int | None = None,
    ) -> None:
        placed = list(flatten(marks))
        self.marks, self.title = of_kind(Mark, placed), str(title)
        if not self.marks or len(self.marks) < len(placed):
            raise ValueError("A panel holds one mark or more, and marks alone. Give read-outs to the Figure.")
        x = Axis(*(xlim or self._xlim(xlog)), xlabel, xlog, xticks)
        limits = ylim or self._ylim(x, ylog)
        if limits is None:  # dots on a line
            limits, yticks, height = (0, 1), {}, height or 70
        y = Axis(limits[0], limits[1], ylabel, ylog, yticks, about=4)
        if ylim:
            y = y.holding(finite(mark.item.heights(x, START) for mark in self.marks if mark.shows(START)))
        self.view, self.height = View(x, y), int(height or 250)

    def _xlim(self, log: bool) -> tuple[float, float]:
        values = finite(extent for mark in self.marks for extent in _extents(mark))
        if values.size == 0:
            raise ValueError("No mark says where the x axis lies. Give xlim=(low, high).")
        low, high = float(values.min()), float(values.max())
        margin = 0 if log else (high - low) * 0.04 or abs(low) * 0.1 or 1
        return low - margin, high + margin

    def _ylim(self, x: Axis, log: bool) -> tuple[float, float] | None:
        values = finite(mark.item.heights(x, mark.first_state()) for mark in self.marks)
        if not values.any():
            return None
        if log:
            return float(values[values > 0].min()) / SPARE, float(values.max()) * SPARE
        return min(0, float(values.min()) * SPARE), max(0, float(values.max()) * SPARE)

    def shapes(self) -> list[Shape]:
        """The starting view."""
        return [s for mark in self.marks if mark.shows(START) for s in mark.item.shapes(self.view.x, START)]

    def encode(self) -> Json:
        x, y = self.view
        marks = [mark.with_shows(mark.item.encode(self.view)) for mark in self.marks]
        return {"title": self.title, "height": self.height, "x": x.encode(), "y": y.encode(), "marks": marks}


def _extents(mark: Placed[Mark]) -> list[ArrayLike]:
    """Where the mark lies along the x axis, at each stop that moves it and at which it shows."""
    every = [{**mark.first_state(), **state} for state in states(controls_of(mark.item.movers()))]
    return [mark.item.extent(state) for state in every if mark.shows(state)]
