"""A few far values that inflate h: Dixon's gap ratio and a backward search, as in Rosner's ESD test."""

from dataclasses import dataclass

import numpy as np

from ..numerics.checks import Floats
from .finding import Finding, counted, finding, named, number
from .ties import default_h, tally
from .unreal import Unreal

#: Far values matter when they widen h, or stretch the x axis, this many times.
INFLATION, STRETCH = 1.2, 3
#: A tail with no gap in it matters when its last hundredth widens h this many times.
TAIL_INFLATION = 1.5
#: There is a gap where the next distance from the median is this many times the last.
GAP = 1.7
#: The largest share of the rows that can be strays, and that can be one repeated code.
MOST_STRAYS, MOST_CODED = 0.06, 0.3
#: Strays lie at least this many standard deviations of the rest away.
NEAREST = 6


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
        widen_h = default_h(values) >= INFLATION * default_h(kept)
        stretch_the_axis = np.ptp(values) >= STRETCH * np.ptp(kept)
        if widen_h or stretch_the_axis:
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
    for last in np.flatnonzero((ranked[1:] > GAP * ranked[:-1]) & (ranked[:-1] > 0)):
        count = n - 1 - int(last)
        # Where nearly all the values are equal, the few others give no scale to be far on.
        if count > MOST_CODED * n or last < np.searchsorted(ranked, 0, "right") + min(n // 10, 10):
            continue
        spread = ranked[last] * np.sqrt(np.mean((ranked[: last + 1] / ranked[last]) ** 2))
        share = (count - 1) / n
        # A code such as -999 may fill many rows. Many different values are a group of their own.
        code = tally(ranked[-count:])[0].size <= min(3, count // 3)
        if not code and count > max(3, MOST_STRAYS * n):
            continue
        # They must lie farther out the more they are, and the less a small sample says about the spread.
        for_their_number = min((150 if code else 400) * share, 12 if count <= 3 else np.inf)
        for_a_small_sample = 80 / n
        if ranked[last + 1] >= spread * max(NEAREST, for_a_small_sample, for_their_number):
            return count
    return 0


def outlier(values: Floats, unreal: Unreal, split: Split) -> Finding | None:
    """The finding that names the impossible values, the codes and the far values."""
    said, kept = unreal.sentences(), split.kept
    if unreal.size:
        h, calm = default_h(values), default_h(unreal.rest)
        they, are, s = ("That value", "is", "s") if unreal.size == 1 else ("Those values", "are", "")
        widened = h >= INFLATION * calm > 0
        harm = f"widen{s} the default h from {number(calm)} to {number(h)}, and " if widened else ""
        said.append(f"{they} {harm}{are} left out of the picture.")
    if split.far.size:
        said.append(_far_values(unreal.rest, split))
    if not said:
        return None
    odd = np.sort(np.concatenate([unreal.impossible, unreal.coded, split.far]))
    distinct, sides = tally(odd)[0], (odd[odd < kept[0]], odd[odd > kept[-1]])
    spans = [(x, x) for x in distinct] if distinct.size <= 10 else [(x[0], x[-1]) for x in sides if x.size]
    return finding("outlier", 11, " ".join(said), spans)


def _far_values(values: Floats, split: Split) -> str:
    far, kept = split.far, split.kept
    h, calm = default_h(values), default_h(kept)
    they, them, s = ("It", "it", "s") if far.size == 1 else ("They", "them", "")
    if h >= INFLATION * calm:
        harm = f"widen{s} the default h from {number(calm)} to {number(h)}, which blurs the whole curve"
    else:
        harm = f"make{s} the x axis {number(np.ptp(values) / np.ptp(kept))} times as long, squeezing the rest"
    if split.tail:
        advice = f"The data has a long tail, so {they.lower()} may well be real."
    else:
        advice = f"Check {them}: a typing slip, or a code for 'missing' such as -999, looks like this."
    return (
        f"{counted(far.size, 'lies', 'lie')} far from the rest: {named(far, kept)}. {they} {harm}. {advice}"
    )
