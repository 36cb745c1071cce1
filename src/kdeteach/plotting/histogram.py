"""The histogram mark. NumPy counts, unless the dots can be dragged: then the script does."""

import math
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..numerics.checks import Floats
from .axes import Axis, View
from .dots import dragged
from .marks import Mark
from .shapes import Rects, Shape, Style, Text
from .varying import START, Json, State, Varies, at, checks_what_varies, data_at, tabulate

MOST_BARS = 2000


@checks_what_varies
@dataclass(eq=False)
class Histogram(Mark):
    """Bars of the given `width` with an edge at `start`, or else `bins` as `numpy.histogram` takes it.

    Heights are densities, times `scale`; with `density=False` they are counts. `counts=True` writes each
    count over its bar. A value on an edge counts to the right, as in NumPy.
    """

    data: Varies[ArrayLike]
    width: Varies[float] | None = None
    _: KW_ONLY
    start: Varies[float] = 0
    bins: Varies[int | str | ArrayLike] = "auto"
    density: Varies[bool] = True
    scale: float = 1
    counts: bool = False
    role: str = "bars"
    fill: float = 0.2

    @property
    def style(self) -> Style:
        return Style(self.role, 1, self.fill, opacity=0.6)

    def movers(self) -> list[object]:
        return [self.data]

    def extent(self, state: State) -> ArrayLike:
        data, width = data_at(self.data, state), at(self.width, state) or 0
        return [data.min() - width, data.max() + width]

    def _edges(self, x: Axis, state: State) -> Floats:
        width, start = at(self.width, state), at(self.start, state)
        if width is None:
            if dragged(self.data):
                raise ValueError("Automatic bins cannot follow dragged dots. Give the Histogram a width.")
            return np.histogram_bin_edges(data_at(self.data, state), at(self.bins, state))
        if not (x.high - x.low) / MOST_BARS <= width < math.inf:
            raise ValueError(f"A bin width of {width:g} is too small to draw on this axis. Give a wider one.")
        first, last = math.floor((x.low - start) / width), math.floor((x.high - start) / width) + 1
        # In decimals, so that the third edge of width 0.1 is the 0.3 that a reader would type.
        return np.array(
            [float(Decimal(str(start)) + k * Decimal(str(width))) for k in range(first, last + 1)]
        )

    def _height_of_one(self, edges: Floats, state: State) -> Floats:
        """The height that one value adds to each bar."""
        if not at(self.density, state):
            return np.full(edges.size - 1, float(self.scale))
        return self.scale / (np.diff(edges) * np.size(at(self.data, state)))

    def _bars(self, x: Axis, state: State) -> tuple[Floats, NDArray[np.int64], Floats]:
        edges = self._edges(x, state)
        counts = np.histogram(data_at(self.data, state), edges)[0]
        heights = counts * self._height_of_one(edges, state)
        return np.column_stack([edges[:-1], edges[1:]])[counts > 0], counts[counts > 0], heights[counts > 0]

    def shapes(self, x: Axis, state: State) -> list[Shape]:
        sides, counts, heights = self._bars(x, state)
        bars = zip(sides.mean(axis=1), heights, counts, strict=True) if self.counts else []
        labels = [Text(middle, height, self.style, str(count)) for middle, height, count in bars]
        return [Rects(sides, np.column_stack([0 * heights, heights]), self.style), *labels]

    def summary(self, x: Axis, state: State) -> str:
        counts = self._bars(x, state)[1]
        return f"histogram: {counts.size} bars, the fullest holds {counts.max(initial=0)}"

    def encode(self, view: View) -> Json:
        if not dragged(self.data):
            return super().encode(view)

        def bins(state: State) -> Json:
            edges = self._edges(view.x, state)
            return {"edges": edges.tolist(), "one": float(self._height_of_one(edges, state)[0])}

        table = tabulate(bins, *self.inputs())
        count = np.size(at(self.data, START))
        all_in_one_bar = [count * frame["one"] for frame in table["frames"]]
        return {
            "is": "histogram",
            "bins": table,
            "counts": bool(self.counts),
            "style": self.style.encode(),
            "reach": view.y.reach([0, *all_in_one_bar]),
        }
