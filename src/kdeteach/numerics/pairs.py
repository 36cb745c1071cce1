"""Sums over all N² pairs of values, in time that grows only as N. Two bandwidth rules are built on them."""

import math

import numpy as np

from ..kernels import gaussian
from .binning import CHUNK, runs
from .checks import Floats
from .fast import TERMS, nodes, powers_of

#: Pairs further apart than this many cells count for nothing.
LAGS = 17
#: Cells are handled this many at a time. A larger matrix product would wait for threads.
ROWS = 1500


class Pairs:
    """The distances between all ordered pairs of values, each value paired with itself included."""

    def __init__(self, data: Floats):
        self.values = np.sort(data)
        self._tables: dict[float, Floats] = {}
        self._nodes = nodes(TERMS)
        self._distances = (np.arange(LAGS)[:, None, None] + self._nodes - self._nodes[:, None]).ravel()

    def sum(self, width: float, derivative: int = 0) -> float:
        """The sum over all pairs of the Gaussian, or of an even derivative of it, at distance / width."""
        # One table serves widths from half a cell to two. Floats divide by a power of 4 without rounding.
        cell = 4.0 ** round(math.log(width, 4))
        if cell not in self._tables:
            self._tables[cell] = self._table(cell)
        u = self._distances * (cell / width)
        hermite = np.polynomial.hermite_e.hermeval(u, [0] * derivative + [1])
        return float(np.sum(self._tables[cell] * hermite * gaussian(u)))

    def ties(self) -> float:
        """How many ordered pairs of two different observations have the same value."""
        same = np.concatenate([[False], self.values[1:] == self.values[:-1], [False]])
        changes = np.flatnonzero(same[1:] != same[:-1])
        repeats = np.subtract(changes[1::2], changes[::2], dtype=float)
        return float(np.sum(repeats * (repeats + 1)))

    def _table(self, cell: float) -> Floats:
        """How many pairs each of the distances stands for.

        The values in a cell give way to a few weighted nodes with the same sums of powers. No smooth
        function can tell the difference. Only cells in use are kept, so outliers cost nothing.
        """
        to_nodes = np.linalg.inv(np.vander(self._nodes, increasing=True))
        table = np.zeros((LAGS, TERMS, TERMS))
        cells, weights = np.empty(0), np.empty((0, TERMS))
        for i in range(0, self.values.size, size := CHUNK // 4):
            u = self.values[i : i + size] / cell
            centres = np.rint(u)
            starts = runs(centres)[:-1]
            sums = np.add.reduceat(powers_of(u - centres, TERMS), starts, axis=1).T
            new = np.vstack([sums[j : j + ROWS] @ to_nodes for j in range(0, starts.size, ROWS)])
            if cells.size and cells[-1] == centres[0]:  # this cell began in the last block
                weights[-1] += new[0]
                new, starts = new[1:], starts[1:]
            cells, weights = np.append(cells, centres[starts]), np.vstack([weights, new])
            # Pair off the cells whose neighbours have all arrived, and let go of them.
            while cells.size > (0 if i + size >= self.values.size else ROWS + LAGS):
                for lag in range(LAGS):
                    other = cells.searchsorted(cells[:ROWS] + lag).clip(max=cells.size - 1)
                    found = np.flatnonzero(cells[other] - cells[:ROWS] == lag)
                    table[lag] += weights.take(found, axis=0).T @ weights.take(other[found], axis=0)
                cells, weights = cells[ROWS:], weights[ROWS:]
        table[1:] *= 2  # two values in different cells make a pair in each order
        return table.ravel()
