"""Five rules that choose h from the data."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .fast import linear_bins
from .inputs import Floats, as_data


def _varied(data: ArrayLike) -> Floats:
    data = as_data(data)
    if data.min() == data.max():
        raise ValueError(f"All {data.size} values are {data[0]:g}, so no rule can choose h. Give h yourself.")
    return data


def _spread(data: Floats, c: float) -> float:
    s = float(data.std(ddof=1))
    return min(s, float(np.ptp(np.percentile(data, [25, 75]))) / c) or s


def scott(data: ArrayLike) -> float:
    """Scott's rule, the default of SciPy and seaborn."""
    data = _varied(data)
    return float(data.std(ddof=1) * data.size**-0.2)


def silverman(data: ArrayLike) -> float:
    """Silverman's rule as SciPy has it."""
    return float(scott(data) * 0.75**-0.2)


def rule_of_thumb(data: ArrayLike) -> float:
    """R's default, bw.nrd0."""
    data = _varied(data)
    return float(0.9 * _spread(data, 1.34) * data.size**-0.2)


def _pairs(data: Floats) -> tuple[Floats, Floats]:
    step = np.ptp(data) / 8191
    counts = np.fft.irfft(np.abs(np.fft.rfft(linear_bins(data, data.min(), step, 8192), 16384)) ** 2)[:8192]
    counts[1:] *= 2
    return np.arange(8192) * step, counts


def sheather_jones(data: ArrayLike) -> float:
    """R's bw.SJ."""
    data = _varied(data)
    n, scale, (gaps, counts) = data.size, _spread(data, 1.349), _pairs(data)

    def rough(order: int, g: float) -> float:
        u = gaps / g
        shape = np.polynomial.HermiteE.basis(order)(u) * np.exp(-(u**2) / 2) / math.sqrt(2 * math.pi)
        return float(abs(counts @ shape) / (n * (n - 1) * g ** (order + 1)))

    pilot = 1.357 * (rough(4, 1.24 * scale * n ** (-1 / 7)) / rough(6, 1.23 * scale * n ** (-1 / 9))) ** (
        1 / 7
    )
    h = 3 * scale
    for _ in range(40):
        h = (2 * math.sqrt(math.pi) * n * rough(4, pilot * h ** (5 / 7))) ** -0.2
    return h


def cross_validated(data: ArrayLike) -> float:
    """R's bw.ucv."""
    data = _varied(data)
    n, (gaps, counts) = data.size, _pairs(data)
    hs = scott(data) * np.geomspace(0.02, 2, 400)
    scores = []
    for h in hs:
        e = np.exp(-((gaps / h) ** 2) / 4)
        scores.append((counts @ (e - math.sqrt(8) * e**2) + math.sqrt(8) * n) / h)
    best = int(np.argmin(scores))
    if best in (0, hs.size - 1):
        raise ValueError("Cross-validation finds no best h. Use sheather_jones, or give h yourself.")
    return float(hs[best])


RULES: dict[str, Callable[[ArrayLike], float]] = {
    "Scott": scott,
    "Silverman": silverman,
    "rule of thumb": rule_of_thumb,
    "Sheather-Jones": sheather_jones,
    "cross-validation": cross_validated,
}
