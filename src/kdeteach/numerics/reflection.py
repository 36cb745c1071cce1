"""Bounds act as mirrors: what a bump spills past one is folded back inside."""

import math

import numpy as np

from .checks import Floats


def mirrors(low: float, high: float, reach: float) -> tuple[Floats, Floats]:
    """Signs and shifts such that sign * x + shift is x and each image of x that a bump can reach."""
    images = [(1, 0.0), *((-1, 2 * bound) for bound in (low, high) if math.isfinite(bound))]
    # Two mirrors also reflect each other's images, which repeat at twice the distance between them.
    period = 2 * (high - low)
    turns = int(reach / period + 0.501)  # to the nearest whole number, and upward if in doubt
    for turn in range(1, turns + 1):
        shift = turn * period
        images += [(1, shift), (1, -shift), (-1, 2 * low - shift), (-1, 2 * high + shift)]
    signs, shifts = np.transpose(images)
    return signs, shifts


def fold(x: Floats, low: float, high: float) -> Floats:
    """The place between the bounds of which x is an image."""
    x = np.where(x < low, 2 * low - x, x) if math.isfinite(low) else x
    if math.isfinite(high):
        past = (x - high) % (2 * (high - low))
        x = np.where(x > high, high - np.minimum(past, 2 * (high - low) - past), x)
    return np.clip(x, low, high)
