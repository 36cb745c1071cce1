"""The data on the x axis, which the reader may be allowed to drag."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.checks import Floats, as_data
from .axes import Axis, View, round_step
from .marks import Mark
from .shapes import Glyphs, Shape, Style, Text
from .varying import START, Json, State, Varies, Varying, checks_what_varies, controls_of, data_at

FEW = 50  # up to this many values are drawn as dots, and can be dragged
MOST_TICKS = 1000
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def thinned(data: Floats) -> Floats:
    """At most MOST_TICKS values, evenly spaced in rank, the smallest and the largest among them."""
    return np.sort(data)[np.linspace(0, data.size - 1, min(data.size, MOST_TICKS)).round().astype(np.intp)]


@checks_what_varies
class Dots(Mark, Varying[Floats]):
    """The data on the x axis: dots, or a rug of ticks if there are more than 50.

    With `draggable=True` the reader can move each dot; pass the same `Dots` to `Bumps`, `Sum` and
    `Histogram`, and they follow. `names=True` writes x₁, x₂ and so on over the dots.
    """

    def __init__(
        self, data: Varies[ArrayLike], *, draggable: bool = False, names: bool = False, role: str = "curve"
    ) -> None:
        self.data: Varies[ArrayLike] = data if isinstance(data, Varying) else as_data(data).copy()
        self.draggable, self.names, self.style = draggable, names, Style(role)
        self.controls = controls_of([data])
        if draggable and (isinstance(data, Varying) or self.at(START).size > FEW):
            raise ValueError(f"Only a fixed list of up to {FEW} dots can be dragged. Drop draggable=True.")

    def at(self, state: State) -> Floats:
        return data_at(self.data, state)

    def extent(self, state: State) -> ArrayLike:
        return self.at(state)

    def heights(self, x: Axis, state: State) -> ArrayLike:
        return [0]

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        data = self.at(state)
        if data.size <= FEW:
            named = enumerate(data, start=1) if self.names else []
            labels = [Text(dot, 0, self.style, f"x{i}".translate(SUBSCRIPTS), (0, 22)) for i, dot in named]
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


def dragged(data: object) -> bool:
    return isinstance(data, Dots) and data.draggable
