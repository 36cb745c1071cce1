"""The book's data. All four samples are made up or simulated, and none can be changed in place."""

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
