"""Finding the peaks of a curve: walk along it, and note where a rise is followed by a fall."""

from collections.abc import Callable

import numpy as np

from ..kernels import box, epanechnikov, gaussian, triangular
from .checks import Floats
from .fast import Bumps
from .reflection import fold

Curve = Callable[[Floats], Floats]

#: A smooth curve is looked at this many times in each stretch of width h.
LOOKS_PER_H = 16
#: The walk covers this many points at a time, to keep the memory small.
STAGE = 1024


def maxima(curve: Curve, bumps: Bumps, coarse: Bumps, low: float, high: float) -> Floats:
    """The peaks of `curve`, the sum of `bumps` between two bounds. `coarse` says where the data lies."""
    h, kernel, points = bumps.h, bumps.kernel, coarse.points
    # The walk starts and ends with a step from height zero, so that a maximum on a bound counts.
    x, y, open_top, tops = np.array([-np.inf]), np.zeros(1), np.empty(0), []
    for i in range(0, points.size, STAGE):
        start = points[i] if i else -np.inf
        stop = points[i + STAGE] if i + STAGE < points.size else np.inf
        margin = 2 * kernel.reach * h
        near = points[points.searchsorted(start - margin) : points.searchsorted(stop + margin, "right")]
        stops = _stops(curve, bumps, near, low, high)
        stops = stops[(stops >= start) & (stops < stop)]
        x, y = np.append(x[-1], stops), np.append(y[-1], curve(stops))
        if stop == np.inf:
            x, y = np.append(x, np.inf), np.append(y, 0)
        rise = np.diff(y)
        moves = np.flatnonzero(np.abs(rise) > _noise(x, y, _heaviest(x, coarse), bumps))
        # A top runs from the end of a rise to the start of a fall. It may have begun a stage earlier.
        up = np.append(np.ones(open_top.size, bool), rise[moves] > 0)
        ends = np.append(open_top, np.where(rise[moves] > 0, x[moves + 1], x[moves]))
        turns = np.flatnonzero(up[:-1] & ~up[1:])
        open_top = ends[-1:][up[-1:]]
        left, right = ends[turns], ends[turns + 1]
        middles = left + (right - left) / 2
        if kernel is gaussian and middles.size:
            for _ in range(3):
                middles = _vertex(curve, middles, h / 1000, h / LOOKS_PER_H)
        # A top that touches one bound goes on in its mirror, so its middle is that bound.
        on_low, on_high = left == low, right == high
        tops.append(np.where(on_low == on_high, middles, np.where(on_low, low, high)))
    return np.asarray(np.concatenate(tops).clip(low, high))


def _stops(curve: Curve, bumps: Bumps, points: Floats, low: float, high: float) -> Floats:
    """Ascending places so close together that no peak hides between two of them."""
    h, kernel = bumps.h, bumps.kernel
    tiny = 16 * np.spacing(np.abs(points))  # keeps the stops apart around a value as far out as 1e20
    # The Gaussian bends downward only within h of its centre, so no peak lies further from the data.
    reach = np.maximum(h if kernel is gaussian else kernel.reach * h, tiny)
    if kernel not in (box, triangular, epanechnikov):
        return np.unique(np.clip(_grid(points - reach, points + reach, h / LOOKS_PER_H), low, high))
    # Between corners, the other three curves are level, straight or a parabola.
    bounds = [bound for bound in (low, high) if np.isfinite(bound)]
    corners = np.concatenate([points - reach, points + reach, points if kernel is triangular else []])
    corners = np.union1d(fold(corners, low, high), bounds)
    if kernel is triangular:
        return corners
    halves = np.diff(corners) / 2
    middles = corners[:-1] + halves
    if kernel is box:
        # Where one box ends as the next begins, rounding may leave a sliver under both or neither.
        return np.extract(halves > 1e-9 * h + 2 * np.spacing(np.abs(middles)), middles)
    return np.union1d(corners, _vertex(curve, middles, halves, halves))


def _grid(starts: Floats, stops: Floats, step: float) -> Floats:
    """Even steps over each stretch from a start to its stop. Stretches that overlap are joined."""
    apart = starts[1:] > stops[:-1]
    starts, stops = starts[np.append(True, apart)], stops[np.append(apart, True)]
    lengths = stops - starts
    steps = np.ceil(lengths / np.maximum(step, np.spacing(np.abs(starts))) - 0.01).astype(np.intp)
    stretch = np.arange(steps.size).repeat(steps + 1)
    taken = np.arange(stretch.size) - stretch.searchsorted(stretch)
    return np.asarray(starts[stretch] + taken * (lengths / steps)[stretch])


def _vertex(curve: Curve, x: Floats, step: float | Floats, limit: float | Floats) -> Floats:
    """Move each x, by at most `limit`, to the top of the parabola through it and a step to each side."""
    before, at, after = curve(np.column_stack([x - step, x, x + step]).ravel()).reshape(-1, 3).T
    bend = 2 * at - before - after
    shift = step * (after - before) / np.where(bend > 1e-11 * at, 2 * bend, np.inf)
    return x + np.clip(shift, -limit, limit)


def _noise(x: Floats, y: Floats, heaviest: Floats, bumps: Bumps) -> Floats:
    """For each step of the walk, the largest rise or fall that rounding or binning could have made."""
    share = 1e-9 + np.minimum(1e-15 * np.abs(x[1:]), 1e-3 * bumps.h) / bumps.h
    height = np.maximum(y[1:], y[:-1])
    noise = share * (height + bumps.kernel(0) * np.maximum(heaviest[1:], heaviest[:-1]))
    if bumps.binned:
        noise += 1e-4 * height * np.minimum(np.diff(x), bumps.h) / bumps.h
    return np.asarray(noise)


def _heaviest(x: Floats, bumps: Bumps) -> Floats:
    """For each x, the largest weight among the bumps that reach it."""
    if bumps.weights is None:
        return np.ones(x.size)
    reach = 1.001 * bumps.kernel.reach * bumps.h
    first, last = bumps.points.searchsorted(x - reach), bumps.points.searchsorted(x + reach, "right")
    weights = np.append(bumps.weights[first[0] : last[-1]], 0)
    largest = np.maximum.reduceat(weights, np.column_stack([first, last]).ravel() - first[0])[::2]
    return np.where(first < last, largest, 0)
