"""Five rules that choose h from the data. A rule with no honest answer raises ValueError."""

import math
from collections.abc import Callable

from numpy.typing import ArrayLike

from .kernels import gaussian
from .numerics.pairs import Pairs
from .numerics.sample import as_sample
from .numerics.search import largest_root, lowest_score
from .numerics.spread import deviation, robust_spread


def scott(data: ArrayLike, *, weights: ArrayLike | None = None) -> float:
    """Scott's rule, the default of SciPy and seaborn: s N^(-1/5), where s is the standard deviation.

    With `weights`, as in SciPy, s is the weighted standard deviation and N is the effective number of
    values, (Σw)² / Σw². So weights are not counts: three values of weight 100 have N = 3, not 300.
    If yours are counts, give `np.repeat(data, counts)` instead.

    >>> round(scott([1, 2, 3], weights=[100, 100, 100]), 2)
    0.8
    >>> round(scott([1, 2, 3] * 100), 2)
    0.26
    """
    sample = as_sample(data, weights)
    return deviation(sample) * math.pow(sample.effective_size, -1 / 5)


def silverman(data: ArrayLike, *, weights: ArrayLike | None = None) -> float:
    """Silverman's rule as SciPy has it: s (3N/4)^(-1/5), which is 6 % wider than Scott's.

    `weights` change s and N as they do for `scott`. They are not counts.
    """
    sample = as_sample(data, weights)
    return deviation(sample) * math.pow(3 * sample.effective_size / 4, -1 / 5)


def rule_of_thumb(data: ArrayLike) -> float:
    """R's default, bw.nrd0: 0.9 min(s, IQR/1.34) N^(-1/5).

    IQR is the width of the middle half of the data. It caps how much a far value can inflate h.
    """
    sample = as_sample(data)
    return 0.9 * robust_spread(sample, iqr_per_s=1.34) * math.pow(sample.size, -1 / 5)


def sheather_jones(data: ArrayLike) -> float:
    """Sheather and Jones's rule, R's bw.SJ: it measures how wiggly the data is, and fits h to that.

    To measure the wiggles takes a curve, and so an h. The rule looks for the largest h that suggests itself.
    Where repeated values drive that h towards zero, it raises. The constants are those of bw.SJ.
    """
    sample = as_sample(data)
    n, spread = sample.size, robust_spread(sample, iqr_per_s=1.349)
    pairs, usual = Pairs(sample.ascending, gaussian), _usual_h(spread, n)

    def roughness(derivative: int, width: float) -> float:
        """How wiggly a curve of this width is. In units of the spread, so that the power cannot overflow."""
        return abs(pairs.sum(width, derivative)) / (n * (n - 1) * (width / spread) ** (derivative + 1))

    ratio = roughness(4, 1.24 * spread * n ** (-1 / 7)) / roughness(6, 1.23 * spread * n ** (-1 / 9))

    def pilot(h: float) -> float:
        """The width at which to measure the wiggles, if the curve is to be drawn with h."""
        return spread * 1.357 * math.pow(ratio, 1 / 7) * math.pow(h / spread, 5 / 7)

    def suggested(h: float) -> float:
        return spread * math.pow(2 * math.sqrt(math.pi) * n * roughness(4, pilot(h)), -1 / 5)

    def only_spikes(h: float) -> bool:
        return h < usual / 10 and pairs.mostly_ties(pilot(h), derivative=4)

    h = largest_root(suggested, start=3 * usual, give_up=only_spikes)
    if h is None:
        raise pairs.too_many_ties("Sheather-Jones")
    return h


def cross_validated(data: ArrayLike) -> float:
    """Least-squares cross-validation, R's bw.ucv: the h at which the other values best predict each one.

    The search starts on the usual range, and widens while the best h is at one of its ends.
    Where repeated values make a narrower h score better without end, it raises.
    """
    sample = as_sample(data)
    n, spread = sample.size, robust_spread(sample, iqr_per_s=1.349)
    pairs, usual = Pairs(sample.ascending, gaussian), _usual_h(spread, n)

    def score(h: float) -> float:
        """The curve's estimated squared error, but for constants."""
        squared_curve = pairs.sum(math.sqrt(2) * h) / math.sqrt(2)
        from_the_others = pairs.sum(h) - n * float(gaussian(0))  # leave each value's own bump out
        return (squared_curve - 2 * from_the_others) * (usual / h)

    def only_spikes(h: float) -> bool:
        # As h shrinks, only equal values still overlap. With this many of them the score falls for ever.
        return h <= 0.01 * usual and pairs.ties * (2 * math.sqrt(2) - 1) >= n

    h = lowest_score(score, start=usual, give_up=only_spikes)
    if h is None:
        raise pairs.too_many_ties("Cross-validation")
    return h


def _usual_h(spread: float, n: int) -> float:
    """The top of the range in which R looks for h. The bottom is a tenth of it."""
    return 1.144 * spread * math.pow(n, -1 / 5)


RULES: dict[str, Callable[[ArrayLike], float]] = {
    "Scott": scott,
    "Silverman": silverman,
    "rule of thumb": rule_of_thumb,
    "Sheather-Jones": sheather_jones,
    "cross-validation": cross_validated,
}
