"""The kernel density estimate: its heights, its area and its peaks."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .kernels import Kernel, as_kernel, box, gaussian
from .numerics.binning import condense
from .numerics.checks import Bounds, Floats, as_bounds, as_data, as_h, as_weights, as_x, weighed
from .numerics.fast import TERMS, Bumps
from .numerics.maxima import maxima
from .numerics.reflection import is_flat, mirrors, reflected_sum

#: Up to this many values, nothing is binned.
EXACT_UP_TO = 2_000
#: Bins this fine move a Gaussian curve by at most (1/40)² / 8, or 8e-5, of its peak.
BINS_PER_H = 40


def bump(x: ArrayLike, centre: float | Floats, h: float, kernel: Kernel = gaussian) -> Floats:
    """Height at x of one bump of area 1."""
    h = as_h(h)
    return kernel(np.subtract(x, centre) / h) / h


def plain_sum(
    x: ArrayLike, data: ArrayLike, h: float, kernel: Kernel = gaussian, *, weights: ArrayLike | None = None
) -> Floats:
    """The definition: put a bump on each value, add the bumps, and divide by N."""
    x, data = as_x(x), as_data(data)
    weights = as_weights(weights, data)
    pairs = zip(data, np.ones(data.size) if weights is None else weights, strict=True)
    return (
        sum((weight * bump(x, centre, h, kernel) for centre, weight in pairs), np.zeros(x.shape)) / data.size
    )


def _bumps(
    data: Floats, weights: Floats | None, ends: list[float], h: float, kernel: Kernel, bins_per_h: int | None
) -> Bumps:
    if bins_per_h and data.size > EXACT_UP_TO:
        return Bumps(*condense(data, weights, ends[0], ends[1], h / bins_per_h), h, kernel, binned=True)
    if weights is not None:
        order = data.argsort()
        return Bumps(data[order], weights[order], h, kernel)
    return Bumps(np.sort(data), None, h, kernel)


def kde(
    x: ArrayLike,
    data: ArrayLike,
    h: float,
    *,
    kernel: Kernel = gaussian,
    bounds: Bounds = (None, None),
    weights: ArrayLike | None = None,
) -> Any:
    """Heights of the curve at x: an array of x's shape, or a float for one number.

    h is the kernel's standard deviation, in the data's units. The curve is reflected at each bound given,
    and is zero outside them. It equals the plain sum to rounding, except for a Gaussian curve of more
    than 2,000 values, which is within 1e-4 of the peak.
    """
    x, (data, weights, *ends), h, kernel = as_x(x), weighed(data, weights), as_h(h), as_kernel(kernel)
    low, high = as_bounds(bounds, data)
    bumps = _bumps(data, weights, ends, h, kernel, BINS_PER_H if kernel is gaussian else None)
    # Twelve digits would be wasted on binned data. Seven terms give five.
    heights = reflected_sum(x.ravel(), bumps, data.size, low, high, 7 if bumps.binned else TERMS)
    heights /= data.size * h
    return heights.reshape(x.shape) if x.ndim else float(heights[0])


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

    It is exact up to 2,000 values, and within 1e-4 for more.
    """
    (data, weights, *ends), h, kernel = weighed(data, weights), as_h(h), as_kernel(kernel)
    limits = as_bounds(bounds, data)
    if not low <= high:
        raise ValueError(f"No area runs from low={low:g} to high={high:g}. Give two numbers, low first.")
    low, high = (min(max(end, limits[0]), limits[1]) for end in (low, high))
    if is_flat(h, kernel, *limits):
        return (high - low) / (limits[1] - limits[0])
    # The box's area has corners, which need finer bins.
    bumps = _bumps(data, weights, ends, h, kernel, 100 * BINS_PER_H if kernel is box else BINS_PER_H)
    points = bumps.points
    shares = np.ones(points.size) if bumps.weights is None else bumps.weights
    reach = kernel.reach * h

    def below(x: float) -> float:
        first, last = points.searchsorted(x - reach), points.searchsorted(x + reach, "right")
        partly = np.sum(kernel.cdf((x - points[first:last]) / h) * shares[first:last])
        return float(shares[:first].sum(dtype=float) + partly)

    images = zip(*mirrors(*limits, reach), strict=True)
    total = sum(abs(below(shift + sign * high) - below(shift + sign * low)) for sign, shift in images)
    return min(total / data.size, 1.0)


def peaks(
    data: ArrayLike,
    h: float,
    *,
    kernel: Kernel = gaussian,
    bounds: Bounds = (None, None),
    weights: ArrayLike | None = None,
) -> Floats:
    """Where the curve has a local maximum, ascending.

    A flat top counts once, at its middle, and a maximum on a bound counts. The curve of a compact kernel
    has corners and steps, so it has many more peaks than the Gaussian's.
    """
    (data, weights, *ends), h, kernel = weighed(data, weights), as_h(h), as_kernel(kernel)
    low, high = as_bounds(bounds, data)
    if is_flat(h, kernel, low, high):
        return np.array([(low + high) / 2])
    coarse = _bumps(data, weights, ends, h, kernel, BINS_PER_H)
    bumps = (
        coarse if kernel is gaussian or not coarse.binned else _bumps(data, weights, ends, h, kernel, None)
    )
    return maxima(lambda x: reflected_sum(x, bumps, data.size, low, high), bumps, coarse, low, high)
