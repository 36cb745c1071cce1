"""Sums over all N² pairs of values, in time that grows only as N. Two bandwidth rules are built on them."""

import math
from functools import cached_property

import numpy as np

from .binning import CHUNK, runs
from .checks import Floats
from .kernel import Kernel
from .series import TERMS, nodes, powers_of

#: Pairs further apart than this many cells count for nothing.
LAGS = 17
#: Cells are handled this many at a time. A larger matrix product would wait for threads.
ROWS = 1500
#: Values are handled this many at a time. Each takes up a whole column of powers.
BLOCK = CHUNK // 4


class Pairs:
    """The distances between all ordered pairs of values, each value paired with itself included."""

    def __init__(self, ascending: Floats, gaussian: Kernel):
        self.values, self._gaussian = ascending, gaussian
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
        return float(np.sum(self._tables[cell] * self._derivative(u, derivative)))

    @cached_property
    def ties(self) -> float:
        """How many ordered pairs of two different observations have the same value."""
        same = np.concatenate([[False], self.values[1:] == self.values[:-1], [False]])
        changes = np.flatnonzero(same[1:] != same[:-1])
        repeats = np.subtract(changes[1::2], changes[::2], dtype=float)
        return float(np.sum(repeats * (repeats + 1)))

    def mostly_ties(self, width: float, derivative: int) -> bool:
        """Whether pairs of equal values make up more than half of `sum`."""
        from_ties = self.ties * self._derivative(np.zeros(1), derivative).item()
        return from_ties > self.sum(width, derivative) / 2

    def too_many_ties(self, rule: str) -> ValueError:
        """The error for a rule that repeated values have led astray."""
        distinct = 1 + np.count_nonzero(self.values[1:] != self.values[:-1])
        return ValueError(
            f"{rule} finds no honest h: values repeat ({distinct:,} distinct among {self.values.size:,}), "
            "and it narrows h until each is a spike. Use rule_of_thumb, give h yourself, or draw a histogram."
        )

    def _derivative(self, u: Floats, order: int) -> Floats:
        """An even derivative of the Gaussian is the Gaussian times Hermite's polynomial of that order."""
        hermite = np.polynomial.hermite_e.hermeval(u, [0] * order + [1])
        return np.asarray(hermite * self._gaussian(u))

    def _table(self, cell: float) -> Floats:
        """How many pairs each of the distances stands for.

        The values in a cell give way to a few weighted nodes with the same sums of powers. No smooth
        function can tell the difference. Only cells in use are kept, so outliers cost nothing.
        """
        to_nodes = np.linalg.inv(np.vander(self._nodes, increasing=True))
        table = np.zeros((LAGS, TERMS, TERMS))
        cells, weights = np.empty(0), np.empty((0, TERMS))
        for i in range(0, self.values.size, BLOCK):
            u = self.values[i : i + BLOCK] / cell
            centres = np.rint(u)
            starts = runs(centres)[:-1]
            sums = np.add.reduceat(powers_of(u - centres, TERMS), starts, axis=1).T
            new = np.vstack([sums[j : j + ROWS] @ to_nodes for j in range(0, starts.size, ROWS)])
            if cells.size and cells[-1] == centres[0]:  # this cell began in the last block
                weights[-1] += new[0]
                new, starts = new[1:], starts[1:]
            cells, weights = np.append(cells, centres[starts]), np.vstack([weights, new])
            # Pair off the cells whose neighbours have all arrived, and let go of them.
            more_to_come = i + BLOCK < self.values.size
            while cells.size > (ROWS + LAGS if more_to_come else 0):
                for lag in range(LAGS):
                    other = cells.searchsorted(cells[:ROWS] + lag).clip(max=cells.size - 1)
                    found = np.flatnonzero(cells[other] - cells[:ROWS] == lag)
                    table[lag] += weights.take(found, axis=0).T @ weights.take(other[found], axis=0)
                cells, weights = cells[ROWS:], weights[ROWS:]
        table[1:] *= 2  # two values in different cells make a pair in each order
        return table.ravel()
