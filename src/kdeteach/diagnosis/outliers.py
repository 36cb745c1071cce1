"""A few far values that inflate h: Dixon's gap ratio and a backward search, as in Rosner's ESD test."""

from dataclasses import dataclass

import numpy as np

from ..inputs import Floats
from .finding import Finding, exact, finding, listed, number
from .ties import default_h, tally

#: Far values matter when they widen h, or stretch the x axis, this many times.
INFLATION, STRETCH = 1.2, 3
#: A tail with no gap in it matters when its last hundredth widens h this many times.
TAIL_INFLATION = 1.5


@dataclass(frozen=True)
class Split:
    """Sorted values, parted into the far ones and the rest."""

    kept: Floats
    far: Floats
    #: Whether the far values are the end of a long tail, rather than strays beyond a gap.
    tail: bool = False


def split_far(values: Floats) -> Split:
    """Set aside the far values, if there are any that change the picture."""
    n = values.size
    if n < 5:
        return Split(values, values[:0])
    centre = (values[(n - 1) // 2] + values[n // 2]) / 2
    distance = np.abs(values - centre)
    ranked = np.sort(distance, kind="stable")  # two sorted runs: this merges them
    strays = _strays(ranked)
    split = Split(values, values[:0])
    if strays:
        near = distance <= ranked[-strays - 1]
        kept = values[near]
        if default_h(values) >= INFLATION * default_h(kept) or np.ptp(values) >= STRETCH * np.ptp(kept):
            split = Split(kept, values[~near])
    size = split.kept.size
    near = distance <= ranked[size - max(1, size // 100) - 1] * 1.001  # values that tie go together
    kept = values[near]
    varied = size >= 50 and ranked[size * 3 // 4] > 0 and tally(kept[:: 1 + size // 1000])[0].size > 10
    if varied and default_h(split.kept) >= TAIL_INFLATION * default_h(kept):
        return Split(kept, values[~near], tail=True)
    return split


def _strays(ranked: Floats) -> int:
    """How many of the largest distances lie beyond a gap, too far out to be a second group."""
    n = ranked.size
    for last in np.flatnonzero((ranked[1:] > 1.7 * ranked[:-1]) & (ranked[:-1] > 0)):
        count = n - 1 - int(last)
        # Where nearly all the values are equal, the few others give no scale to be far on.
        if count > 0.3 * n or last < np.searchsorted(ranked, 0, "right") + min(n // 10, 10):
            continue
        spread = ranked[last] * np.sqrt(np.mean((ranked[: last + 1] / ranked[last]) ** 2))
        share = (count - 1) / n
        # A code such as -999 may fill many rows. Many different values are a group of their own.
        code = tally(ranked[-count:])[0].size <= min(3, count // 3)
        if not code and count > max(3, 0.06 * n):
            continue
        crowd = min((150 if code else 400) * share, 12 if count <= 3 else np.inf)
        if ranked[last + 1] >= spread * max(6, 80 / n, crowd):
            return count
    return 0


def outlier(values: Floats, split: Split) -> Finding | None:
    """The finding that names the far values, the most repeated and the farthest first."""
    far, kept = split.far, split.kept
    if not far.size:
        return None
    distinct, counts = tally(far)
    order = np.lexsort([-np.abs(distinct - kept[kept.size // 2]), -counts * (counts > far.size / 10)])
    names = [_named(distinct[i]) + (f" ({counts[i]:,.0f} times)" if counts[i] > 1 else "") for i in order[:5]]
    if rest := far.size - int(counts[order[:5]].sum()):
        names.append(f"{rest:,} more")
    one, h, calm = far.size == 1, default_h(values), default_h(kept)
    they, them = ("It", "it") if one else ("They", "them")
    s = "s" if one else ""
    if h >= INFLATION * calm:
        harm = f"widen{s} the default h from {number(calm)} to {number(h)}, which blurs the whole curve"
    else:
        harm = f"make{s} the x axis {number(np.ptp(values) / np.ptp(kept))} times as long, squeezing the rest"
    if split.tail:
        advice = f"The data has a long tail, so {they.lower()} may well be real."
    else:
        advice = f"Check {them}: a typing slip, or a code for 'missing' such as -999, looks like this."
    text = (
        f"{'One value lies' if one else f'{far.size:,} values lie'} far from the rest: {listed(names)}. "
        f"{they} {harm}. {advice}"
    )
    sides = (far[far < kept[0]], far[far > kept[-1]])
    spans = [(x, x) for x in distinct] if distinct.size <= 10 else [(x[0], x[-1]) for x in sides if x.size]
    return finding("outlier", 11, text, spans)


def _named(x: float) -> str:
    """Enough figures to find the value in a file."""
    return exact(x) if len(exact(x)) <= 10 or abs(x) >= 1e5 else f"{x:.6g}"
