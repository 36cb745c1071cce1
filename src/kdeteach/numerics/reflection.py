"""Bounds act as mirrors: what a bump spills past one is folded back inside."""

import math

import numpy as np

from ..kernels import Kernel, epanechnikov, gaussian, triangular
from .binning import CHUNK
from .checks import Floats
from .fast import TERMS, Bumps

#: Once h is this many times the distance between two bounds, the curve is flat to within 1e-4.
#: The box, with its sharp edges, takes longest to even out.
FLAT_FROM = {gaussian: 3, triangular: 60, epanechnikov: 60}
BOX_FLAT_FROM = 6_000


def is_flat(h: float, kernel: Kernel, low: float, high: float) -> bool:
    """Whether the bumps are folded so many times that the curve is level from bound to bound."""
    return h > FLAT_FROM.get(kernel, BOX_FLAT_FROM) * (high - low)


def mirrors(low: float, high: float, reach: float) -> tuple[Floats, Floats]:
    """Signs and shifts such that sign * x + shift is x and each image of x that a bump can reach."""
    images = [(1, 0.0), *((-1, 2 * bound) for bound in (low, high) if math.isfinite(bound))]
    # Two mirrors also reflect each other's images, which repeat at twice the distance between them.
    period = 2 * (high - low)
    for turn in range(1, int(reach / period + 0.501) + 1):
        shift = turn * period
        images += [(1, shift), (1, -shift), (-1, 2 * low - shift), (-1, 2 * high + shift)]
    signs, shifts = np.transpose(images)
    return signs, shifts


def reflected_sum(x: Floats, bumps: Bumps, n: int, low: float, high: float, terms: int = TERMS) -> Floats:
    """The sum of n bumps over x and its images, and zero outside the bounds."""
    if low == -math.inf and high == math.inf:
        return bumps.sum(x, terms)
    inside = (x >= low) & (x <= high)
    if is_flat(bumps.h, bumps.kernel, low, high):
        return np.where(inside, n * bumps.h / (high - low), 0.0)
    signs, shifts = mirrors(low, high, bumps.kernel.reach * bumps.h)
    total = np.zeros(x.size)
    rows = CHUNK // (x.size + 1) + 1
    for i in range(0, signs.size, rows):
        images = signs[i : i + rows, None] * x + shifts[i : i + rows, None]
        total += bumps.sum(images.ravel(), terms).reshape(images.shape).sum(axis=0)
    total *= inside
    return total


def fold(x: Floats, low: float, high: float) -> Floats:
    """The place between the bounds of which x is an image."""
    x = np.where(x < low, 2 * low - x, x) if math.isfinite(low) else x
    if math.isfinite(high):
        past = (x - high) % (2 * (high - low))
        x = np.where(x > high, high - np.minimum(past, 2 * (high - low) - past), x)
    return np.clip(x, low, high)
