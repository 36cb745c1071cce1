"""The curve, its bumps and its peaks. The script draws the first two itself, from a kernel's table."""

import math
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..estimate import area, bump, kde, peaks
from ..kernels import Kernel, as_kernel, gaussian
from ..numerics.checks import Floats, as_data, as_h, as_weights
from .axes import Axis, View
from .dots import FEW, dragged, thinned
from .heap import MOST_BUMPS, REACH, heap, kernel_table
from .marks import Mark, Points, curve_label
from .shapes import Path, Shape, Style, Text
from .varying import (
    START,
    Follow,
    Json,
    State,
    Varies,
    at,
    checks_what_varies,
    controls_of,
    data_at,
    states,
    tabulate,
)

#: Just inside and just outside a bump's two ends, and its middle, in half-widths.
CORNERS = np.array([-1.000001, -0.999999, 0, 0.999999, 1.000001])


class SumAtStop(NamedTuple):
    """A `Sum` at one setting of its controls."""

    data: Floats
    weights: Floats | None
    h: float
    kernel: Kernel
    scale: float

    def __call__(self, x: ArrayLike) -> Floats:
        return np.asarray(self.scale * kde(x, self.data, self.h, kernel=self.kernel, weights=self.weights))

    @property
    def half_width(self) -> float:
        """Of the part of a bump that can be seen."""
        return min(self.kernel.reach, REACH) * self.h


@checks_what_varies
@dataclass(eq=False)
class Sum(Mark):
    """The KDE of `data`: the average of one bump on each value.

    `weights` share the area unequally, as in `kde`, and `scale` multiplies the height. Only the part from
    `low` to `high` is drawn, so a second `Sum` can shade an interval. `label` is written beside the curve at
    x = `label_at`, or over its starting top.
    """

    data: Varies[ArrayLike]
    h: Varies[float]
    _: KW_ONLY
    kernel: Varies[Kernel] = gaussian
    weights: Varies[ArrayLike | None] = None
    scale: Varies[float] = 1
    low: Varies[float] = -np.inf
    high: Varies[float] = np.inf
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

    def height(self, x: Varies[ArrayLike]) -> Follow[Floats]:
        """The curve's height at x, wherever the controls stand: the place for a `Label` or for `Points`."""
        return Follow(lambda curve, x: curve(x), self._curve(), x)

    def _curve(self) -> Follow[SumAtStop]:
        def checked(
            data: ArrayLike, weights: ArrayLike | None, h: float, kernel: Kernel, scale: float
        ) -> SumAtStop:
            data = as_data(data)
            return SumAtStop(data, as_weights(weights, data), as_h(h), as_kernel(kernel), float(scale))

        return Follow(checked, self.data, self.weights, self.h, self.kernel, self.scale)

    def _ends(self, x: Axis, state: State) -> list[float]:
        return list(np.clip([at(self.low, state), at(self.high, state)], x.low, x.high).tolist())

    def movers(self) -> list[object]:
        return [self.data]  # not h, whose widest would leave the starting curve a sliver

    def extent(self, state: State) -> ArrayLike:
        curve = self._curve().at(state)
        return [curve.data.min() - 3 * curve.h, curve.data.max() + 3 * curve.h]

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        curve, (low, high) = self._curve().at(state), self._ends(x, state)
        if low >= high:
            return []
        wanted = 10 * (high - low) / curve.h
        grid = np.linspace(low, high, int(np.clip(wanted, 400, 4000)))
        if curve.data.size <= FEW or wanted > 4000:  # the grid could miss a bump's top and corners
            corners = thinned(curve.data)[:, None] + CORNERS * curve.half_width
            grid = np.union1d(grid, corners.clip(low, high))
        heights = curve(grid)
        label = curve_label(self.label, self.label_at, grid, heights, self.style)
        return [Path(grid, heights, self.style), *label]

    def summary(self, x: Axis, state: State) -> str:
        curve, low, high = self._curve().at(state), at(self.low, state), at(self.high, state)
        data, weights, h, kernel, scale = curve
        share = scale * area(data, h, low=low, high=high, kernel=kernel, weights=weights) if low < high else 0
        tops = [top for top in peaks(data, h, kernel=kernel, weights=weights) if low <= top <= high]
        text = f"{self.label or 'sum'}: N = {data.size}, h = {h:.4g}, area {share:.3f}, peaks {len(tops)}"
        return text + (f", top {curve(tops).max():.3g}" if tops else "")

    def encode(self, view: View) -> Json:
        if view.x.log or view.y.log:
            raise ValueError("Sum and Bumps need plain axes. On a log axis, use Line with kde.")
        widths = tabulate(lambda state: as_h(at(self.h, state)), self.h)
        kernels = tabulate(lambda state: kernel_table(as_kernel(at(self.kernel, state))), self.kernel)
        scales = tabulate(lambda state: float(at(self.scale, state)), self.scale)
        narrowest, widest = min(widths["frames"]), max(widths["frames"])
        all_in_one_pile = max(max(kernel["heights"]) for kernel in kernels["frames"]) / narrowest

        def small(state: State) -> Json:
            data = data_at(self.data, state)
            weights = as_weights(at(self.weights, state), data)
            if dragged(self.data):  # the script knows the places
                return {
                    "counts": [1] * data.size if weights is None else weights.tolist(),
                    "total": data.size,
                }
            return heap(data, weights, view.x, narrowest, widest)

        labels = [s for s in self.shapes(view.x, START) if isinstance(s, Text)] if self.label else []
        return {
            "is": "bumps" if isinstance(self, Bumps) else "sum",
            "heap": tabulate(small, self.data, self.weights),
            "h": widths,
            "kernel": kernels,
            "scale": scales,
            "ends": tabulate(lambda state: self._ends(view.x, state), self.low, self.high),
            "style": self.style.encode(),
            "labels": [label.encode(view) for label in labels],
            "reach": view.y.reach([0, *np.multiply(scales["frames"], all_in_one_pile)]),
        }


