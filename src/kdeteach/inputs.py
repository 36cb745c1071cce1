"""Data on the log ruler of chapter 6."""

import numpy as np
from numpy.typing import ArrayLike

from .numerics.checks import Floats, as_data


def logs(data: ArrayLike) -> Floats:
    """The natural logarithm of each value."""
    values = as_data(data)
    if count := np.count_nonzero(values <= 0):
        raise ValueError(
            f"A log needs positive values, and {count:,} of {values.size:,} {'is' if count == 1 else 'are'} "
            "zero or negative. Reflect instead, with bounds=(0, None), or drop those values."
        )
    return np.log(values)
