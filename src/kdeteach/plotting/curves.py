"""Marks that can follow dragged dots. The script redraws them from a kernel's table and from bin edges."""

import math
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..estimate import area, bump, kde, peaks
from ..kernels import gaussian
from ..numerics.checks import Floats, as_data, as_h
from .axes import Axis, View, round_step
from .controls import START, Json, State, Varying, at, controls_of, states, tabulate
from .heap import REACH, heap, kernel_table
from .marks import Mark, curve_label
from .shapes import Glyphs, Path, Shape, Style, Text

FEW = 50  # up to this many values are drawn as dots, and can be dragged
MOST_TICKS = 1000
MOST_BUMPS = 200
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def thinned(data: Floats) -> Floats:
    """At most MOST_TICKS values, evenly spaced in rank, the smallest and the largest among them."""
    return np.sort(data)[np.linspace(0, data.size - 1, min(data.size, MOST_TICKS)).round().astype(np.intp)]


class Dots(Mark, Varying):
    """The data on the x axis: dots, or a rug of ticks if there are more than 50.

    With `draggable=True` the reader can move each dot; pass the same `Dots` to `Bumps`, `Sum` and
    `Histogram`, and they follow. `names=True` writes x₁, x₂ and so on over the dots.
    """

    def __init__(
        self, data: ArrayLike | Varying, *, draggable: bool = False, names: bool = False, role: str = "curve"
    ) -> None:
        self.data = data if isinstance(data, Varying) else as_data(data).copy()
        self.draggable, self.names, self.style = draggable, names, Style(role)
        self.controls = controls_of([data])
        if draggable and (isinstance(data, Varying) or self.at(START).size > FEW):
            raise ValueError(f"Only a fixed list of up to {FEW} dots can be dragged. Drop draggable=True.")

    def at(self, state: State) -> Floats:
        return as_data(at(self.data, state))

    def extent(self, state: State) -> Any:
        return self.at(state)

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        data = self.at(state)
        if data.size <= FEW:
            names = [f"x{i + 1}".translate(SUBSCRIPTS) for i in range(data.size * self.names)]
            labels = [Text(dot, 0, self.style, name, (0, 22)) for dot, name in zip(data, names, strict=False)]
            return [Glyphs(data, 0 * data, self.style), *labels]
        rug = thinned(data)
        ticks = Glyphs(rug, 0 * rug, Style(self.style.role, opacity=0.45), "tick", 4)
        if rug.size == data.size:
            return [ticks]
        note = f"rug: {rug.size:,} of {data.size:,} values"
        return [ticks, Text(np.inf, np.inf, Style("muted"), note, (-1, -8))]

    def summary(self, x: Axis, state: State) -> str:
        data = self.at(state)
        return f"dots: N = {data.size}, from {data.min():.4g} to {data.max():.4g}"

    def encode(self, view: View) -> Json:
        if not self.draggable:
            return super().encode(view)
        return {"is": "dots", "like": [shape.encode(view) for shape in self.shapes(view.x, START)]}

    def handles(self, x: Axis) -> Json:
        """Where the dots start, and how they may move."""
        data, step = self.at(START), round_step((x.high - x.low) / 120)
        if data.min() < x.low or data.max() > x.high:
            raise ValueError("A draggable dot lies outside the x axis. Widen xlim to hold them all.")
        digits = min(100, max(0, -math.floor(math.log10(step))))
        limits = {"low": float(x.low), "high": float(x.high)}
        return {"start": data.tolist(), "step": step, "digits": digits, **limits}


def dragged(data: Any) -> bool:
    return isinstance(data, Dots) and data.draggable


