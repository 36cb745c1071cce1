"""The sum of smooth bumps. Over any stretch of width h, the Gaussian is a polynomial to twelve digits."""

from functools import cache

import numpy as np

from .binning import Centres, runs
from .checks import Floats
from .kernel import Kernel

#: With this many terms, the polynomial is within 1e-12 of the Gaussian's peak.
TERMS = 13
#: Twelve digits would be wasted on binned data. This many terms give five.
ROUGH_TERMS = 7
#: How many cells to each side a bump is felt.
SIDE = 8
_NEARBY = np.arange(-SIDE, SIDE + 1)
#: Cells are handled this many at a time. A larger matrix product would wait for threads, for up to 10 ms.
ROWS = 80
#: Centres that span fewer cells than this keep their empty cells, which cost less than skipping them.
SHORT_SPAN = 512


def series_sum(x: Floats, points: Centres, h: float, kernel: Kernel, terms: int) -> Floats:
    """The sum of the bumps at ascending x, all within reach of the points' range."""
    # 1. Give each point, and then each x, a cell of width h and an offset from that cell's centre.
    n = points.places.size
    u = _in_units_of_h(np.concatenate([points.places, x]), points.places, h)
    cells = np.rint(u)
    powers = powers_of(u - cells, terms)
    point_cells, point_powers = cells[:n], powers[:, :n]
    x_cells, x_powers = cells[n:], powers[:, n:]

    # 2. Add up the powers of the points in each cell. Spare rows of zeros serve the cells past both ends.
    if points.weights is not None:
        point_powers = point_powers * points.weights
    starts = runs(point_cells)[:-1]
    sums = np.zeros((int(point_cells[-1]) + 4 * SIDE, terms))
    sums[point_cells[starts].astype(np.intp)] = np.add.reduceat(point_powers, starts, axis=1).T

    # 3. Turn the sums of the nearby cells into one polynomial for each cell that holds an x.
    edges = runs(x_cells)
    nearby = x_cells[edges[:-1], None].astype(np.intp) + _NEARBY
    coefficients, table = np.empty((len(nearby), terms)), _table(kernel, terms)
    for i in range(0, len(nearby), ROWS):
        nearby_sums = sums.take(nearby[i : i + ROWS], axis=0).reshape(-1, len(table))
        np.dot(nearby_sums, table, out=coefficients[i : i + ROWS])

    # 4. Evaluate each x in its cell's polynomial.
    for_each_x = coefficients.T.repeat(edges[1:] - edges[:-1], axis=1)
    return np.asarray(np.einsum("kx,kx->x", for_each_x, x_powers))


def nodes(terms: int) -> Floats:
    """Chebyshev's points in a cell from -1/2 to 1/2. A polynomial through them fits evenly all over it."""
    return np.cos((np.arange(terms) + 0.5) * np.pi / terms) / 2


def powers_of(offsets: Floats, terms: int) -> Floats:
    """Rows of 1, the offsets, their squares, and so on."""
    powers = np.empty((terms, offsets.size))
    powers[0] = 1
    previous = powers[0]
    for row in powers[1:]:
        previous = np.multiply(previous, offsets, row)
    return powers


@cache
def _table(kernel: Kernel, terms: int) -> Floats:
    """What the i-th power of a point's offset adds to the j-th coefficient, for each nearby cell."""
    offsets = nodes(terms)
    heights = kernel(_NEARBY[:, None, None] + offsets - offsets[:, None])
    powers = np.vander(offsets, increasing=True)
    fit = np.linalg.solve(powers, np.linalg.solve(powers, heights).mT)
    return np.asarray(fit.reshape(-1, terms), dtype=float)


def _in_units_of_h(values: Floats, places: Floats, h: float) -> Floats:
    """Measure from the first place. Gaps that no bump crosses are shortened, so outliers cost nothing."""
    if places.item(-1) - places.item(0) < SHORT_SPAN * h:
        return (values - places.item(0)) / h
    margin = SIDE + 2
    wide = np.diff(places) > 2 * margin * h
    firsts, lasts = places[np.append(True, wide)], places[np.append(wide, True)]
    lengths = np.ceil((lasts - firsts) / h) + 2 * margin
    group = np.searchsorted(lasts + margin * h, values).clip(max=lasts.size - 1)
    within = np.clip(values - firsts[group], -margin * h, (lengths[group] - margin) * h) / h
    return np.asarray((np.cumsum(lengths) - lengths)[group] + within)
