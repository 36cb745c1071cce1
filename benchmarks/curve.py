"""A 1,024-point Gaussian curve with h given, beside SciPy, statsmodels' FFT and KDEpy's FFT.

The second table gives each value a weight.
"""

import numpy as np
from KDEpy import FFTKDE
from scipy.stats import gaussian_kde
from statsmodels.nonparametric.kde import KDEUnivariate
from threadpoolctl import threadpool_limits
from timing import ms, print_table, seconds

from kdeteach.bandwidth import scott
from kdeteach.estimate import bump, kde

SIZES = [6, 1_000, 100_000, 1_000_000, 10_000_000]
#: SciPy's time grows with N times the grid: above this it would take minutes.
SCIPY_UP_TO = 100_000
#: With weights, statsmodels has no FFT, and holds N times the grid in memory several times over.
WEIGHTED_STATSMODELS_UP_TO = 1_000


def row(n: int, weighted: bool) -> list[str]:
    rng = np.random.default_rng(n)
    data = rng.normal(size=n)
    weights = rng.exponential(size=n) if weighted else None
    h = scott(data, weights=weights)
    factor = h / np.sqrt(np.cov(data, aweights=weights))
    x = np.linspace(data.min() - 3 * h, data.max() + 3 * h, 1024)  # the grid that statsmodels makes
    jobs = {
        "kdeteach": lambda: kde(x, data, h, weights=weights),
        "SciPy": lambda: gaussian_kde(data, factor, weights)(x),
        "statsmodels": lambda: (
            KDEUnivariate(data).fit(bw=h, gridsize=x.size, weights=weights, fft=not weighted).density
        ),
        "KDEpy": lambda: FFTKDE(bw=h).fit(data, weights).evaluate(x),
    }
    if n > SCIPY_UP_TO:
        del jobs["SciPy"]
    if weighted and n > WEIGHTED_STATSMODELS_UP_TO:
        del jobs["statsmodels"]
    checked = slice(None) if n <= 1_000 else slice(32, None, 64)
    exact = np.array([np.average(bump(at, data, h), weights=weights) for at in x[checked]])
    errors = {name: np.abs(job()[checked] - exact).max() / exact.max() for name, job in jobs.items()}
    # The libraries take turns, so that a busy moment slows none of them alone.
    times = dict.fromkeys(jobs, np.inf)
    for _ in range(3):
        for name, job in jobs.items():
            times[name] = min(times[name], seconds(job))
    cells = [
        f"{ms(times[name])} ({errors[name]:.0e})" if name in jobs else "not run"
        for name in ["kdeteach", "SciPy", "statsmodels", "KDEpy"]
    ]
    ours = times.pop("kdeteach")
    return [f"{n:,}", *cells, f"{min(times.values()) / ours:.1f}"]


def main() -> None:
    # After one large array is freed, the C allocator keeps its memory. Without that, a library's time
    # depends on what ran before it.
    np.ones(2_000_000)
    with threadpool_limits(1):  # on a busy machine, waiting for threads costs SciPy 15 ms a call
        print_table(
            "A 1,024-point curve: ms (largest error, as a share of the peak)",
            ["N", "kdeteach", "SciPy", "statsmodels FFT", "KDEpy FFT", "fastest peer / kdeteach"],
            (row(n, weighted=False) for n in SIZES),
        )
        print_table(
            "The same with weights",
            ["N", "kdeteach", "SciPy", "statsmodels", "KDEpy FFT", "fastest peer / kdeteach"],
            (row(n, weighted=True) for n in SIZES),
        )


if __name__ == "__main__":
    main()
