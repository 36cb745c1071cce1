"""Piles of equal or nearly equal values: a Poisson scan statistic against each pile's neighbourhood."""

from dataclasses import dataclass

import numpy as np

from ..estimate import kde
from ..numerics.checks import Floats
from .finding import Finding, exact, finding, listed, number, percent
from .rounding import SLACK, Grid
from .ties import tally

#: The least share of the values that makes a pile.
SHARE = 0.02
#: A pile of equal values is this many times as tall as its neighbours, with at least this deviance.
EQUAL_RATIO, EQUAL_DEVIANCE = 2.5, 20
#: The same for nearly equal values, beside the fuller flank. At an end of the data, END_RATIO holds.
NEAR_RATIO, END_RATIO, NEAR_DEVIANCE = 2, 12, 16
#: A pile matters where it is this many times as dense as the default curve shows.
FLATTENED = 1.5
#: A pile narrower than this many h has no shape of its own.
THIN = 0.6


@dataclass(frozen=True)
class Pile:
    """A stretch that holds far more values than its surroundings."""

    low: float
    high: float
    count: int

    def thin(self, h: float) -> bool:
        """Whether the pile is too narrow to pass for a group with a shape of its own."""
        return self.high - self.low < THIN * h


def _deviance(count: float, expected: float) -> float:
    """Twice the log likelihood ratio of a Poisson count that is above what was expected."""
    count = max(count, expected)
    return float(2 * (count * np.log(count / expected) - (count - expected)))


def equal_piles(values: Floats, grid: Grid | None) -> tuple[list[Pile], Floats]:
    """Values repeated far more often than their neighbours, and the data with those cut down to size."""
    distinct, counts = tally(values)
    piles, level = [], counts.copy()
    for i in np.flatnonzero(counts >= max(5, SHARE * values.size)):
        sides = [counts[max(i - 3, 0) : i], counts[i + 1 : i + 4]]
        usual = max(side.mean() for side in sides if side.size)
        tallest = counts[max(i - 1, 0) : i + 2 : 2].max() if i else counts[1]
        if grid:
            beside = np.abs(np.abs(distinct - distinct[i]) / grid.step - 1) < 2 * SLACK
            tallest = max(tallest, counts[beside].max(initial=0))
        usual = max(usual, tallest)
        # Every distinct value comes once, so it is the repeats that are counted.
        if counts[i] >= EQUAL_RATIO * usual and _deviance(counts[i] - 1, usual - 0.8) >= EQUAL_DEVIANCE:
            piles.append(Pile(distinct[i], distinct[i], int(counts[i])))
            level[i] = round(usual)
    return piles, np.repeat(distinct, level.astype(np.intp)) if piles else values


def near_piles(values: Floats, h: float, n: int) -> list[Pile]:
    """Narrow crowds among sorted, untied values, which bumps of width h flatten. n counts all the data."""
    least = int(max(8, SHARE * n))
    # Any window that holds `least` values has one of these near its middle.
    centres = values[:: max(1, values.size // 2000)]
    centres = centres[:: max(1, min(least // 8, centres.size // 250))]
    widths = h * 1.5 / 2 ** np.arange(7.0)[:, None]
    edges = centres + widths * np.array([-1.5, -0.5, 0.5, 1.5])[:, None, None]
    index = np.searchsorted(values, edges)
    left, inside, right = np.diff(index, axis=0).astype(float)
    flank = np.maximum(left, right) + 0.5
    # The flank is itself a noisy count, so the two are compared with their mean.
    mean = (inside + flank) / 2
    score = 2 * (inside * np.log(np.maximum(inside, 0.5) / mean) + flank * np.log(flank / mean))
    # Skewed data crowds against its end too, but thins out gradually.
    at_end = (index[0] <= 0.005 * n) | (index[3] >= values.size - 0.005 * n)
    score[(inside < np.where(at_end, END_RATIO, NEAR_RATIO) * flank) | (inside - flank < least)] = 0

    piles: list[Pile] = []
    for _ in range(8):
        best = np.unravel_index(np.argmax(np.round(score, 6)), score.shape)
        if score[best] < NEAR_DEVIANCE:
            break
        before, start, stop, after = index[:, best[0], best[1]]
        pile, rest = values[start:stop], np.concatenate([values[:before], values[after:]])
        centre, width = centres[best[1]], widths[best[0], 0]
        score[np.abs(centres - centre) < (width + widths) * 0.75] = 0
        middle = pile[pile.size * 3 // 4] - pile[pile.size // 4]  # the width of its middle half
        if not _stands_out(middle, rest):
            continue
        curve = kde(centre, values[:: max(1, values.size // 5000)], h) * values.size
        if pile.size / 2 >= FLATTENED * curve * middle:
            piles.append(Pile(pile[0], pile[-1], pile.size))
    return piles


def _stands_out(middle: float, rest: Floats) -> bool:
    """Whether a pile is narrow beside the rest. A well-parted group is narrow only beside h."""
    if rest.size < 8:
        return False
    tenth = max(2, rest.size // 10)
    crowd = np.median((rest[tenth:] - rest[:-tenth])[:: 1 + rest.size // 2000]) * rest.size / tenth / 10
    whole = rest[rest.size * 17 // 20] - rest[rest.size * 3 // 20]
    return bool(middle <= np.clip(0.55 * crowd, 0.008 * whole, 0.1 * whole))


def spike(piles: list[Pile], n: int, h: float) -> Finding | None:
    """The finding that names the piles, the largest first."""
    if not piles:
        return None
    piles = sorted(piles, key=lambda pile: -pile.count)
    places = [f"{pile.count:,} values ({percent(pile.count / n)}) {_where(pile)}" for pile in piles[:3]]
    if len(piles) > 3:
        places.append(f"there {'is 1 more pile' if len(piles) == 4 else f'are {len(piles) - 3} more piles'}")
    this = "this pile" if len(piles) == 1 else "each pile"
    text = (
        f"{listed(places)}. The default curve spreads {this} over a stretch about {number(4 * h)} wide, "
        "so it looks far lower and broader than it is. A histogram with narrow bars shows it."
    )
    return finding("spike", 11, text, sorted((pile.low, pile.high) for pile in piles))


def _where(pile: Pile) -> str:
    if pile.low == pile.high:
        return f"are exactly {exact(pile.low)}"
    within = (pile.high - pile.low) / 10
    return f"are packed between {number(pile.low, within)} and {number(pile.high, within)}"
