"""Quicker ways to the plain sum."""

import numpy as np

from .inputs import Floats

CHUNK = 32_768


def linear_bins(data: Floats, start: float, step: float, count: int) -> Floats:
    """Weights at start, start + step, ...: each value is shared between its two neighbours, by nearness.

    Values outside these `count` points are ignored. The weights add up to the number of the others.
    """
    weights = np.zeros(count + 1)
    size = max(CHUNK, count)
    for i in range(0, data.size, size):
        place = (data[i : i + size] - start) / step
        # The slack keeps a value on the last point, which rounding may have put just past it.
        place = place[(place >= 0) & (place <= (count - 1) * (1 + 1e-12))]
        left = place.astype(np.intp)
        right_share = np.bincount(left, place - left, count)
        weights[:-1] += np.bincount(left, minlength=count) - right_share
        weights[1:] += right_share
    weights[-2] += weights[-1]
    return weights[:-1]
