"""Marks that Python draws at every stop of their controls."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.checks import Floats
from .axes import Axis, View, finite
from .shapes import Glyphs, Path, Rects, Shape, Style, Text
from .varying import Follow, Json, State, Varies, at, checks_what_varies, tabulate


class Mark:
    """Something drawn in a panel."""

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        raise NotImplementedError

    def extent(self, state: State) -> ArrayLike:
        """Values that the x axis should cover."""
        return []

    def movers(self) -> list[object]:
        """The inputs that move it along the x axis. An automatic axis holds it at all their stops."""
        return self.inputs()

    def heights(self, x: Axis, state: State) -> ArrayLike:
        """Values that the y axis must cover."""
        return finite(shape.heights(x) for shape in self.shapes(x, state))

    def summary(self, x: Axis, state: State) -> str:
        """Its numbers, for the figure's text form."""
        return ""

    def inputs(self) -> list[object]:
        return list(vars(self).values())

    def encode(self, view: View) -> Json:
        """For the script. `reach` is the most that the mark can ever ask of the y axis."""

        def frame(state: State) -> Json:
            shapes = self.shapes(view.x, state)
            return {
                "shapes": [s.encode(view) for s in shapes],
                "reach": view.y.reach(finite(shape.heights(view.x) for shape in shapes)),
            }

        table = tabulate(frame, *self.inputs())
        ends = [end for frame in table["frames"] for end in frame["reach"]]
        return {"is": "shapes", "views": table, "reach": (min(ends), max(ends))}


def columns(state: State, *values: Varies[ArrayLike]) -> list[Floats]:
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
    if label == "" or np.isnan(y).all():
        return []
    top = float(x[np.nanargmax(y)])
    if where is None:
        return [Text(top, float(np.nanmax(y)), style, str(label))]
    return [Text(where, float(np.interp(where, x, y)), style, str(label), (8 if where > top else -8, 12))]


@checks_what_varies
class Line(Mark):
    """The graph of `function(x, *values of the controls)`, from `low` to `high`. NaN leaves a gap.

    `label` is written over its top, or beside it at x = `label_at`. `fill` is the opacity of the area
    beneath. Raise `points` if the curve has features narrower than a 400th of the axis.
    """

    def __init__(
        self,
        function: Callable[..., ArrayLike],
        *controls: object,
        low: Varies[float] = -np.inf,
        high: Varies[float] = np.inf,
        label: Varies[str] = "",
        label_at: Varies[float] | None = None,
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
        span = low, max(low, high), self.points
        grid = np.geomspace(*span) if x.log else np.linspace(*span)
        return columns(state, grid, self.function.at(state)(grid))

    def extent(self, state: State) -> ArrayLike:
        return [at(self.low, state), at(self.high, state)]

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        grid, heights = self._graph(x, state)
        label = curve_label(at(self.label, state), at(self.label_at, state), grid, heights, self.style)
        return unbroken(grid, heights, self.style) + label

    def summary(self, x: Axis, state: State) -> str:
        top = np.fmax.reduce(self._graph(x, state)[1])
        return f"{at(self.label, state) or 'line'}: top {top:.3g}"


@checks_what_varies
@dataclass(eq=False)
class Trace(Mark):
    """A line through the points (x, y). NaN leaves a gap."""

    x: Varies[ArrayLike]
    y: Varies[ArrayLike]
    _: KW_ONLY
    role: str = "ink"
    width: float = 1.5
    fill: float = 0
    dash: bool = False
    opacity: float = 1

    def extent(self, state: State) -> ArrayLike:
        return columns(state, self.x)

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        across, up = columns(state, self.x, self.y)
        return unbroken(across, up, Style(self.role, self.width, self.fill, self.dash, self.opacity))


@checks_what_varies
@dataclass(eq=False)
class Points(Mark):
    """Points at (x, y), each a "dot", "ring", "peak" or "tick", of `size` pixels from centre to edge."""

    x: Varies[ArrayLike]
    y: Varies[ArrayLike] = 0
    _: KW_ONLY
    role: str = "curve"
    glyph: str = "dot"
    size: float = 4.5
    opacity: float = 1

    def extent(self, state: State) -> ArrayLike:
        return columns(state, self.x)

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        across, up = columns(state, self.x, self.y)
        return [Glyphs(across, up, Style(self.role, opacity=self.opacity), self.glyph, self.size)]


@checks_what_varies
@dataclass(eq=False)
class Boxes(Mark):
    """Rectangles, each with its left, right, bottom and top."""

    left: Varies[ArrayLike]
    right: Varies[ArrayLike]
    bottom: Varies[ArrayLike]
    top: Varies[ArrayLike]
    _: KW_ONLY
    role: str = "bars"
    width: float = 1
    fill: float = 0.2
    dash: bool = False

    def extent(self, state: State) -> ArrayLike:
        return columns(state, self.left, self.right)

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        sides = np.column_stack(columns(state, self.left, self.right, self.bottom, self.top))
        return [Rects(sides[:, :2], sides[:, 2:], Style(self.role, self.width, self.fill, self.dash))]


@checks_what_varies
@dataclass(eq=False)
class Label(Mark):
    """Words at (x, y), moved right and up by `offset` pixels. `arrow=True` points back at the place."""

    text: Varies[str]
    x: Varies[float]
    y: Varies[float] = 0
    _: KW_ONLY
    offset: Varies[tuple[float, float]] = (0, 12)
    arrow: bool = False
    role: str = "ink"

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        text, place = str(at(self.text, state)), (at(self.x, state), at(self.y, state))
        return [Text(*place, Style(self.role), text, at(self.offset, state), self.arrow)] if text else []


@checks_what_varies
@dataclass(eq=False, kw_only=True)
class Guide(Mark):
    """A dashed line across the panel: upright at `x`, or level at `y`."""

    x: Varies[float] | None = None
    y: Varies[float] | None = None
    label: Varies[str] = ""
    role: str = "muted"

    def __post_init__(self) -> None:
        if (self.x is None) == (self.y is None):
            raise ValueError("A Guide is upright or level. Give it either x or y.")

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        style, label = Style(self.role, 1.25, dash=True), str(at(self.label, state))
        whole = [-np.inf, np.inf]
        across, up = columns(state, whole if self.x is None else self.x, whole if self.y is None else self.y)
        offset = (-2, 10) if self.x is None else (6, -10)
        return [Path(across, up, style), *([Text(across[1], up[1], style, label, offset)] if label else [])]


@checks_what_varies
@dataclass(eq=False, kw_only=True)
class Region(Mark):
    """A shaded band: all x `below` a value, `above` a value, or both."""

    above: Varies[float] = -np.inf
    below: Varies[float] = np.inf
    label: Varies[str] = ""
    role: str = "muted"

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        sides = np.clip([[at(self.above, state), at(self.below, state)]], x.low, x.high)
        style, label = Style(self.role, width=0, fill=0.14), str(at(self.label, state))
        band = Rects(sides, np.array([[-np.inf, np.inf]]), style)
        return [band, *([Text(sides.mean(), np.inf, style, label, (0, -12))] if label else [])]
