"""The data with its weights and its bounds, checked once."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .checks import Bounds, Floats, as_bounds, checked_weights, data_and_ends


@dataclass
class Sample:
    """Finite values, in the order given, that all lie within the bounds."""

    values: Floats
    #: Each is above 0, and only their ratios matter. None means that all values count alike.
    weights: Floats | None
    smallest: float
    largest: float
    #: The bounds, infinite where there is none.
    low: float
    high: float

    @property
    def size(self) -> int:
        return self.values.size

    @property
    def is_bounded(self) -> bool:
        return self.low > -math.inf or self.high < math.inf

    @property
    def total_weight(self) -> float:
        return self.size if self.weights is None else float(self.weights.sum())

    @property
    def shares(self) -> Floats:
        """Each value's share of the whole. They add up to 1."""
        return np.full(self.size, 1 / self.size) if self.weights is None else self.weights / self.total_weight

    @property
    def effective_size(self) -> float:
        """How many values of equal weight would give a mean as precise as these do: (Σw)² / Σw²."""
        if self.weights is None:
            return self.size
        return self.total_weight**2 / float(np.square(self.weights).sum())

    @cached_property
    def ascending(self) -> Floats:
        return np.sort(self.values)

    def distances_to(self, x: Floats) -> Floats:
        """x - value, with a row for each value."""
        return np.asarray(np.add.outer(-self.values, x))

    def average(self, rows: Floats) -> Floats:
        """The weighted average of one row for each value."""
        return np.asarray(self.shares @ rows.reshape(self.size, -1)).reshape(rows.shape[1:])


def as_sample(data: ArrayLike, weights: ArrayLike | None = None, bounds: Bounds = (None, None)) -> Sample:
    """Check all three. A value of weight zero is dropped, so it may lie outside the bounds."""
    values, smallest, largest = data_and_ends(data)
    if weights is not None:
        weights = checked_weights(weights, values)
        if weights.min() == 0:
            counted = np.flatnonzero(weights > 0)
            values, smallest, largest = data_and_ends(values[counted])
            weights = weights[counted]
    return Sample(values, weights, smallest, largest, *as_bounds(bounds, values))
