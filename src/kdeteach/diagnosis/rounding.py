"""Values on a grid, found in the data's spectrum: Kendall's quantogram, with Rayleigh's statistic."""

from dataclasses import dataclass

import numpy as np

from ..numerics.checks import Floats
from .finding import Finding, finding, number, percent
from .ties import tally

#: A step of this many h changes the picture. From RIPPLES on, the default curve itself is wavy.
COARSE, RIPPLES = 1.2, 2.1
#: So does a grid with fewer steps than this from end to end, such as marks out of ten.
FEW_STEPS = 10.5
#: How far from a grid point, in steps, a value may lie. Fahrenheit turned into Celsius to 0.1 is off by 0.08.
SLACK = 0.12


@dataclass(frozen=True)
class Grid:
    """The points origin + k * step, and the share of the values that sit on them."""

    origin: float
    step: float
    share: float

    def snapped(self, values: Floats) -> Floats:
        """Each value moved to its nearest grid point."""
        # Not quite a half, so that a value midway goes the same way in any units.
        return np.asarray(self.origin + self.step * np.floor((values - self.origin) / self.step + 0.501))


def find_grid(values: Floats, h: float) -> Grid | None:
    """The coarsest grid, no finer than h / 4, on which sorted values are heaped."""
    distinct, counts = tally(values)
    common = counts >= max(2, values.size / 2000)
    x, weights = distinct[common], counts[common]
    if x.size < 3 or weights.sum() < values.size / 4:
        return None
    # One tall pile would show at every frequency.
    capped = np.minimum(weights, np.sort(weights)[-3])
    for step in _periods(x, capped, h / 4):
        phase = np.angle(capped @ np.exp(2j * np.pi * (x - x[0]) / step)) / (2 * np.pi)
        if fit := _fitted(x, weights, x[0] + phase * step, step):
            origin, step = fit
            place = (distinct - origin) / step
            return Grid(
                origin, step, float(counts[np.abs(place - np.round(place)) < SLACK].sum() / values.size)
            )
    return None


def _periods(x: Floats, weights: Floats, shortest: float) -> Floats:
    """The periods at which the weighted values repeat, longest first."""
    span = x[-1] - x[0]
    width = max(shortest / 4, span / 8191.5)
    size = 8 << int(span / width + 2).bit_length()
    binned = np.bincount(np.floor((x - x[0]) / width + 0.501).astype(np.intp), weights)
    strength = np.abs(np.fft.rfft(binned, size))[: size // 4] / weights.sum()
    middle = strength[1:-1]
    tops = 1 + np.flatnonzero((middle > 0.3) & (middle > strength[:-2]) & (middle >= strength[2:]))
    tops = tops[strength[tops] >= 0.4 * strength[tops].max(initial=0)]
    return np.asarray(size * width / tops[:30], dtype=float)


def _fitted(x: Floats, counts: Floats, origin: float, step: float) -> tuple[float, float] | None:
    """The exact origin and step, if the commonest value of nearly every cell sits on its grid point."""
    cell = np.round((x - origin) / step)
    starts = np.flatnonzero(np.diff(cell, prepend=-np.inf))
    if starts.size < 3:
        return None
    top = np.lexsort([-counts, cell])[starts]
    total, height = np.add.reduceat(counts, starts), counts[top]
    second = np.maximum.reduceat(np.where(np.isin(np.arange(x.size), top), 0, counts), starts)
    heap = (np.abs(x[top] - origin - step * cell[top]) < 2 * SLACK * step) & (height >= 2 * second)
    heap &= height >= total / 4
    weight = np.minimum(total, np.sort(total)[-3])
    if heap.sum() < 3 or weight[heap].sum() < 0.75 * weight.sum() or height[heap].sum() < 15:
        return None
    k, heaps = cell[top][heap], x[top][heap]
    step, start = np.polyfit(k, (heaps - heaps[0]) / step, 1) * step
    # Any three values are close to some grid, so the fewer they are the better they must fit.
    if np.abs(heaps - heaps[0] - start - step * k).max() > step * min(SLACK, 0.002 * (k.size - 2) ** 3):
        return None
    return (
        (float(heaps[0] + start), float(step)) if np.diff(k).min() == 1 and k.size > np.ptp(k) / 2 else None
    )


def rounding(values: Floats, h: float, grid: Grid | None) -> Finding | None:
    """The finding, if the grid is coarse beside h or beside the range."""
    if grid is None or (grid.step < COARSE * h and np.ptp(values) > FEW_STEPS * grid.step):
        return None
    who = "The values" if grid.share > 0.99 else f"{percent(grid.share)} of the values"
    if grid.step >= RIPPLES * h:
        harm = "so the curve has a ripple at each step. The ripples come from the steps, not from groups"
    else:
        harm = "so the curve fills the gaps between the steps, and a smaller h would make it ripple"
    text = (
        f"{who} come in steps of {number(grid.step)}, as counts and rounded numbers do. That is "
        f"{grid.step / h:.1f} times the default h of {number(h)}, {harm}. Draw one bar for each step."
    )
    points, counts = tally(grid.snapped(values))
    busiest = np.sort(points[np.argsort(-counts, kind="stable")[:30]])
    return finding("rounding", 11, text, zip(busiest, busiest, strict=True))
