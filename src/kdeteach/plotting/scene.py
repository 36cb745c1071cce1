"""Panels of marks, and the scene that holds them: everything that a renderer needs to know."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from .axes import UNITS, Axis, View
from .controls import START, Control, Follow, Json, State, at, controls_of, states, tabulate
from .curves import Dots, Sum, dragged
from .histogram import Histogram
from .marks import Mark, Readout
from .palette import PALETTE
from .shapes import Shape, Text


class When:
    """Marks, panels or read-outs that show only at some stops of a control.

    `test` is the value at which they show, or a function from the value to True or False.
    """

    def __init__(self, control: Control, test: Any, *items: Any) -> None:
        self.items = items
        self.test = Follow(
            test if callable(test) and test not in control.values else lambda v: v == test, control
        )
        if not any(self.test.at(state) for state in states(self.test.controls)):
            raise ValueError(f"No stop of {control.label!r} passes this When. Its stops are {control.texts}.")


@dataclass
class Placed:
    """An item, with the tests of every When around it."""

    item: Any
    tests: tuple[Follow, ...]

    def shows(self, state: State) -> bool:
        return all(test.at(state) for test in self.tests)

    def first_state(self) -> State:
        """The start if the item shows there, or else the first state in which it does."""
        return next(filter(self.shows, [START, *states(controls_of(self.tests))]), START)

    def encode(self, *view: View) -> Json:
        return {**self.item.encode(*view), "shows": tabulate(self.shows, *self.tests)}


def flatten(items: Iterable[Any], tests: tuple[Follow, ...] = ()) -> Iterator[Placed]:
    for item in items:
        if isinstance(item, When):
            yield from flatten(item.items, (*tests, item.test))
        elif isinstance(item, Placed):
            yield item
        elif isinstance(item, Mark | Readout | Panel | Control):
            yield Placed(item, tests)
        else:
            raise TypeError(f"A figure cannot draw a {type(item).__name__}. Wrap data in a mark: Dots(data).")


class Panel:
    """One pair of axes and its marks, `height` pixels tall.

    Limits that you leave out are chosen so that the starting view fills the frame, and then stay fixed.
    `xticks` and `yticks` map values to labels; `{}` gives none.
    """

    def __init__(
        self,
        *marks: Mark | When | Placed,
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
        self.marks, self.title = list(flatten(marks)), title
        if not self.marks or not all(isinstance(placed.item, Mark) for placed in self.marks):
            raise ValueError("A panel holds one mark or more, and marks alone. Give read-outs to the Figure.")
        x = Axis(*(xlim or self._xlim(xlog)), xlabel, xlog, xticks)
        ylim = ylim or self._ylim(x, ylog)
        if ylim is None:  # dots on a line
            ylim, yticks, height = (0, 1), {}, height or 70
        y = Axis(ylim[0], ylim[1], ylabel, ylog, yticks, about=4)
        self.view, self.height = View(x, y), height or 250

    def _xlim(self, log: bool) -> tuple[float, float]:
        values = _finite(placed.item.extent(placed.first_state()) for placed in self.marks)
        if values.size == 0:
            raise ValueError("No mark says where the x axis lies. Give xlim=(low, high).")
        low, high = float(values.min()), float(values.max())
        margin = 0 if log else (high - low) * 0.04 or abs(low) * 0.1 or 1
        return low - margin, high + margin

    def _ylim(self, x: Axis, log: bool) -> tuple[float, float] | None:
        shapes = [shape for placed in self.marks for shape in placed.item.shapes(x, placed.first_state())]
        values = _finite(shape.y for shape in shapes if not isinstance(shape, Text))
        if not values.any():
            return None
        if log:
            return float(values[values > 0].min()) / 1.2, float(values.max()) * 1.2
        return min(0, float(values.min()) * 1.18), max(0, float(values.max()) * 1.18)

    def shapes(self) -> list[Shape]:
        """The starting view."""
        return [s for mark in self.marks if mark.shows(START) for s in mark.item.shapes(self.view.x, START)]

    def encode(self) -> Json:
        x, y = self.view
        marks = [mark.encode(self.view) for mark in self.marks]
        return {"title": self.title, "height": self.height, "x": x.encode(), "y": y.encode(), "marks": marks}


def _finite(groups: Iterable[Any]) -> np.ndarray:
    values = np.concatenate([[], *(np.ravel(group) for group in groups)])
    return np.asarray(values[np.isfinite(values)])


class Scene:
    """A figure's panels, read-outs and controls."""

    def __init__(self, items: Iterable[Any], alt: str, columns: int, axes: Mapping[str, Any]) -> None:
        placed = list(flatten(items))

        def of_kind(kind: type) -> list[Placed]:
            return [each for each in placed if isinstance(each.item, kind)]

        self.alt, self.columns, self.panels, self.readouts = alt, columns, of_kind(Panel), of_kind(Readout)
        if self.panels and (of_kind(Mark) or axes):
            raise ValueError("This figure has panels, so put every mark and axis option inside a Panel.")
        if not self.panels:
            self.panels = [Placed(Panel(*of_kind(Mark), **axes), ())]

        marks = [mark for panel in self.panels for mark in panel.item.marks]
        inputs = [value for each in marks + self.readouts for value in each.item.inputs()]
        tests = [test for each in self.panels + marks + self.readouts for test in each.tests]
        used = controls_of(inputs + tests)
        listed = [each.item for each in of_kind(Control)]
        if idle := [control.label for control in listed if control not in used]:
            raise ValueError(f"{idle[0]!r} would change nothing. Pass it to a mark, or leave it out.")
        self.controls = controls_of([*listed, *used])
        if len({control.name for control in self.controls}) < len(self.controls):
            raise ValueError("Two controls of this figure have the same label. Give each its own.")
        self.dots = _draggable_dots(marks, inputs)

    def encode(self) -> Json:
        handles = None
        for panel in self.panels:
            if any(mark.item is self.dots for mark in panel.item.marks) and self.dots:
                handles = self.dots.handles(panel.item.view.x)
        return {
            "alt": self.alt,
            "units": UNITS,
            "columns": self.columns,
            "palette": {role: [colour.light, colour.text] for role, colour in PALETTE.items()},
            "controls": [control.encode() for control in self.controls],
            "dots": handles,
            "panels": [panel.encode() for panel in self.panels],
            "readouts": [readout.encode() for readout in self.readouts],
        }

    def shown(self) -> list[Panel]:
        return [panel.item for panel in self.panels if panel.shows(START)]

    def caption(self) -> list[str]:
        """The controls and read-outs at the start, for where the reader cannot see them live."""
        settings = [f"{control.label}: {control.texts[control.start]}" for control in self.controls]
        readouts = [readout.item.text.at(START) for readout in self.readouts if readout.shows(START)]
        return list(filter(None, ["; ".join(settings), *readouts]))

    def summary(self) -> list[str]:
        marks = [(m.item, panel.view.x) for panel in self.shown() for m in panel.marks if m.shows(START)]
        return list(filter(None, [mark.summary(x, START) for mark, x in marks])) + self.caption()


def _draggable_dots(marks: list[Placed], inputs: list[Any]) -> Dots | None:
    """The figure's draggable dots, once it is sure that nothing would go stale when they move."""
    drawn = [mark.item for mark in marks]
    movable = {dots for dots in drawn + inputs if dragged(dots)}
    if not movable:
        return None
    dots: Dots = movable.pop()
    if movable or drawn.count(dots) != 1:
        raise ValueError("A figure has one set of draggable dots. List it once among the marks.")
    followers = [mark for mark in drawn if isinstance(mark, Sum | Histogram) and mark.data is dots]
    others = [
        value for mark in drawn if mark is not dots and mark not in followers for value in mark.inputs()
    ]
    copies = [value for value in others if np.array_equal(at(value, START), dots.at(START))]
    if copies or any(isinstance(value, Follow) for value in inputs):
        raise ValueError(
            "Python computes Line, Readout, Peaks and Follow in advance, so they cannot follow dragged dots. "
            "Pass the Dots themselves to Bumps, Sum or Histogram, or drop draggable=True."
        )
    return dots
