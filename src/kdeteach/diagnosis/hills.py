"""The curve at many widths from one binning, and the peaks that stand out from each curve."""

import math

import numpy as np

from ..numerics.binning import linear_bins
from ..numerics.checks import Floats

#: The narrowest curve has this many times less than the default h.
ZOOM = 32


class Curves:
    """Gaussian curves of sorted values, for widths from h / ZOOM to a few h, on the points `x`."""

    def __init__(self, values: Floats, h: float) -> None:
        # The thin ends of a long tail can hold no peak that counts, and would take most of the points.
        cut = values.size // 500
        low = max(values[0], values[cut] - 4 * h) - 8 * h
        high = min(values[-1], values[-1 - cut] + 4 * h) + 8 * h
        self.n, self.step = values.size, h / ZOOM / 2
        self.size = 1 << int((high - low) / self.step).bit_length()
        self.low = low
        self.spectrum = np.fft.rfft(linear_bins(values, low, self.step, self.size))

    def at(self, width: float) -> tuple[Floats, Floats]:
        """Points and heights of the curve. A wide curve needs, and gets, fewer points."""
        size = self.size >> max(0, int(math.log2(width / self.step / 5)))
        step = self.step * self.size / size
        waves = np.arange(size // 2 + 1) * (2 * math.pi * width / (self.step * self.size))
        counts = np.fft.irfft(self.spectrum[: waves.size] * np.exp(-(waves**2) / 2), size)
        return self.low + step * np.arange(size), np.maximum(counts, 0) / (self.n * step)


def summits(y: Floats, drop: float) -> list[int]:
    """Where y has a peak that it falls from by `drop` on both sides before it climbs higher (prominence)."""
    y = np.concatenate([[0], y, [0]])
    rising = np.diff(y) > 0
    turns = np.append(np.flatnonzero(rising[:-1] != rising[1:]) + 1, y.size - 1)
    found, top, extreme, climbing = [], 0, 0.0, False
    for i, height in zip(turns.tolist(), y[turns].tolist(), strict=True):
        if height > extreme if climbing else height < extreme:
            top, extreme = i, height
        elif abs(height - extreme) >= drop:
            if climbing:
                found.append(top - 1)
            top, extreme, climbing = i, height, not climbing
    return found


def valleys(y: Floats, tops: list[int]) -> list[int]:
    """The lowest place between each peak and the next."""
    return [a + int(np.argmin(y[a:b])) for a, b in zip(tops, tops[1:], strict=False)]


def noise(n: int, width: float) -> float:
    """The standard error of a difference between two heights, after taking their square roots.

    The variance of a height f is f / (2 sqrt(pi) n width). That of its root does not depend on f.
    """
    return math.sqrt(1 / (4 * math.sqrt(math.pi) * n * width))
