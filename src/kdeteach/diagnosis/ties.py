"""Equal values: counting them, and undoing them for the tests that assume there are none."""

import numpy as np

from ..bandwidth import scott
from ..numerics.checks import SMALLEST, Floats


def default_h(values: Floats) -> float:
    """Scott's h, or 0 where the values are all equal."""
    try:
        return scott(values)
    except ValueError:
        return 0.0


def tally(values: Floats) -> tuple[Floats, Floats]:
    """The distinct ones among sorted values, and how often each comes."""
    # 0.1 + 0.2 and 0.3 are the same value to a person.
    noise = 4 * np.finfo(float).eps * np.abs(values[1:])
    new = np.diff(values) > noise
    if new.all():
        return values, np.ones(values.size)
    starts = np.flatnonzero(np.concatenate([[True], new]))
    return values[starts], np.diff(starts, append=values.size).astype(float)


def resolution(values: Floats) -> float:
    """The usual distance from a repeated value to its nearest neighbour; 0 where repeats are rare."""
    distinct, counts = tally(values)
    repeated = counts[:-1] > 1
    if repeated.sum() < 3:
        return 0.0
    step = float(np.median(np.diff(distinct)[repeated]))
    return step if step > SMALLEST else 0.0


def untied(values: Floats) -> Floats:
    """Sorted values with each run of equal ones spread evenly over the stretch that rounds to it."""
    distinct, counts = tally(values)
    if distinct.size in (1, values.size):
        return values
    gaps = np.diff(distinct)
    below, above = np.append(gaps[0], gaps), np.append(gaps, gaps[-1])
    widest = 1.5 * np.minimum(below, above)  # a value beside an empty stretch does not own half of it
    below, above = np.minimum(below, widest) / 2, np.minimum(above, widest) / 2
    runs = counts.astype(np.intp)
    stride = np.where(counts > 1, (below + above) / counts, 0)
    first = np.where(counts > 1, distinct - below + stride / 2, distinct)
    rank = np.arange(values.size) - np.repeat(np.cumsum(runs) - runs, runs)
    return np.asarray(np.repeat(first, runs) + rank * np.repeat(stride, runs))
