"""Five rules that choose h from the data. A rule with no honest answer raises ValueError."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .kernels import gaussian
from .numerics.checks import SMALLEST, Floats, data_and_ends, weighed
from .numerics.pairs import Pairs


def scott(data: ArrayLike, *, weights: ArrayLike | None = None) -> float:
    """Scott's rule, the default of SciPy and seaborn: s N^(-1/5), where s is the standard deviation."""
    n, s = _size_and_deviation(data, weights)
    return s * math.pow(n, -1 / 5)


def silverman(data: ArrayLike, *, weights: ArrayLike | None = None) -> float:
    """Silverman's rule as SciPy has it: s (3N/4)^(-1/5), which is 6 % wider than Scott's."""
    n, s = _size_and_deviation(data, weights)
    return s * math.pow(3 * n / 4, -1 / 5)


def rule_of_thumb(data: ArrayLike) -> float:
    """R's default, bw.nrd0: 0.9 min(s, IQR/1.34) N^(-1/5). A few far values do not inflate it."""
    data, s = _with_deviation(data)
    return 0.9 * _robust_spread(np.sort(data), s, 1.34) * math.pow(data.size, -1 / 5)


def sheather_jones(data: ArrayLike) -> float:
    """Sheather and Jones's rule, R's bw.SJ: it measures how wiggly the data is, and fits h to that.

    h is the largest root of their equation. Where repeated values drive that root towards zero, it raises.
    """
    data, s = _with_deviation(data)
    n, pairs = data.size, Pairs(data)
    spread = _robust_spread(pairs.values, s, 1.349)
    usual, ties = _usual_h(spread, n), pairs.ties()

    def roughness(derivative: int, width: float) -> float:
        """In units of the spread, so that the high power cannot overflow."""
        return abs(pairs.sum(width, derivative)) / (n * (n - 1) * (width / spread) ** (derivative + 1))

    ratio = roughness(4, 1.24 * spread * n ** (-1 / 7)) / roughness(6, 1.23 * spread * n ** (-1 / 9))

    def pilot(h: float) -> float:
        return spread * 1.357 * math.pow(ratio, 1 / 7) * math.pow(h / spread, 5 / 7)

    def suggested(h: float) -> float:
        return spread * math.pow(2 * math.sqrt(math.pi) * n * roughness(4, pilot(h)), -1 / 5)

    h = 3 * usual
    while suggested(h) > h:
        h *= 2
    # A wider h always suggests a wider h. So, from above, following the suggestions never skips a root.
    while True:
        previous, h = h, suggested(h)
        if h < usual / 10 and ties * 3 * gaussian(0) > pairs.sum(pilot(h), 4) / 2:
            raise _too_many_ties("Sheather-Jones", pairs)
        if h > previous * (1 - 1e-9):
            return h


def cross_validated(data: ArrayLike) -> float:
    """Least-squares cross-validation, R's bw.ucv: the h at which the other values best predict each one.

    The search starts on the usual range, and widens while the best h is at one of its ends.
    Where repeated values make a narrower h score better without end, it raises.
    """
    data, s = _with_deviation(data)
    n, pairs = data.size, Pairs(data)
    usual = _usual_h(_robust_spread(pairs.values, s, 1.349), n)

    def score(step: float) -> float:
        """The estimated error, but for constants, at an h so many steps above the usual one."""
        h = usual * 10 ** (step / _STEPS)
        others = pairs.sum(h) - n * float(gaussian(0))
        return (pairs.sum(math.sqrt(2) * h) / math.sqrt(2) - 2 * others) * (usual / h)

    # As h shrinks, only equal values still overlap. With this many of them the score falls for ever.
    bottomless = pairs.ties() * (2 * math.sqrt(2) - 1) >= n
    scores = {step: score(step) for step in range(-_STEPS, 1)}
    while (best := min(scores, key=scores.__getitem__)) in (min(scores), max(scores)):
        if bottomless and best <= -2 * _STEPS:
            raise _too_many_ties("Cross-validation", pairs)
        beyond = best - 1 if best == min(scores) else best + 1
        scores[beyond] = score(beyond)
    return usual * math.pow(10, _lowest(score, best - 1, best + 1) / _STEPS)