@checks_what_varies
@dataclass(eq=False)
class Bumps(Sum):
    """One bump on each of up to 200 values, each with its share of the area. They add up to the `Sum`.

    `scale=N` gives each an area of 1. Name a bump with `Label`.
    """

    _: KW_ONLY
    low: float = -np.inf
    high: float = np.inf
    role: str = "bump"
    width: float = 1.5
    fill: float = 0.12

    def __post_init__(self) -> None:
        if self.label or math.isfinite(self.low) or math.isfinite(self.high):
            raise ValueError("Bumps are drawn whole and unnamed. Use Sum for a part, and Label for a name.")
        for state in states(controls_of([self.data])):
            if (count := data_at(self.data, state).size) > MOST_BUMPS:
                raise ValueError(
                    f"{count:,} bumps are too many to see. Give {MOST_BUMPS} at most, or use Sum."
                )

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        data, weights, h, kernel, scale = curve = self._curve().at(state)
        across = np.union1d(np.linspace(-0.999999, 0.999999, 129), CORNERS) * curve.half_width
        heights = scale * bump(across, 0, h, kernel) / data.size
        weights = np.ones(data.size) if weights is None else weights
        return [
            Path(dot + across, weight * heights, self.style)
            for dot, weight in zip(data, weights, strict=True)
        ]

    def summary(self, x: Axis, state: State) -> str:
        tops = [np.max(each.y) for each in self.shapes(x, state)]
        which = "each" if min(tops) == max(tops) else "the tallest"
        return f"bumps: {len(tops)}, {which} of height {max(tops):.3g}"


@checks_what_varies
class Peaks(Points):
    """A small triangle over each peak of the Gaussian curve of `data` at `h`."""

    def __init__(
        self,
        data: Varies[ArrayLike],
        h: Varies[float],
        *,
        weights: Varies[ArrayLike | None] = None,
        role: str = "ink",
    ) -> None:
        where = Follow(peaks, data, h, weights=weights)
        super().__init__(where, Follow(kde, where, data, h, weights=weights), role=role, glyph="peak")
