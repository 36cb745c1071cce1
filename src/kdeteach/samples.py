"""The book's data. Every sample is made up or simulated, and none can be changed in place."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def _read_only(*parts: ArrayLike) -> NDArray[np.float64]:
    values = np.concatenate(parts, dtype=float)
    values.flags.writeable = False
    return values


#: Six made-up positions in metres, three of them bunched near the middle.
six = _read_only([1.5, 4.0, 4.8, 5.4, 7.5, 9.0])

_rng = np.random.default_rng(7)
#: 1,000 delivery times in minutes: 600 around 30 and 400 around 45.
delivery_times = _read_only(_rng.normal(30, 4, 600), _rng.normal(45, 4, 400))

_rng = np.random.default_rng(1)
#: 1,000 waiting times in minutes: exponential, with a mean of 5.
waiting_times = _read_only(_rng.exponential(5, 1000))

_rng = np.random.default_rng(3)
#: 900 values spread widely around 50, and 100 packed tightly around 70.
spike = _read_only(_rng.normal(50, 15, 900), _rng.normal(70, 0.5, 100))

# The three mysteries of chapter 12. Their recipes are the solutions, so try the chapter first.

_marks = np.random.default_rng(2).normal(58, 12, 2000).clip(0, 100)
_near_miss = (_marks >= 47) & (_marks < 50)
#: 2,000 simulated marks out of 100, for the mystery of the exam.
exam_marks = _read_only(np.where(_near_miss, 50, _marks))

_rng = np.random.default_rng(1)
#: 2,000 simulated heights in centimetres, for the mystery of the clinic.
adult_heights = _read_only(_rng.normal(170, 7, 2000).round())

_rng = np.random.default_rng(4)
#: 1,000 simulated loading times in seconds, for the mystery of the website.
loading_times = _read_only(_rng.normal(2.5, 0.6, 880), _rng.uniform(3, 40, 120))
