"""The sum of polynomial bumps, exactly. The sum of a power over any run of points is one subtraction."""

import math

import numpy as np
from numpy.typing import NDArray

from .binning import Centres
from .checks import Floats
from .kernel import Kernel, Polynomial

#: The weights within one layer differ by at most this factor, which costs three of the sixteen digits.
LAYER_RATIO = 1000
#: Rounding moves a difference by less than this share of the numbers in it.
ROUNDING = 1e-15


def layers(points: Centres) -> list[Centres]:
    """Groups of like weight. In one running sum, a light point after a heavy one would be rounded away."""
    found = []
    while points.weights is not None:
        light = points.weights < points.weights.max() / LAYER_RATIO
        if not light.any():
            break
        found.append(points[np.flatnonzero(~light)])
        points = points[np.flatnonzero(light)]
    return [*found, points]


class RunningSums:
    """For each point, the sums over those before it of weight, weight × offset and weight × offset²."""

    def __init__(self, points: Centres, h: float, kernel: Kernel, shape: Polynomial):
        self.places, self.h, self.kernel, self.shape = points.places, h, kernel, shape
        self.running_weight = None if points.weights is None else np.append(0, points.weights).cumsum()
        if shape.is_level:
            return
        # Offsets within cells keep the running sums small, and so precise. A cell is at least as wide as
        # a bump, and its width is a power of two, by which floats divide without rounding.
        self.width = 2.0 ** math.ceil(math.log2(2 * kernel.reach * h))
        in_cells = self.places / self.width
        self.cells = np.floor(in_cells)
        offsets = in_cells - self.cells
        weighted = offsets if points.weights is None else offsets * points.weights
        self.running_powers = np.zeros((2, offsets.size + 1))
        np.cumsum([weighted, weighted * offsets], axis=1, out=self.running_powers[:, 1:])

    def at(self, x: Floats) -> Floats:
        """The sum of the bumps at each x."""
        reach, top = self.kernel.reach, self.kernel(0)
        first = self._count_beyond(x, reach)
        last = self._count_beyond(x, math.nextafter(-reach, -math.inf))  # a point at -reach is in reach
        if self.shape.is_level:
            return top * self._weight_between(first, last)
        # Cut the points in reach at x, and at the edge of a cell. That leaves three runs, and the points
        # of each run lie in one cell and on one side of x.
        edge = self.cells.searchsorted(np.rint(x / self.width))
        cuts = np.sort(np.clip([first, self.places.searchsorted(x), edge, last], first, last), axis=0)
        weight = self._weight_between(cuts[:-1], cuts[1:])
        offsets, squares = np.diff(self.running_powers.take(cuts, axis=1), axis=1)
        # x's own offset from each run's cell. An empty run has no cell.
        own = np.where(weight > 0, x / self.width - self.cells.take(cuts[:-1], mode="clip"), 0)
        # The sums of weight × |t| and of weight × t², where t = (own - offset) × scale.
        scale = self.width / (reach * self.h)
        distances = np.abs(weight * own - offsets) * scale
        squared = (weight * own**2 - 2 * own * offsets + squares) * scale**2
        return np.asarray(
            top * (weight - self.shape.slope * distances - self.shape.bend * squared).sum(axis=0)
        )

    def _weight_between(self, first: NDArray[np.intp], last: NDArray[np.intp]) -> Floats:
        if self.running_weight is None:
            return (last - first).astype(float)
        return np.asarray(self.running_weight[last] - self.running_weight[first])

    def _count_beyond(self, x: Floats, u: float) -> NDArray[np.intp]:
        """How many points have (x - place) / h > u, with the very rounding that the plain sum has."""
        guess, slack = x - u * self.h, ROUNDING * (np.abs(x) + abs(u) * self.h)
        low, high = self.places.searchsorted([guess - slack, guess + slack])
        while (doubt := low < high).any():  # bisect among the points that are too close to call
            middle = (low + high) // 2
            beyond = doubt & ((x - self.places.take(middle, mode="clip")) / self.h > u)
            low, high = np.where(beyond, middle + 1, low), np.where(beyond, high, middle)
        return np.asarray(low)
