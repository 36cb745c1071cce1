"""A known density, samples from it, and the sand that their curves misplace."""

from collections.abc import Callable, Sequence
from functools import cache
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from ..kernels import Kernel
from ..numerics.checks import Floats

Counts = NDArray[np.int64]
Density = Callable[[float], object]
#: Whether a mirror stands at the low end, and whether one stands at the high end.
Mirrors = tuple[bool, bool]
NO_MIRRORS = (False, False)
STRIPS = 250


class Truth:
    """A density from `low` to `high`, cut into thin strips. A sample is a count of values in each strip."""

    def __init__(self, density: Density, low: float = 0, high: float = 10) -> None:
        if not (_is_number(low) and _is_number(high) and -np.inf < low < high < np.inf):
            raise ValueError(f"Give two finite numbers, with low below high, and not {low!r} and {high!r}.")
        self.low, self.high, self.strip = low, high, (high - low) / STRIPS
        self.places: Floats = low + self.strip * (np.arange(STRIPS) + 0.5)
        if not callable(density):
            raise ValueError("Give the function itself, with no brackets after its name.")
        with np.errstate(all="ignore"):
            heights = np.array([_height(density, x) for x in self.places.tolist()])
        if not heights.any():
            raise ValueError(f"Your density is zero from {low:g} to {high:g}, so there is no sand to draw.")
        heights /= heights.max()  # or the sum could overflow
        self.sand: Floats = heights / heights.sum()

    def draw(self, N: int, seed: int | Sequence[int]) -> Counts:
        return np.random.default_rng(seed).multinomial(N, self.sand)

    def misplaced(self, samples: Counts, h: float, kernel: Kernel, mirrors: Mirrors = NO_MIRRORS) -> Floats:
        """For each row of counts, the sand that its curve lacks. It has just as much too much elsewhere."""
        shares = samples / samples.sum(axis=-1, keepdims=True)
        mirrored = shares[..., ::-1]
        row = np.concatenate([mirrors[0] * mirrored, shares, mirrors[1] * mirrored], axis=-1)
        # One bump on every strip, all added at once by Fourier's short cut.
        spread = np.fft.irfft(np.multiply(np.fft.rfft(row), _bump_spectrum(h / self.strip, kernel)))
        curve = spread[..., STRIPS : 2 * STRIPS]
        return np.asarray(np.maximum(self.sand - curve, 0).sum(axis=-1))

    def outline(self) -> tuple[Floats, Floats]:
        return np.r_[self.low, self.places, self.high], np.r_[0, self.sand / self.strip, 0]


def _is_number(value: object) -> bool:
    return isinstance(value, Real)


def _height(density: Density, x: float) -> float:
    given = density(x)
    height = np.asarray(given)
    if not (_is_number(given) or (height.size == 1 and height.dtype.kind in "biuf")):
        raise ValueError(f"At x = {x:g} your density gives {given!r:.40}. It must return one real number.")
    value = float(height.item())
    if not np.isfinite(value):
        raise ValueError(f"At x = {x:g} your density is {value}. It must be finite from low to high.")
    if value < 0:
        raise ValueError(f"At x = {x:g} your density is {value:.3g}. Sand cannot be negative.")
    return value


@cache
def _bump_spectrum(h: float, kernel: Kernel) -> NDArray[np.complex128]:
    """Of the sand that a bump puts on each strip, with h counted in strips."""
    distances = np.fft.fftfreq(3 * STRIPS) * 3 * STRIPS
    return np.fft.rfft(kernel.area((distances - 0.5) / h, (distances + 0.5) / h))


def values_of(truth: Truth, counts: Counts) -> Floats:
    return np.repeat(truth.places, counts.astype(np.intp))  # in a browser, repeat takes only 32-bit counts


def whole_number(name: str, value: float, least: float, most: float) -> int:
    if not (_is_number(value) and least <= value <= most and value % 1 == 0):
        reach = f"{least} or more" if most == np.inf else f"from {least} to {most:,}"
        raise ValueError(f"{name} must be a whole number, {reach}, and not {value!r:.40}.")
    return int(value)
