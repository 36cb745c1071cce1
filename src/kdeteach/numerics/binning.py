"""Many values become a few weighted ones."""

import numpy as np
from numpy.typing import NDArray

from .checks import Floats

#: Values are handled this many at a time, so that the arrays in between stay in the processor's cache.
CHUNK = 2**15


def runs(labels: Floats) -> NDArray[np.intp]:
    """Where each run of equal labels starts, and where the last one ends."""
    edges = np.empty(labels.size + 1, bool)
    edges[0] = edges[-1] = True
    np.not_equal(labels[1:], labels[:-1], out=edges[1:-1])
    return edges.nonzero()[0]


def linear_bins(data: Floats, start: float, step: float, count: int, weights: Floats | None = None) -> Floats:
    """Weights at start, start + step, ...: each value is shared between its two neighbours, by nearness.

    Values outside these `count` points are ignored. The result adds up to the number of the others,
    or to their weight.
    """
    totals = np.zeros(count + 1)
    last = start + step * (count - 1)
    # The slack keeps a value on the last point, which rounding may have put just past it.
    last += 4 * np.spacing(max(abs(start), abs(last)))
    size = max(CHUNK, count)
    for i in range(0, data.size, size):
        part = data[i : i + size]
        inside = (part >= start) & (part <= last)
        weight = None if weights is None else weights[i : i + size][inside]
        place = np.minimum((part[inside] - start) / step, count - 1)
        left = place.astype(np.intp)
        right_share = np.bincount(left, place - left if weight is None else (place - left) * weight, count)
        totals[:-1] += np.bincount(left, weight, count) - right_share
        totals[1:] += right_share
    return totals[:-1]


def condense(
    data: Floats, weights: Floats | None, smallest: float, largest: float, step: float
) -> tuple[Floats, Floats]:
    """The mean and the count of the values in each bin of width `step`, ascending, without empty bins."""
    if weights is not None:
        order = data.argsort()
        data, weights = data[order], weights[order]
        far = np.abs(data) > 1e13 * step
        edges = runs(np.where(far, data, np.floor(np.where(far, 0, data) / step) * step))
        first, totals = data[edges[:-1]], np.add.reduceat(weights, edges[:-1])
        offsets = (data - first.repeat(np.diff(edges))) / step
        return first + np.add.reduceat(offsets * weights, edges[:-1]) / totals * step, totals
    bins = (largest - smallest) / step + 2
    if bins < min(data.size, 2**17) and max(-smallest, largest) < 1e11 * step:
        return _by_counting(data, smallest - step / 2, step, int(bins))
    return _by_sorting(data, step)


def _by_counting(data: Floats, start: float, step: float, bins: int) -> tuple[Floats, Floats]:
    # Adding into bins is the slow part, so one sum a bin must give both count and mean. It does if the
    # bins have large numbers: 3,000,001.2 in bin 1,000,000 can only be 3 values, on average 0.4 into it.
    batch = min(data.size, 2**17)
    first = 3 * batch // 2
    numbers = np.arange(first, first + bins, dtype=float)
    sums = np.empty(first + bins)
    counts, offsets = np.zeros((2, bins))
    for i in range(0, data.size, batch):
        sums[first:] = 0
        for j in range(i, min(i + batch, data.size), CHUNK):
            place = data[j : j + CHUNK] * (1 / step)
            place += first - start / step
            np.add.at(sums, place.astype(np.int32).astype(np.intp), place)  # quicker by way of int32
        count = np.rint(sums[first:] / (numbers + 0.5))
        counts += count
        offsets += sums[first:] - count * numbers
    used = (counts > 0).nonzero()[0]
    counts = counts[used]
    return start + (used + offsets[used] / counts) * step, counts


def _by_sorting(data: Floats, step: float) -> tuple[Floats, Floats]:
    """The way for data that is spread over too many bins to keep them all."""
    means, counts, used = np.sort(data), [], 0
    for i in range(0, data.size, CHUNK):
        part = means[i : i + CHUNK]
        # Very far out, floats are too coarse to hold a bin's mean, so only equal values are joined.
        far = np.abs(part) > 1e13 * step
        edges = runs(np.where(far, part, np.floor(np.where(far, 0, part) / step) * step))
        first, count = part[edges[:-1]], np.diff(edges)
        offsets = np.add.reduceat(part - first.repeat(count), edges[:-1])
        means[used : used + count.size] = first + offsets / count  # in place, to save memory
        used += count.size
        counts.append(count.astype(np.uint16))
    return means[:used].copy() if used < data.size // 2 else means[:used], np.concatenate(counts)
