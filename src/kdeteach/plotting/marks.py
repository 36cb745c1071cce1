"""Marks that Python draws at every stop of their controls.

Wherever one takes a number, a text or data, it also takes a control or a `Follow`.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from ..estimate import kde, peaks
from ..numerics.checks import Floats
from .axes import Axis, View
from .controls import Follow, Json, State, at, tabulate
from .shapes import Glyphs, Path, Rects, Shape, Style, Text


class Mark:
    """Something drawn in a panel."""

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        raise NotImplementedError

    def extent(self, state: State) -> Any:
        """Values that the x axis should cover."""
        return []

    def summary(self, x: Axis, state: State) -> str:
        """Its numbers, for the figure's text form."""
        return ""

    def inputs(self) -> list[Any]:
        return list(vars(self).values())

    def encode(self, view: View) -> Json:
        def frame(state: State) -> list[Json]:
            return [shape.encode(view) for shape in self.shapes(view.x, state)]

        return {"is": "shapes", "shapes": tabulate(frame, *self.inputs())}


def columns(state: State, *values: Any) -> list[Floats]:
    """The values as arrays of one length."""
    arrays = (np.atleast_1d(np.asarray(at(value, state), float)) for value in values)
    return list(np.broadcast_arrays(*arrays))


def unbroken(x: Floats, y: Floats, style: Style) -> list[Shape]:
    """One path for each run of points without a NaN."""
    known = np.flatnonzero(~np.isnan(x) & ~np.isnan(y))
    runs = np.split(known, np.flatnonzero(np.diff(known) > 1) + 1)
    return [Path(x[run], y[run], style) for run in runs if run.size > 1]


def curve_label(label: str, where: float | None, x: Floats, y: Floats, style: Style) -> list[Shape]:
    """A label on a curve: over its top, or at `where` on the side away from the top."""
    if not label or np.isnan(y).all():
        return []
    top = float(x[np.nanargmax(y)])
    if where is None:
        return [Text(top, float(np.nanmax(y)), style, label)]
    return [Text(where, float(np.interp(where, x, y)), style, label, (8 if where > top else -8, 12))]


