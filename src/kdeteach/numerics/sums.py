"""The sum of many bumps at many x. The work is cut into blocks, and each goes the way that suits the kernel.

Both quick ways rest on one fact. Where a bump is a polynomial, many bumps add up to one polynomial, and all
that it needs from the data is the sum of each power: of 1, of the values, of their squares, and so on.
"""

from collections.abc import Callable

import numpy as np

from .binning import CHUNK, Centres
from .checks import Floats
from .kernel import Kernel
from .running_sums import RunningSums, layers
from .series import series_sum

#: Up to this many pairs of a value and an x, nothing beats working out each height.
FEW_HEIGHTS = 12_000
#: Nor does the series pay for a block of this many points or fewer.
FEW_POINTS = 8
#: The sizes of blocks, which keep the memory small: of x, and of points for two of the ways.
X_BLOCK, SERIES_BLOCK, DIRECT_BLOCK = 2048, 4096, 128


def sum_of_bumps(x: Floats, points: Centres, h: float, kernel: Kernel, terms: int) -> Floats:
    """The sum of weight × K((x - place) / h) over the points, at each x of a flat array."""
    if points.places.size * x.size <= FEW_HEIGHTS:
        return _direct_sum(x, points, h, kernel)
    if np.count_nonzero(x[1:] < x[:-1]) == 0:
        return _in_blocks(x, points, h, kernel, terms)
    total = np.empty(x.size)
    size = max(CHUNK, x.size // 4)  # to sort x all at once would take more memory
    for i in range(0, x.size, size):
        order = i + x[i : i + size].argsort()
        total[order] = _in_blocks(x[order], points, h, kernel, terms)
    return total


def _in_blocks(x: Floats, points: Centres, h: float, kernel: Kernel, terms: int) -> Floats:
    """The sum at ascending x. Each block of points is added to the x within its reach."""
    if kernel.polynomial:
        # These points are not binned, so one block may reach every x. It must grow with x,
        # or the work would be quadratic.
        size = max(CHUNK, x.size // 2)
    elif kernel.smooth:
        size = SERIES_BLOCK
    else:
        size = DIRECT_BLOCK
    reach = 1.001 * kernel.reach * h  # a little more, so that rounding drops no x on the very edge
    total = np.zeros(x.size)
    for block in _within_reach(points.places, x, reach, size):
        some = points[block]
        if reached := _within_reach(x, some.places, reach, X_BLOCK):
            sum_at = _quickest_way(some, h, kernel, terms)
            for near in reached:
                total[near] += sum_at(x[near])
    return np.maximum(total, 0.0, out=total)


def _quickest_way(points: Centres, h: float, kernel: Kernel, terms: int) -> Callable[[Floats], Floats]:
    if kernel.polynomial:
        running = [RunningSums(layer, h, kernel, kernel.polynomial) for layer in layers(points)]
        return lambda x: np.asarray(sum(layer.at(x) for layer in running))
    if kernel.smooth and points.places.size > FEW_POINTS:
        return lambda x: series_sum(x, points, h, kernel, terms)
    return lambda x: _direct_sum(x, points, h, kernel)


def _within_reach(values: Floats, others: Floats, reach: float, size: int) -> list[slice]:
    """Slices, of at most this size, that cover the values within reach of the others' range."""
    first = int(values.searchsorted(others.item(0) - reach))
    last = int(values.searchsorted(others.item(-1) + reach, "right"))
    return [slice(i, min(i + size, last)) for i in range(first, last, size)]


def _direct_sum(x: Floats, points: Centres, h: float, kernel: Kernel) -> Floats:
    with np.errstate(over="ignore"):  # a distance too large to square has a height of zero all the same
        heights = kernel.height((x - points.places[:, None]) / h)
    return np.asarray(points.weights_or_ones() @ heights)
