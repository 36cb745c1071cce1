"""What the benchmarks share: a timer, and a printer of Markdown tables."""

import time
from collections.abc import Callable, Iterable


def seconds(job: Callable[[], object], budget: float = 0.1) -> float:
    """The shortest time of a job that is run at least twice, and again until the budget is spent."""
    times: list[float] = []
    while len(times) < 2 or sum(times) < budget:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def ms(time_in_seconds: float) -> str:
    """Milliseconds, to three digits."""
    value = 1000 * time_in_seconds
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def print_table(title: str, header: list[str], rows: Iterable[list[str]]) -> None:
    """Print a Markdown table, each row as soon as it is ready."""
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|---|{'---:|' * (len(header) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
