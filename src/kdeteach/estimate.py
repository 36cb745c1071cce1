"""The kernel density estimate: its heights, its area and its peaks."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Bounds, Floats, as_bounds, as_data, as_floats, as_h
from .kernels import Kernel, gaussian


def bump(x: ArrayLike, centre: float | Floats, h: float, kernel: Kernel = gaussian) -> Floats:
    """Height at x of one bump of area 1."""
    return kernel((np.asarray(x) - centre) / h) / h


def plain_sum(x: ArrayLike, data: ArrayLike, h: float, kernel: Kernel = gaussian) -> Floats:
    """The definition: put a bump on each value, add them, and divide by N."""
    data, h = as_data(data), as_h(h)
    return np.asarray(sum(bump(x, centre, h, kernel) for centre in data)) / data.size


def _mirrored(data: Floats, low: float, high: float, reach: float) -> Floats:
    if math.isinf(high - low):
        return np.concatenate([data, *(2 * end - data for end in (low, high) if math.isfinite(end))])
    period = 2 * (high - low)
    turns = math.ceil(reach / period) + 1
    return np.add.outer(np.arange(-turns, turns + 1) * period, [data, 2 * low - data]).ravel()


def kde(
    x: ArrayLike, data: ArrayLike, h: float, *, kernel: Kernel = gaussian, bounds: Bounds = (None, None)
) -> Any:
    """Heights of the curve at x."""
    x, data, h = as_floats(x, "x"), as_data(data), as_h(h)
    low, high = as_bounds(bounds, data)
    centres = _mirrored(data, low, high, kernel.reach * h)
    y = np.array([bump(at, centres, h, kernel).sum() for at in x.ravel()]).reshape(x.shape) / data.size
    y = y * ((x >= low) & (x <= high))
    return y if x.ndim else float(y)


def area(
    data: ArrayLike,
    h: float,
    *,
    low: float = -math.inf,
    high: float = math.inf,
    kernel: Kernel = gaussian,
    bounds: Bounds = (None, None),
) -> float:
    """The area under the curve from low to high."""
    data, h = as_data(data), as_h(h)
    ends = as_bounds(bounds, data)
    centres = _mirrored(data, *ends, kernel.reach * h)
    low, high = np.clip([low, high], *ends)
    return float(np.sum(kernel.cdf((high - centres) / h) - kernel.cdf((low - centres) / h)) / data.size)


def peaks(data: ArrayLike, h: float, *, kernel: Kernel = gaussian, bounds: Bounds = (None, None)) -> Floats:
    """Where the curve has a local maximum, ascending."""
    data, h = as_data(data), as_h(h)
    low, high = as_bounds(bounds, data)
    x = np.linspace(max(low, data.min() - 3 * h), min(high, data.max() + 3 * h), 1024)
    y = kde(x, data, h, kernel=kernel, bounds=bounds)
    rise = np.diff(y, prepend=0, append=0)
    moves = np.flatnonzero(np.abs(rise) > 1e-12 * y.max())
    top = (rise[moves[:-1]] > 0) & (rise[moves[1:]] < 0)
    return np.asarray((x[moves[:-1][top]] + x[moves[1:][top] - 1]) / 2)
