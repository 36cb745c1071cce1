"""The book's data. Every sample is made up or simulated, and none can be changed in place."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

__all__ = [
    "six", "delivery_times", "waiting_times", "spike", "exam_marks", "adult_heights", "loading_times",
]  # fmt: skip


def _read_only(*parts: ArrayLike) -> NDArray[np.float64]:
    values = np.concatenate(parts, dtype=float)
    values.flags.writeable = False
    return values


#: Six made-up positions in metres, three of them bunched near the middle.
six = _read_only([1.5, 4.0, 4.8, 5.4, 7.5, 9.0])
#: 1,000 delivery times in minutes: 600 around 30 and 400 around 45.
delivery_times: NDArray[np.float64]
#: 1,000 waiting times in minutes: exponential, with a mean of 5.
waiting_times: NDArray[np.float64]
#: 900 values spread widely around 50, and 100 packed tightly around 70.
spike: NDArray[np.float64]
#: 2,000 simulated marks out of 100, for the mystery of the exam.
exam_marks: NDArray[np.float64]
#: 2,000 simulated heights in centimetres, for the mystery of the clinic.
adult_heights: NDArray[np.float64]
#: 1,000 simulated loading times in seconds, for the mystery of the website.
loading_times: NDArray[np.float64]


@cache
def __getattr__(name: str) -> NDArray[np.float64]:
    """A sample is drawn at its first use, since the browser takes a while to load NumPy's random numbers."""
    match name:
        case "delivery_times":
            rng = np.random.default_rng(7)
            return _read_only(rng.normal(30, 4, 600), rng.normal(45, 4, 400))
        case "waiting_times":
            return _read_only(np.random.default_rng(1).exponential(5, 1000))
        case "spike":
            rng = np.random.default_rng(3)
            return _read_only(rng.normal(50, 15, 900), rng.normal(70, 0.5, 100))
        # The three mysteries of chapter 12. Their recipes are the solutions, so try the chapter first.
        case "exam_marks":
            marks = np.random.default_rng(2).normal(58, 12, 2000).clip(0, 100)
            near_miss = (marks >= 47) & (marks < 50)
            return _read_only(np.where(near_miss, 50, marks))
        case "adult_heights":
            return _read_only(np.random.default_rng(1).normal(170, 7, 2000).round())
        case "loading_times":
            rng = np.random.default_rng(4)
            return _read_only(rng.normal(2.5, 0.6, 880), rng.uniform(3, 40, 120))
    raise AttributeError(f"There is no sample {name!r}. The samples are {', '.join(__all__)}.")


def __dir__() -> list[str]:
    return __all__
