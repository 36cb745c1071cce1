"""Quicker ways to the plain sum.

Both rest on one fact. Where a bump is a polynomial, many bumps add up to one polynomial, and all that it
needs from the data is the sum of each power: of 1, of the values, of their squares, and so on.
Three kernels are polynomials already. The Gaussian is one, to twelve digits, over any stretch of width h.
"""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..kernels import Kernel, box, epanechnikov, gaussian, triangular
from .binning import CHUNK, runs
from .checks import Floats

#: With this many terms, the polynomial is within 1e-12 of the Gaussian's peak.
TERMS = 13
#: How many cells to each side a Gaussian bump is felt.
SIDE = 8
_NEARBY = np.arange(-SIDE, SIDE + 1)
#: Up to this many pairs of a point and an x, nothing beats working out each height.
FEW_PAIRS = 12_000
#: Each of these kernels is K(0) (1 - a |t| - b t²), where t runs from -1 to 1 across the bump.
POLYNOMIALS = {box: (0, 0), triangular: (1, 0), epanechnikov: (0, 1)}


@dataclass
class Bumps:
    """Bumps of width h on ascending points. A point's weight is the number of values that it stands for."""

    points: Floats
    weights: Floats | None
    h: float
    kernel: Kernel
    binned: bool = False

    def sum(self, x: Floats, terms: int = TERMS) -> Floats:
        """The sum of K((x - point) / h) over the points, at each x of a flat array."""
        h, kernel = self.h, self.kernel
        if self.points.size * x.size <= FEW_PAIRS:
            return _direct_sum(x, self.points, self.weights, h, kernel)
        total = np.zeros(x.size)
        if np.count_nonzero(x[1:] < x[:-1]):
            for i in range(0, x.size, size := max(CHUNK, x.size // 4)):
                order = i + x[i : i + size].argsort()
                total[order] = self.sum(x[order], terms)
            return total
        # Blocks keep the memory small. A compact kernel's points are not binned, so one block of them
        # may reach every x; those blocks grow with x, or the work would be quadratic.
        size = max(CHUNK, x.size // 2) if kernel in POLYNOMIALS else 4096 if kernel is gaussian else 128
        reach = 1.001 * kernel.reach * h
        for block in _blocks(self.points, x, reach, size):
            points, running = self.points[block], None
            weights = None if self.weights is None else self.weights[block]
            for near in _blocks(x, points, reach, 2048):
                if kernel is gaussian and points.size > 8:
                    total[near] += _gaussian_sum(x[near], points, weights, h, terms)
                elif kernel in POLYNOMIALS:
                    running = running or _layers(points, weights, h, kernel)
                    total[near] += sum(layer.at(x[near]) for layer in running)
                else:
                    total[near] += _direct_sum(x[near], points, weights, h, kernel)
        return np.maximum(total, 0.0, out=total)


def _blocks(values: Floats, others: Floats, reach: float, size: int) -> list[slice]:
    """Slices, of at most this size, that cover the values within reach of the others' range."""
    first = int(values.searchsorted(others.item(0) - reach))
    last = int(values.searchsorted(others.item(-1) + reach, "right"))
    return [slice(i, min(i + size, last)) for i in range(first, last, size)]


def _direct_sum(x: Floats, points: Floats, weights: Floats | None, h: float, kernel: Kernel) -> Floats:
    with np.errstate(over="ignore"):  # a distance too large to square has a height of zero all the same
        heights = kernel.height((x - points[:, None]) / h)
    return (np.ones(points.size) if weights is None else weights) @ heights


def nodes(terms: int) -> Floats:
    """Chebyshev's points in a cell from -1/2 to 1/2. A polynomial through them fits evenly all over it."""
    return np.cos((np.arange(terms) + 0.5) * np.pi / terms) / 2


@cache
def _gaussian_table(terms: int) -> Floats:
    """What the i-th power of a point's offset adds to the j-th coefficient, for each nearby cell."""
    offsets = nodes(terms)
    heights = gaussian(_NEARBY[:, None, None] + offsets - offsets[:, None])
    powers = np.vander(offsets, increasing=True)
    fit = np.linalg.solve(powers, np.linalg.solve(powers, heights).mT)
    return np.asarray(fit.reshape(-1, terms), dtype=float)


def powers_of(offsets: Floats, terms: int) -> Floats:
    """Rows of 1, the offsets, their squares, and so on."""
    powers = np.empty((terms, offsets.size))
    powers[0], previous = 1, powers[0]
    for row in powers[1:]:
        previous = np.multiply(previous, offsets, row)
    return powers


def _gaussian_sum(x: Floats, points: Floats, weights: Floats | None, h: float, terms: int) -> Floats:
    # 1. Give each point, and then each x, a cell of width h and an offset from that cell's centre.
    n, u = points.size, _in_units_of_h(np.concatenate([points, x]), points, h)
    centres = np.rint(u)
    powers = powers_of(u - centres, terms)
    sources, targets = runs(centres[:n])[:-1], runs(centres[n:])
    # 2. Add up the powers of the points in each cell. Spare rows of zeros serve the cells past both ends.
    sums = np.zeros((int(centres[n - 1]) + 4 * SIDE, terms))
    weighted = powers[:, :n] if weights is None else powers[:, :n] * weights
    sums[centres[sources].astype(np.intp)] = np.add.reduceat(weighted, sources, axis=1).T
    # 3. Turn the sums of the nearby cells into one polynomial for each cell that holds an x.
    nearby = centres[n:][targets[:-1], None].astype(np.intp) + _NEARBY
    coefficients, table = np.empty((len(nearby), terms)), _gaussian_table(terms)
    for i in range(0, len(nearby), 80):  # a larger product would wait for threads, for up to 10 ms
        np.dot(sums.take(nearby[i : i + 80], axis=0).reshape(-1, len(table)), table, coefficients[i : i + 80])
    # 4. Evaluate each x in its cell's polynomial.
    for_each_x = coefficients.T.repeat(targets[1:] - targets[:-1], axis=1)
    return np.asarray(np.einsum("kx,kx->x", for_each_x, powers[:, n:]))


def _in_units_of_h(values: Floats, points: Floats, h: float) -> Floats:
    """Measure from the first point. Gaps that no bump crosses are shortened, so outliers cost nothing."""
    if points.item(-1) - points.item(0) < 512 * h:
        return (values - points.item(0)) / h
    margin = SIDE + 2
    wide = np.diff(points) > 2 * margin * h
    firsts, lasts = points[np.append(True, wide)], points[np.append(wide, True)]
    lengths = np.ceil((lasts - firsts) / h) + 2 * margin
    group = np.searchsorted(lasts + margin * h, values).clip(max=lasts.size - 1)
    within = np.clip(values - firsts[group], -margin * h, (lengths[group] - margin) * h) / h
    return np.asarray((np.cumsum(lengths) - lengths)[group] + within)


def _layers(points: Floats, weights: Floats | None, h: float, kernel: Kernel) -> list["_RunningSums"]:
    """Running sums for points of like weight. Behind a heavy point, a light one is lost in rounding."""
    if weights is None:
        return [_RunningSums(points, np.ones(points.size), h, kernel)]
    layers = []
    while points.size:
        heavy = weights >= weights.max() / 1000
        layers.append(_RunningSums(points[heavy], weights[heavy], h, kernel))
        points, weights = points[~heavy], weights[~heavy]
    return layers


class _RunningSums:
    """A compact kernel's sum, exactly. The sum of a power over any run of points is one subtraction."""

    def __init__(self, points: Floats, weights: Floats, h: float, kernel: Kernel):
        self.points, self.h, self.kernel = points, h, kernel
        # Offsets within cells keep the running sums small, and so precise. A cell is at least as wide as
        # a bump, and its width is a power of two, by which floats divide without rounding.
        self.width = 2.0 ** math.ceil(math.log2(2 * kernel.reach * h))
        weights = np.append(0, weights)
        self.weight = np.cumsum(weights)
        if kernel is not box:
            self.cells = np.floor(points / self.width)
            offsets = np.append(0, points / self.width - self.cells)
            self.running = np.cumsum([weights * offsets, weights * offsets**2], axis=1)

    def at(self, x: Floats) -> Floats:
        reach = self.kernel.reach
        first, last = self._beyond(x, reach), self._beyond(x, math.nextafter(-reach, -math.inf))
        if self.kernel is box:
            return (self.weight[last] - self.weight[first]) * box(0)
        # Cut the points in reach at x and at the edge of a cell. That leaves three runs.
        edge = self.cells.searchsorted(np.rint(x / self.width))
        cuts = np.sort(np.clip([first, self.points.searchsorted(x), edge, last], first, last), axis=0)
        count = np.diff(self.weight[cuts], axis=0)
        offsets, squares = np.diff(self.running.take(cuts, axis=1), axis=1)
        place = (x / self.width - self.cells.take(cuts[:-1], mode="clip")) * (count > 0)
        scale = self.width / (reach * self.h)
        distances = np.abs(count * place - offsets) * scale
        squared = (count * place**2 - 2 * place * offsets + squares) * scale**2
        a, b = POLYNOMIALS[self.kernel]
        return np.asarray(self.kernel(0) * (count - a * distances - b * squared).sum(axis=0))

    def _beyond(self, x: Floats, u: float) -> NDArray[np.intp]:
        """How many points have (x - point) / h > u, with the very rounding that the plain sum has."""
        guess, slack = x - u * self.h, 1e-15 * (np.abs(x) + abs(u) * self.h)
        low, high = self.points.searchsorted([guess - slack, guess + slack])
        while (doubt := low < high).any():
            middle = (low + high) // 2
            beyond = doubt & ((x - self.points.take(middle, mode="clip")) / self.h > u)
            low, high = np.where(beyond, middle + 1, low), np.where(beyond, high, middle)
        return np.asarray(low)
