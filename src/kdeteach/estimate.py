"""The kernel density estimate: its heights, its area and its peaks.

Each function checks its input, and then does what the book says. Where that would be slow, or where bounds
fold the curve, it hands the work to `numerics.curve.Curve`, which gets the same numbers by a quicker way.
"""

import math
from typing import Unpack, overload

import numpy as np
from numpy.typing import ArrayLike

from .kernels import Kernel, as_kernel, gaussian
from .numerics.checks import Bounds, Floats, as_h, as_x, check_interval
from .numerics.curve import FEW_AREAS, Curve, Options
from .numerics.sample import as_sample
from .numerics.sums import FEW_HEIGHTS
from .numerics.walk import Walk


@overload
def kde(x: float, data: ArrayLike, h: float, **options: Unpack[Options]) -> float: ...
@overload
def kde(x: ArrayLike, data: ArrayLike, h: float, **options: Unpack[Options]) -> Floats: ...
@np.errstate(over="ignore")  # a distance too large to square has a height of zero all the same
def kde(
    x: ArrayLike,
    data: ArrayLike,
    h: float,
    *,
    kernel: Kernel = gaussian,
    bounds: Bounds = (None, None),
    weights: ArrayLike | None = None,
) -> Floats | float:
    """Heights of the curve at x: an array of x's shape, or a float for one number.

    h is the kernel's standard deviation, in the data's units. The curve is reflected at each bound given,
    and is zero outside them.

    `weights` gives each value its share of the area, as in SciPy. Only their ratios matter: a weight of 2
    counts as two values of weight 1, and a value of weight 0 is left out. But when a rule picks h, weights
    are not counts: see `scott`.

    The heights equal the plain sum to rounding, except for a Gaussian curve of more than 2,000 values,
    which is within 1e-4 of the peak.

    >>> round(kde(0, [0, 10], h=1, weights=[3, 1]), 3)  # three quarters of a bump that is 0.399 tall
    0.299
    """
    x, h, kernel = as_x(x), as_h(h), as_kernel(kernel)
    sample = as_sample(data, weights, bounds)
    if sample.is_bounded or sample.size * x.size > FEW_HEIGHTS:
        heights = Curve(sample, h, kernel).heights(x)
    else:
        u = sample.distances_to(x) / h  # from each value to each x, in h
        bumps = kernel(u) / h  # wider means lower
        heights = sample.average(bumps)  # add and divide by N, or average by weight
    return heights if x.ndim else float(heights)


@np.errstate(over="ignore")
def area(
    data: ArrayLike,
    h: float,
    *,
    low: float = -math.inf,
    high: float = math.inf,
    kernel: Kernel = gaussian,
    bounds: Bounds = (None, None),
    weights: ArrayLike | None = None,
) -> float:
    """The area under the curve from `low` to `high`: the share that the curve puts there.

    `kernel`, `bounds` and `weights` are as for `kde`. The area is exact up to 2,000 values, and within 1e-4
    for more.

    >>> area([0, 100], h=1, high=50, weights=[3, 1])
    0.75
    """
    h, kernel = as_h(h), as_kernel(kernel)
    sample = as_sample(data, weights, bounds)
    check_interval(low, high)
    if sample.is_bounded or sample.size > FEW_AREAS:
        return Curve(sample, h, kernel).area(low, high)
    areas = kernel.area((low - sample.values) / h, (high - sample.values) / h)  # under each bump
    return float(np.average(areas, weights=sample.weights))


def peaks(
    data: ArrayLike,
    h: float,
    *,
    kernel: Kernel = gaussian,
    bounds: Bounds = (None, None),
    weights: ArrayLike | None = None,
) -> Floats:
    """Where the curve has a local maximum, ascending.

    `kernel`, `bounds` and `weights` are as for `kde`. A flat top counts once, at its middle, and a maximum
    on a bound counts. The curve of a compact kernel has corners and steps, so it has many more peaks than
    the Gaussian's.

    >>> peaks([0, 1, 20], h=1).round(3).tolist()
    [0.5, 20.0]
    """
    h, kernel = as_h(h), as_kernel(kernel)
    walk = Walk(Curve(as_sample(data, weights, bounds), h, kernel))
    slopes = walk.slopes()  # each rise and each fall, from left to right
    turns = np.flatnonzero(slopes.rises[:-1] & ~slopes.rises[1:])  # a rise, and then a fall
    return walk.top_between(slopes.ends[turns], slopes.starts[turns + 1])


def bump(x: ArrayLike, centre: float | Floats, h: float, kernel: Kernel = gaussian) -> Floats:
    """Height at x of one bump of area 1."""
    h = as_h(h)
    return kernel((np.asarray(x) - centre) / h) / h


def plain_sum(
    x: ArrayLike, data: ArrayLike, h: float, kernel: Kernel = gaussian, *, weights: ArrayLike | None = None
) -> Floats:
    """The definition, one bump at a time. It takes no short cut, however many values there are."""
    x, sample = as_x(x), as_sample(data, weights)
    heights = np.zeros(x.shape)
    for centre, share in zip(sample.values, sample.shares, strict=True):
        heights = heights + share * bump(x, centre, h, kernel)  # without weights, each share is 1/N
    return heights
