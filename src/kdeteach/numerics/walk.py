"""A walk along a curve, which notes where it rises and where it falls. The peaks lie in between."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .binning import in_order, runs
from .checks import Floats
from .curve import Curve
from .kernel import Polynomial
from .reflection import fold

#: A curve whose corners are not known is looked at this many times in each stretch of width h.
LOOKS_PER_H = 16
#: The walk covers this many points at a time, to keep the memory small.
STAGE = 1024
#: A rise or a fall under this share of the height may be due to rounding.
ROUNDING = 1e-9
#: The series leaves out the tail of a smooth bump, which is lower than this share of its top.
TAIL = 1e-12
#: Binning may tilt the curve by this share of its height in each h.
BINNING = 1e-4
#: A float x is off by at most this share of itself. Far out that adds to the rounding, up to the cap.
FLOAT_ERROR, FLOAT_ERROR_CAP = 1e-15, 1e-3
#: A stretch that bends by less than this share of its height has no top of its own.
STRAIGHT = 1e-11
#: The top of a smooth curve is found by fitting a parabola this many times, through points this many h apart.
FITS, FIT_STEP = 3, 1e-3


@dataclass
class Slopes:
    """Stretches of x, from left to right, on which a curve rises or else falls. Between them it is level."""

    starts: Floats
    ends: Floats
    rises: NDArray[np.bool]


class Walk:
    """Looks at a curve in places so close together that no peak hides between two of them."""

    def __init__(self, curve: Curve):
        self.curve, self.h, self.kernel = curve, curve.h, curve.kernel
        self.low, self.high = curve.sample.low, curve.sample.high
        # A few points are enough to say where to look. Only a smooth curve can be added up from them too.
        self.guide = curve.few_points()
        self.points = in_order(curve.sample) if self.guide.binned and not self.kernel.smooth else self.guide

    def slopes(self) -> Slopes:
        """Each rise and fall that is more than noise.

        The walk starts and ends at infinity, at height zero, so that a maximum on a bound counts.
        """
        if self.curve.is_level:
            return Slopes(
                np.array([-np.inf, self.high]), np.array([self.low, np.inf]), np.array([True, False])
            )
        starts, ends, rises = [], [], []
        for x, y in self._stages():
            change = np.diff(y)
            steps = np.flatnonzero(np.abs(change) > self._noise(x, y))
            up = change[steps] > 0
            edges = runs(up)  # steps in one direction make one slope
            firsts, lasts = edges[:-1], edges[1:] - 1
            starts.append(x[steps[firsts]])
            ends.append(x[steps[lasts] + 1])
            rises.append(up[firsts])
        return Slopes(np.concatenate(starts), np.concatenate(ends), np.concatenate(rises))

    def top_between(self, left: Floats, right: Floats) -> Floats:
        """The place of each peak, from where its rise ends and where its fall starts."""
        tops = left + (right - left) / 2
        if self.kernel.smooth and not self.curve.is_level:
            for i in range(0, tops.size, STAGE):
                some = slice(i, i + STAGE)
                for _ in range(FITS):
                    tops[some] = self._vertex(tops[some], FIT_STEP * self.h, limit=self.h / LOOKS_PER_H)
        # A top that touches one bound goes on in its mirror, so its middle is that bound.
        on_low, on_high = left == self.low, right == self.high
        tops[on_low & ~on_high] = self.low
        tops[on_high & ~on_low] = self.high
        return tops.clip(self.low, self.high)

    def _heights(self, x: Floats) -> Floats:
        """The curve, but for a constant factor."""
        return self.curve.sum(x, self.points)

    def _stages(self) -> Iterator[tuple[Floats, Floats]]:
        """The stops of each stage and the heights there. Each starts at the last stop of the one before."""
        places, margin = self.guide.places, 2 * self.curve.reach
        borders = [-np.inf, *places[STAGE::STAGE], np.inf]
        x, y = np.array([-np.inf]), np.zeros(1)
        for start, end in zip(borders[:-1], borders[1:], strict=True):
            near = places[places.searchsorted(start - margin) : places.searchsorted(end + margin, "right")]
            stops = self._stops(near)
            stops = stops[(stops >= start) & (stops < end)]
            x, y = np.append(x[-1], stops), np.append(y[-1], self._heights(stops))
            if end == np.inf:
                x, y = np.append(x, np.inf), np.append(y, 0)
            yield x, y

    def _stops(self, places: Floats) -> Floats:
        """Where to look at the curve around these places, ascending."""
        # A smooth bump bends downward only within h of its centre, so no peak lies further from the data.
        around = self.h if self.kernel.smooth else self.curve.reach
        # A few floats at least, to keep the stops apart around a value as far out as 1e20.
        reach = np.maximum(around, 16 * np.spacing(np.abs(places)))
        if self.kernel.polynomial:
            return self._at_corners(places, reach, self.kernel.polynomial)
        grid = _grid(places - reach, places + reach, self.h / LOOKS_PER_H)
        return np.unique(np.clip(grid, self.low, self.high))

    def _at_corners(self, places: Floats, reach: Floats, shape: Polynomial) -> Floats:
        """Between its corners, a sum of polynomial bumps is level, straight or a parabola."""
        tips = places if shape.slope else np.empty(0)
        corners = fold(np.concatenate([places - reach, places + reach, tips]), self.low, self.high)
        corners = np.union1d(corners, [bound for bound in (self.low, self.high) if np.isfinite(bound)])
        halves = np.diff(corners) / 2
        middles = corners[:-1] + halves
        if shape.is_level:
            # Where one box ends as the next begins, rounding may leave a sliver under both or neither.
            sliver = ROUNDING * self.h + 2 * np.spacing(np.abs(middles))
            return np.extract(halves > sliver, middles)
        if shape.bend:
            return np.union1d(corners, self._vertex(middles, halves, limit=halves))
        return corners

    def _vertex(self, x: Floats, step: float | Floats, limit: float | Floats) -> Floats:
        """Move each x, by at most `limit`, to the top of the parabola through it and a step to each side."""
        threes = np.column_stack([x - step, x, x + step])
        before, at, after = self._heights(threes.ravel()).reshape(-1, 3).T
        bend = 2 * at - before - after
        shift = step * ((after - before) / np.where(bend > STRAIGHT * at, 2 * bend, np.inf))
        return np.asarray(x + np.clip(shift, -limit, limit))

    def _noise(self, x: Floats, y: Floats) -> Floats:
        """For each step of the walk, the largest rise or fall that rounding or binning could have made."""
        h, height = self.h, np.maximum(y[1:], y[:-1])
        rounding = ROUNDING + np.minimum(FLOAT_ERROR * np.abs(x[1:]), FLOAT_ERROR_CAP * h) / h
        # Even where the curve is low, the edge of a tall bump nearby leaves an error.
        tallest = self.kernel(0) * self._heaviest_near_steps(x)
        noise = rounding * height + (TAIL if self.kernel.smooth else rounding) * tallest
        if self.points.binned:
            noise += BINNING * height * np.minimum(np.diff(x), h) / h
        return np.asarray(noise)

    def _heaviest_near_steps(self, x: Floats) -> Floats | float:
        """For each step of the walk, the largest weight whose bump reaches either end of it."""
        if self.curve.sample.weights is None:
            return 1.0
        reach = 1.1 * self.curve.reach  # the series may feel a bump half an h beyond its reach
        first, last = (
            self.guide.places.searchsorted(x - reach),
            self.guide.places.searchsorted(x + reach, "right"),
        )
        # reduceat takes the maximum from each index to the next. Those from a last to a first are not wanted.
        weights = np.append(self.guide.weights_or_ones()[first[0] : last[-1]], 0)
        indices = np.column_stack([first, last]).ravel() - first[0]
        heaviest = np.where(first < last, np.maximum.reduceat(weights, indices)[::2], 0)
        return np.asarray(np.maximum(heaviest[1:], heaviest[:-1]))


def _grid(starts: Floats, stops: Floats, step: float) -> Floats:
    """Even steps over each stretch from a start to its stop. Stretches that overlap are joined."""
    apart = starts[1:] > stops[:-1]
    starts, stops = starts[np.append(True, apart)], stops[np.append(apart, True)]
    lengths = stops - starts
    fitting = lengths / np.maximum(step, np.spacing(np.abs(starts)))
    steps = np.ceil(fitting - 0.01).astype(np.intp)  # 32.000001 steps are 32, so one is on a lone value
    stretch = np.arange(steps.size).repeat(steps + 1)
    taken = np.arange(stretch.size) - stretch.searchsorted(stretch)
    return np.asarray(starts[stretch] + taken * (lengths / steps)[stretch])