#: Cross-validation tries this many values of h in each factor of ten before it closes in.
_STEPS = 24

RULES: dict[str, Callable[[ArrayLike], float]] = {
    "Scott": scott,
    "Silverman": silverman,
    "rule of thumb": rule_of_thumb,
    "Sheather-Jones": sheather_jones,
    "cross-validation": cross_validated,
}


def _with_deviation(data: ArrayLike) -> tuple[Floats, float]:
    """The checked data and its standard deviation."""
    data, smallest, largest = data_and_ends(data)
    # Not s == 0: the standard deviation of fifty 0.1s comes out as 2.8e-17.
    if _same(smallest, largest):
        subject = f"All {data.size:,} values are" if data.size > 1 else "The only value is"
        raise ValueError(f"{subject} {smallest:g}, so no rule can choose h. Give h yourself.")
    # In units of the range, the squares neither overflow nor vanish.
    scaled = data - smallest
    scaled /= largest - smallest
    scaled -= scaled.mean()
    return data, (largest - smallest) * math.sqrt(np.square(scaled, out=scaled).sum() / (data.size - 1))


def _size_and_deviation(data: ArrayLike, weights: ArrayLike | None) -> tuple[float, float]:
    """The effective number of values and their standard deviation, as SciPy has them."""
    if weights is None:
        data, s = _with_deviation(data)
        return data.size, s
    data, weights, smallest, largest = weighed(data, weights)
    assert weights is not None
    shares, top = weights / weights.sum(), weights.argmax()
    if _same(smallest, largest) or shares[data != data[top]].sum() < 1e-15:
        raise ValueError(f"All the weight is on {data[top]:g}, so no rule can choose h. Give h yourself.")
    scaled = (data - data[top]) / (largest - smallest)
    scaled -= np.sum(shares * scaled)
    others = 1 - shares
    others[top] = np.delete(shares, top).sum()
    variance = np.sum(shares * scaled**2) / np.sum(shares * others)
    return 1 / float(np.sum(shares**2)), (largest - smallest) * math.sqrt(variance)


def _same(a: float, b: float) -> bool:
    """Equal but for rounding, as 0.1 + 0.2 and 0.3 are."""
    return math.isclose(a, b, rel_tol=1e-15)


def _robust_spread(ascending: Floats, s: float, iqr_per_s: float) -> float:
    """The smaller of s and what the quartiles say that s should be; s if the quartiles are equal."""

    def quantile(share: float) -> float:
        i, rest = divmod(share * (ascending.size - 1), 1)
        return float(np.interp(rest, [0, 1], ascending[int(i) : int(i) + 2]))

    lower, upper = quantile(0.25), quantile(0.75)
    spread = s if _same(lower, upper) else min(s, (upper - lower) / iqr_per_s)
    if spread < SMALLEST * max(1, -ascending[0], ascending[-1]):
        raise ValueError(
            f"Most values lie within {spread:g} of each other, which is too little to compute with. "
            "Change the units, or take logarithms."
        )
    return spread


def _usual_h(spread: float, n: int) -> float:
    """The top of the range in which R looks for h. The bottom is a tenth of it."""
    return 1.144 * spread * math.pow(n, -1 / 5)


def _lowest(f: Callable[[float], float], low: float, high: float) -> float:
    """Where f is lowest between two points, by golden-section search."""
    golden = (math.sqrt(5) - 1) / 2
    best = low + golden * (high - low)
    least = f(best)
    while abs(high - low) > 1e-5:
        trial = high - golden * (high - low)
        if (value := f(trial)) < least:
            high, best, least = best, trial, value
        else:
            low, high = high, trial
    return best


def _too_many_ties(rule: str, pairs: Pairs) -> ValueError:
    distinct = 1 + np.count_nonzero(pairs.values[1:] != pairs.values[:-1])
    return ValueError(
        f"{rule} finds no honest h: values repeat ({distinct:,} distinct among {pairs.values.size:,}), and "
        "it narrows h until each is a spike. Use rule_of_thumb, give h yourself, or draw a histogram."
    )
