"""How widely the values are spread, for the rules that choose h. No spread is an error."""

import math

import numpy as np

from .checks import SMALLEST, Floats
from .sample import Sample

#: A difference, or a weight, under this share of the whole is lost in rounding.
ROUNDING = 1e-15


def deviation(sample: Sample) -> float:
    """The standard deviation s. It is NumPy's with `ddof=1`, or with weights that of `cov` and `aweights`."""
    if sample.weights is not None:
        return _weighted_deviation(sample)
    # Not s == 0: the standard deviation of fifty 0.1s comes out as 2.8e-17.
    if _same(sample.smallest, sample.largest):
        subject = f"All {sample.size:,} values are" if sample.size > 1 else "The only value is"
        raise _no_spread(subject, sample.smallest)
    # In units of the range, the squares neither overflow nor vanish.
    span = sample.largest - sample.smallest
    scaled = sample.values - sample.smallest
    scaled /= span
    scaled -= scaled.sum() / sample.size
    return span * math.sqrt(np.square(scaled, out=scaled).sum() / (sample.size - 1))


def _weighted_deviation(sample: Sample) -> float:
    """The root of Σ p (x - mean)² / (1 - Σ p²), where p is each value's share."""
    shares = sample.shares
    heaviest = shares.argmax()
    centre = float(sample.values[heaviest])
    offsets = sample.values - centre
    elsewhere = np.abs(offsets) > ROUNDING * abs(centre)
    if _dot(shares, elsewhere.astype(float)) < ROUNDING:
        raise _no_spread("All the weight is on", centre)
    span = sample.largest - sample.smallest
    offsets /= span
    offsets -= _dot(shares, offsets)
    variance = _dot(shares, np.square(offsets, out=offsets))
    # 1 - Σ p² is also Σ p (1 - p). Where one p is nearly 1, only the sum of the others gives its 1 - p.
    others = 1 - shares
    others[heaviest] = shares[:heaviest].sum() + shares[heaviest + 1 :].sum()
    return span * math.sqrt(variance / _dot(shares, others))


def robust_spread(sample: Sample, iqr_per_s: float) -> float:
    """min(s, IQR / iqr_per_s), or s where the quartiles are equal."""
    s = deviation(sample)
    lower, upper = _quantile(sample.ascending, 0.25), _quantile(sample.ascending, 0.75)
    spread = s if _same(lower, upper) else min(s, (upper - lower) / iqr_per_s)
    if spread < SMALLEST * max(1, -sample.smallest, sample.largest):
        raise ValueError(
            f"Most values lie within {spread:g} of each other, which is too little to compute with. "
            "Change the units, or take logarithms."
        )
    return spread


def _quantile(ascending: Floats, share: float) -> float:
    """What `np.quantile` gives, without its search through values that are in order already."""
    place, fraction = divmod(share * (ascending.size - 1), 1)
    below, above = ascending[int(place)], ascending[int(place) + 1]
    return float(below + fraction * (above - below))


def _dot(a: Floats, b: Floats) -> float:
    """a @ b, which on long arrays would wait for threads."""
    return float(np.einsum("i,i->", a, b))


def _same(a: float, b: float) -> bool:
    """Equal but for rounding, as 0.1 + 0.2 and 0.3 are."""
    return math.isclose(a, b, rel_tol=ROUNDING)


def _no_spread(subject: str, value: float) -> ValueError:
    return ValueError(f"{subject} {value:g}, so no rule can choose h. Give h yourself.")