@dataclass(eq=False)
class Sum(Mark):
    """The KDE of `data`: the average of one bump on each value.

    `scale` multiplies its height. Only the part from `low` to `high` is drawn, so a second `Sum` can
    shade an interval. `label` is written beside the curve at x = `label_at`, or over its starting top.
    """

    data: Any
    h: Any
    _: KW_ONLY
    kernel: Any = gaussian
    scale: Any = 1
    low: Any = -np.inf
    high: Any = np.inf
    label: str = ""
    label_at: float | None = None
    role: str = "curve"
    width: float = 3
    fill: float = 0.05
    dash: bool = False
    opacity: float = 1

    @property
    def style(self) -> Style:
        return Style(self.role, self.width, self.fill, self.dash, self.opacity)

    def _now(self, state: State) -> tuple[Floats, float, Any]:
        return as_data(at(self.data, state)), as_h(at(self.h, state)), at(self.kernel, state)

    def _ends(self, x: Axis, state: State) -> list[float]:
        return list(np.clip([at(self.low, state), at(self.high, state)], x.low, x.high).tolist())

    def extent(self, state: State) -> Any:
        data, h, _ = self._now(state)
        return [data.min() - 3 * h, data.max() + 3 * h]

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        (data, h, kernel), (low, high) = self._now(state), self._ends(x, state)
        if low >= high:
            return []
        wanted = 10 * (high - low) / h
        grid = np.linspace(low, high, int(np.clip(wanted, 400, 4000)))
        if data.size <= FEW or wanted > 4000:  # add each bump's top and corners, or the grid could miss them
            corners = np.array([-1.000001, -0.999999, 0, 0.999999, 1.000001]) * min(kernel.reach, REACH) * h
            grid = np.union1d(grid, (thinned(data)[:, None] + corners).clip(low, high))
        heights = at(self.scale, state) * np.asarray(kde(grid, data, h, kernel=kernel))
        label = curve_label(self.label, self.label_at, grid, heights, self.style)
        return [Path(grid, heights, self.style), *label]

    def summary(self, x: Axis, state: State) -> str:
        (data, h, kernel), scale = self._now(state), at(self.scale, state)
        low, high = at(self.low, state), at(self.high, state)
        share = scale * area(data, h, low=low, high=high, kernel=kernel) if low < high else 0
        tops = np.array([p for p in peaks(data, h, kernel=kernel) if low <= p <= high])
        text = f"{self.label or 'sum'}: N = {data.size}, h = {h:.4g}, area {share:.3f}, peaks {tops.size}"
        return text + (f", top {scale * np.max(kde(tops, data, h, kernel=kernel)):.3g}" if tops.size else "")

    def encode(self, view: View) -> Json:
        if view.x.log or view.y.log:
            raise ValueError("Sum and Bumps need plain axes. On a log axis, use Line with kde.")
        widths = tabulate(lambda state: as_h(at(self.h, state)), self.h)
        narrowest, widest = min(widths["frames"]), max(widths["frames"])

        def small(state: State) -> Json:
            return heap(as_data(at(self.data, state)), view.x, narrowest, widest)

        labels = [s for s in self.shapes(view.x, START) if isinstance(s, Text)] if self.label else []
        return {
            "is": type(self).__name__.lower(),
            "heap": None if dragged(self.data) else tabulate(small, self.data),
            "h": widths,
            "kernel": tabulate(lambda state: kernel_table(at(self.kernel, state)), self.kernel),
            "scale": tabulate(lambda state: float(at(self.scale, state)), self.scale),
            "ends": tabulate(lambda state: self._ends(view.x, state), self.low, self.high),
            "style": vars(self.style),
            "labels": [label.encode(view) for label in labels],
        }


@dataclass(eq=False)
class Bumps(Sum):
    """One bump on each of up to 200 values, each of area 1/N, so that they add up to the `Sum`.

    `scale=N` gives each an area of 1. Name a bump with `Label`.
    """

    _: KW_ONLY
    role: str = "bump"
    width: float = 1.5
    fill: float = 0.12

    def __post_init__(self) -> None:
        if self.label or any(isinstance(end, Varying) or math.isfinite(end) for end in (self.low, self.high)):
            raise ValueError("Bumps are drawn whole and unnamed. Use Sum for a part, and Label for a name.")
        for state in states(controls_of([self.data])):
            if (count := as_data(at(self.data, state)).size) > MOST_BUMPS:
                raise ValueError(
                    f"{count:,} bumps are too many to see. Give {MOST_BUMPS} at most, or use Sum."
                )

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        data, h, kernel = self._now(state)
        across = (
            np.r_[-1.000001, np.linspace(-0.999999, 0.999999, 129), 1.000001] * min(kernel.reach, REACH) * h
        )
        heights = at(self.scale, state) * bump(across, 0, h, kernel) / data.size
        return [Path(dot + across, heights, self.style) for dot in data]

    def summary(self, x: Axis, state: State) -> str:
        bumps = self.shapes(x, state)
        return f"bumps: {len(bumps)}, each of height {np.max(bumps[0].y):.3g}"