class Line(Mark):
    """The graph of `function(x, *values of the controls)`, from `low` to `high`. NaN leaves a gap.

    `label` is written over its top, or beside it at x = `label_at`. `fill` is the opacity of the area
    beneath. Raise `points` if the curve has features narrower than a 400th of the axis.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        *controls: Any,
        low: Any = -np.inf,
        high: Any = np.inf,
        label: Any = "",
        label_at: Any = None,
        role: str = "curve",
        width: float = 2.5,
        fill: float = 0,
        dash: bool = False,
        points: int = 401,
    ) -> None:
        self.function = Follow(lambda *values: lambda x: function(x, *values), *controls)
        self.low, self.high, self.label, self.label_at, self.points = low, high, label, label_at, points
        self.style = Style(role, width, fill, dash)

    def _graph(self, x: Axis, state: State) -> list[Floats]:
        low, high = max(x.low, at(self.low, state)), min(x.high, at(self.high, state))
        grid = (np.geomspace if x.log else np.linspace)(low, max(low, high), self.points)
        return columns(state, grid, self.function.at(state)(grid))

    def extent(self, state: State) -> Any:
        return [at(self.low, state), at(self.high, state)]

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        grid, heights = self._graph(x, state)
        label = curve_label(at(self.label, state), at(self.label_at, state), grid, heights, self.style)
        return unbroken(grid, heights, self.style) + label

    def summary(self, x: Axis, state: State) -> str:
        top = np.fmax.reduce(self._graph(x, state)[1])
        return f"{at(self.label, state) or 'line'}: top {top:.3g}"


@dataclass(eq=False)
class Trace(Mark):
    """A line through the points (x, y). NaN leaves a gap."""

    x: Any
    y: Any
    _: KW_ONLY
    role: str = "ink"
    width: float = 1.5
    fill: float = 0
    dash: bool = False
    opacity: float = 1

    def extent(self, state: State) -> Any:
        return at(self.x, state)

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        across, up = columns(state, self.x, self.y)
        return unbroken(across, up, Style(self.role, self.width, self.fill, self.dash, self.opacity))


@dataclass(eq=False)
class Points(Mark):
    """Points at (x, y), each a "dot", "ring", "peak" or "tick", of `size` pixels from centre to edge."""

    x: Any
    y: Any = 0
    _: KW_ONLY
    role: str = "curve"
    glyph: str = "dot"
    size: float = 4.5
    opacity: float = 1

    def extent(self, state: State) -> Any:
        return at(self.x, state)

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        across, up = columns(state, self.x, self.y)
        return [Glyphs(across, up, Style(self.role, opacity=self.opacity), self.glyph, self.size)]


@dataclass(eq=False)
class Boxes(Mark):
    """Rectangles, each with its left, right, bottom and top."""

    left: Any
    right: Any
    bottom: Any
    top: Any
    _: KW_ONLY
    role: str = "bars"
    width: float = 1
    fill: float = 0.2
    dash: bool = False

    def extent(self, state: State) -> Any:
        return columns(state, self.left, self.right)

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        sides = np.column_stack(columns(state, self.left, self.right, self.bottom, self.top))
        return [Rects(sides[:, :2], sides[:, 2:], Style(self.role, self.width, self.fill, self.dash))]


@dataclass(eq=False)
class Label(Mark):
    """Words at (x, y), moved right and up by `offset` pixels. `arrow=True` points back at the place."""

    text: Any
    x: Any
    y: Any = 0
    _: KW_ONLY
    offset: Any = (0, 12)
    arrow: bool = False
    role: str = "ink"

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        text, across, up, offset = (at(value, state) for value in (self.text, self.x, self.y, self.offset))
        return [Text(across, up, Style(self.role), str(text), offset, self.arrow)] if text != "" else []


@dataclass(eq=False, kw_only=True)
class Guide(Mark):
    """A dashed line across the panel: upright at `x`, or level at `y`."""

    x: Any = None
    y: Any = None
    label: Any = ""
    role: str = "muted"

    def __post_init__(self) -> None:
        if (self.x is None) == (self.y is None):
            raise ValueError("A Guide is upright or level. Give it either x or y.")

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        ends, style = [-np.inf, np.inf], Style(self.role, 1.25, dash=True)
        across, up = columns(state, *((ends, self.y) if self.x is None else (self.x, ends)))
        offset = (-2, 10) if self.x is None else (6, -10)
        label = at(self.label, state)
        return [Path(across, up, style), *([Text(across[1], up[1], style, label, offset)] if label else [])]


@dataclass(eq=False, kw_only=True)
class Region(Mark):
    """A shaded band: all x `below` a value, `above` a value, or both."""

    above: Any = -np.inf
    below: Any = np.inf
    label: Any = ""
    role: str = "muted"

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        sides = np.clip([[at(self.above, state), at(self.below, state)]], x.low, x.high)
        style, label = Style(self.role, width=0, fill=0.14), at(self.label, state)
        band = Rects(sides, np.array([[-np.inf, np.inf]]), style)
        return [band, *([Text(sides.mean(), np.inf, style, label, (0, -12))] if label else [])]


class Peaks(Points):
    """A small triangle over each peak of the Gaussian curve of `data` at `h`."""

    def __init__(self, data: Any, h: Any, *, role: str = "ink") -> None:
        where = Follow(peaks, data, h)
        super().__init__(where, Follow(kde, where, data, h), role=role, glyph="peak")


class Readout:
    """A line of text under the picture: `template` filled with `function(*values of the controls)`.

    A tuple fills several places. `code=True` shows it as a block of code.
    """

    def __init__(
        self,
        template: str,
        function: Callable[..., Any],
        *controls: Any,
        role: str = "ink",
        code: bool = False,
    ) -> None:
        def text(*values: Any) -> str:
            result = function(*values)
            return template.format(*result) if isinstance(result, tuple) else template.format(result)

        self.text, self.style, self.code = Follow(text, *controls), Style(role), code

    def inputs(self) -> list[Any]:
        return [self.text]

    def encode(self) -> Json:
        return {"text": tabulate(self.text.at, self.text), "role": self.style.role, "code": self.code}
