"""The heights and the area of a curve, by whichever way is quickest for its kernel and its size."""

from dataclasses import dataclass
from typing import TypedDict

import numpy as np
from numpy.typing import ArrayLike

from .binning import CHUNK, Centres, binned, in_order
from .checks import Bounds, Floats
from .kernel import Kernel
from .reflection import mirrors
from .sample import Sample
from .series import ROUGH_TERMS, TERMS
from .sums import sum_of_bumps

#: Up to this many values, nothing beats working out the area under each bump.
FEW_AREAS = 100
#: Up to this many values, nothing is binned.
EXACT_UP_TO = 2_000
#: Bins this fine move a Gaussian curve by at most (1/40)² / 8, or 8e-5, of its peak.
BINS_PER_H = 40
#: Where a kernel's height jumps its area has a corner, which needs finer bins for the same error.
FINE_BINS_PER_H = 4_000


class Options(TypedDict, total=False):
    """What describes a curve, besides its data and its h."""

    kernel: Kernel
    bounds: Bounds
    weights: ArrayLike | None


@dataclass
class Curve:
    """A bump of width h on each value of the sample, reflected at its bounds."""

    sample: Sample
    h: float
    kernel: Kernel

    @property
    def reach(self) -> float:
        """How far a bump is felt, in the data's units."""
        return self.kernel.reach * self.h

    @property
    def is_level(self) -> bool:
        """Whether the bumps are folded so many times that the curve is level from bound to bound."""
        return self.h > self.kernel.level_from * (self.sample.high - self.sample.low)

    def few_points(self, bins_per_h: int = BINS_PER_H) -> Centres:
        """The values in order, binned if there are many."""
        if self.sample.size > EXACT_UP_TO:
            return binned(self.sample, self.h / bins_per_h)
        return in_order(self.sample)

    def heights(self, x: Floats) -> Floats:
        """The height at each x, in x's shape."""
        if self.is_level:
            return np.where(self._inside(x), 1 / (self.sample.high - self.sample.low), 0.0)
        # Bins would move the corners of a kernel that has any.
        points = self.few_points() if self.kernel.smooth else in_order(self.sample)
        heights = self.sum(x.ravel(), points, ROUGH_TERMS if points.binned else TERMS)
        heights /= self.sample.total_weight
        heights /= self.h
        return heights.reshape(x.shape)

    def sum(self, x: Floats, points: Centres, terms: int = TERMS) -> Floats:
        """The sum of weight × K(u) over the points, at each x and its images. Outside the bounds it is 0."""
        if not self.sample.is_bounded:
            return sum_of_bumps(x, points, self.h, self.kernel, terms)
        signs, shifts = mirrors(self.sample.low, self.sample.high, self.reach)
        total = np.zeros(x.size)
        at_once = CHUNK // (x.size + 1) + 1
        for i in range(0, signs.size, at_once):
            images = signs[i : i + at_once, None] * x + shifts[i : i + at_once, None]
            sums = sum_of_bumps(images.ravel(), points, self.h, self.kernel, terms)
            total += sums.reshape(images.shape).sum(axis=0)
        total *= self._inside(x)
        return total

    def area(self, start: float, stop: float) -> float:
        """The area from start to stop."""
        low, high = self.sample.low, self.sample.high
        start, stop = min(max(start, low), high), min(max(stop, low), high)
        if self.is_level:
            return (stop - start) / (high - low)
        points = self.few_points(FINE_BINS_PER_H if self.kernel.may_jump else BINS_PER_H)
        places, weights = points.places, points.weights_or_ones()

        def weight_below(x: float) -> float:
            first, last = places.searchsorted(x - self.reach), places.searchsorted(x + self.reach, "right")
            partly = np.sum(self.kernel.cdf((x - places[first:last]) / self.h) * weights[first:last])
            return float(weights[:first].sum(dtype=float) + partly)

        between = 0.0
        for sign, shift in zip(*mirrors(low, high, self.reach), strict=True):
            between += abs(weight_below(shift + sign * stop) - weight_below(shift + sign * start))
        return min(between / float(weights.sum(dtype=float)), 1.0)

    def _inside(self, x: Floats) -> Floats:
        return np.asarray((x >= self.sample.low) & (x <= self.sample.high))
