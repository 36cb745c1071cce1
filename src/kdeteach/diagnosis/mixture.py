"""Two groups or one? A mixture of two normal curves against single shapes, by likelihood."""

import numpy as np

from ..numerics.checks import Floats


def two_group_gain(values: Floats, cut: float) -> float:
    """The log likelihood by which two groups, first parted at `cut`, beat the best shape with one peak."""
    every = max(1, values.size // 1000)
    spread = values.std()
    x = (values[every // 2 :: every] - values.mean()) / spread
    upper = x > (cut - values.mean()) / spread
    if min(upper.sum(), (~upper).sum()) < 3:
        return 0.0
    member = np.array([~upper, upper], dtype=float)
    for _ in range(5):  # steps of EM, with one variance for both groups
        size = member.sum(axis=1, keepdims=True)
        squares = (x - member @ x[:, None] / size) ** 2
        variance = np.sum(member * squares) / x.size + 1e-6
        heights = size / x.size * np.exp(-squares / (2 * variance)) / np.sqrt(2 * np.pi * variance) + 1e-300
        member = heights / heights.sum(axis=0)
    normal = np.log(2 * np.pi * np.e) / 2
    flat = np.log(np.ptp(x) * (x.size + 1) / (x.size - 1))  # a sample's range falls short of the true one
    exponential = 1 + np.log(min(-x.min(), x.max()))
    return float(values.size * (np.log(heights.sum(axis=0)).mean() + min(normal, flat, exponential)))
