"""Time and memory of each kernel, bounds, weights, scattered x, area, peaks, the rules and the import."""

import contextlib
import subprocess
import sys
import tracemalloc
from collections.abc import Callable

import numpy as np
from timing import ms, print_table, seconds

from kdeteach.bandwidth import RULES, rule_of_thumb
from kdeteach.estimate import area, kde, peaks
from kdeteach.kernels import KERNELS, epanechnikov
from kdeteach.numerics.checks import Floats

Job = Callable[[], object]


def jobs(data: Floats) -> dict[str, Job]:
    h = rule_of_thumb(data)
    x = np.linspace(*np.percentile(data, [0.1, 99.9]), 1024)
    middle, bounds = np.median(data), (data.min(), data.max())
    weights = np.random.default_rng(1).exponential(size=data.size)
    return {
        **{f"`kde`, {k.name}": lambda k=k: kde(x, data, h, kernel=k) for k in KERNELS},
        "`kde`, two bounds": lambda: kde(x, data, h, bounds=bounds),
        "`kde`, weighted": lambda: kde(x, data, h, weights=weights),
        "`kde`, weighted Epanechnikov": lambda: kde(x, data, h, kernel=epanechnikov, weights=weights),
        "`kde`, h / 1,000": lambda: kde(x, data, h / 1000),
        "`kde` at one x": lambda: kde(middle, data, h),
        "`kde` at all N values": lambda: kde(data, data, h),
        "`area`": lambda: area(data, h, high=middle),
        "`peaks`": lambda: peaks(data, h),
        "`peaks`, Epanechnikov": lambda: peaks(data, h, kernel=epanechnikov),
        **{f"`{rule.__name__}`": lambda rule=rule: rule(data) for rule in RULES.values()},
    }


def measure(job: Job, size: int) -> tuple[str, float]:
    """The time as text, marked if a rule refused, and the most memory held as a multiple of `size`."""

    def quietly() -> None:
        with contextlib.suppress(ValueError):
            job()

    tracemalloc.start()
    try:
        job()
        mark = ""
    except ValueError:
        mark = "†"
    memory = tracemalloc.get_traced_memory()[1] / size
    tracemalloc.stop()
    return ms(seconds(quietly, budget=0.03)) + mark, memory


def import_time(module: str) -> float:
    code = f"import time; start = time.perf_counter(); import {module}; print(time.perf_counter() - start)"
    return min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(3))


def main() -> None:
    rng = np.random.default_rng(0)
    columns = {"6": rng.normal(size=6)}
    for n, label in [(1_000, "1,000"), (1_000_000, "10⁶")]:
        columns[f"{label} smooth"] = rng.normal(size=n)
        columns[f"{label} heavy"] = rng.standard_cauchy(n)
        columns[f"{label} rounded"] = rng.normal(0, 5, n).round()
    columns["10⁶ skewed"] = rng.lognormal(0, 3, 1_000_000)
    results = [
        {name: measure(job, data.nbytes) for name, job in jobs(data).items()} for data in columns.values()
    ]
    large = [result for result, data in zip(results, columns.values(), strict=True) if data.size == 1_000_000]
    print_table(
        "Everything else: ms, and the most extra memory at 10⁶ as a multiple of the data (†: refuses)",
        ["", *columns, "memory"],
        (
            [name, *(result[name][0] for result in results), f"{max(r[name][1] for r in large):.1f}"]
            for name in results[0]
        ),
    )
    modules = ["numpy", "kdeteach", "scipy.stats"]
    print_table("Import in a new process", ["module", "ms"], ([m, ms(import_time(m))] for m in modules))


if __name__ == "__main__":
    main()
