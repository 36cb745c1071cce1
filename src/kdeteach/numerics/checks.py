"""Checks on what a caller hands in. Each error names the cause and the remedy."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Floats = NDArray[np.float64]
#: The lowest and the highest possible value. None stands for no limit.
type Bounds = tuple[float | None, float | None]
#: Below this, floats lose their digits, and dividing by one overflows.
SMALLEST = 1e-290
#: Above this, the sum of a few values overflows.
LARGEST = 1e300
#: Weights need no scaling if the heaviest is within this factor of 1.
ORDINARY_WEIGHT = 1e12
#: Up to here, a float holds every whole number.
LARGEST_WHOLE = 2**53


def as_floats(values: ArrayLike, name: str) -> Floats:
    """An array of floats of any shape, with NaN wherever a value is missing."""
    floats = _converted(values, name)
    were_floats = getattr(getattr(values, "dtype", None), "kind", None) == "f"
    if not were_floats and (large := np.abs(floats) >= LARGEST_WHOLE).any():
        given = np.asarray(values, dtype=object)[large]
        check_whole((int(value) for value in given if isinstance(value, int | np.integer)), name)
    return floats


def check_whole(numbers: Iterable[int], name: str) -> None:
    """Refuse whole numbers that a float would round."""
    for number in numbers:
        if int(float(number)) != number:
            raise ValueError(
                f"{number} in {name} has more digits than a float can hold, so values near it would merge. "
                "Subtract the smallest value first, or use larger units, such as seconds for nanoseconds."
            )


def _converted(values: ArrayLike, name: str) -> Floats:
    if hasattr(values, "filled"):  # a masked array, whose hidden values must not count
        values = np.ma.filled(np.ma.asarray(values, dtype=float), np.nan)
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} differ in length. Give one flat list of numbers.") from None
    if array.dtype.kind in "biuf":
        return array.astype(float, copy=False)
    if array.dtype.kind in "mM":
        raise ValueError(f"There are dates or durations in {name}. Turn them into numbers, such as days.")
    if array.ndim == 0:
        raise ValueError(f"Expected numbers for {name}, not {values!r:.40}. Give a list or an array.")
    return np.array([_as_float(value, name) for value in array.ravel().tolist()]).reshape(array.shape)


def _as_float(value: object, name: str) -> float:
    # pandas' NA is known by its name, so that pandas need not be imported.
    if value is None or type(value).__name__ == "NAType":
        return math.nan
    try:
        return float(value)  # type: ignore[arg-type]  # what is no number is caught below
    except TypeError, ValueError, OverflowError:
        raise ValueError(
            f"{value!r:.40} in {name} is not a number. Remove such values, or turn them into numbers."
        ) from None


def as_data(data: ArrayLike) -> Floats:
    """One column of finite numbers, from a list, an array, a Series or a table with one column."""
    return data_and_ends(data)[0]


def data_and_ends(data: ArrayLike) -> tuple[Floats, float, float]:
    """What `as_data` gives, with its smallest and largest value, which the check finds anyway."""
    values = as_floats(data, "the data")
    if values.size == 0:
        raise ValueError("The data is empty. Give at least one value.")
    if values.ndim != 1:
        if values.shape not in [(), (values.size, 1)]:
            raise ValueError(f"The data has shape {values.shape}. Give one column, such as data[:, 0].")
        values = values.ravel()
    smallest, largest = float(np.minimum.reduce(values)), float(np.maximum.reduce(values))
    if not -math.inf < smallest <= largest < math.inf:
        raise ValueError(
            f"The data has missing (NaN) or infinite values: {np.sum(~np.isfinite(values)):,} of "
            f"{values.size:,}. Drop them first, with data[np.isfinite(data)] or data.dropna()."
        )
    if largest > LARGEST or smallest < -LARGEST:
        raise ValueError(
            f"The data runs from {smallest:g} to {largest:g}, and arithmetic overflows beyond 1e300. "
            "Such a value is often a code for a missing one. Drop it, or change the units."
        )
    return values, smallest, largest


def as_weights(weights: ArrayLike | None, data: Floats) -> Floats | None:
    """One weight for each value of the data, in the same order, scaled to a mean of 1. None stays None."""
    if weights is None:
        return None
    checked = checked_weights(weights, data)
    return np.asarray(checked / checked.mean())


def checked_weights(weights: ArrayLike, data: Floats) -> Floats:
    """One weight for each value, on a scale at which their sums and squares neither overflow nor vanish."""
    if isinstance(weights, str):
        raise ValueError(
            f"weights must be numbers, not the name {weights!r:.40}. Give the column itself, "
            f"such as table[{weights!r:.40}]."
        )
    values = _converted(weights, "the weights")
    if values.shape not in [(data.size,), (data.size, 1)]:
        given = f"{values.size:,}" if values.ndim < 2 else f"shape {values.shape}"
        raise ValueError(
            f"The data and the weights differ in length: {data.size:,} and {given}. "
            "Give one weight for each value."
        )
    lightest, heaviest = values.min(), values.max()
    if not -math.inf < lightest <= heaviest < math.inf:
        raise ValueError(
            f"The weights have missing (NaN) or infinite values: {np.sum(~np.isfinite(values)):,} of "
            f"{values.size:,}. Drop those rows, or give them a weight of 0."
        )
    if lightest < 0:
        raise ValueError(
            f"The weights have negative values: {np.sum(values < 0):,} of {values.size:,}. "
            "A weight is a value's share of the curve, so give 0 or more."
        )
    if heaviest == 0:
        raise ValueError("The weights are all zero, so there is no curve. Give some value a weight above 0.")
    if 1 / ORDINARY_WEIGHT < heaviest < ORDINARY_WEIGHT:
        return values.ravel()  # a scaled copy would take as long as the whole curve
    return np.asarray(values.ravel() / heaviest)


def as_x(x: ArrayLike) -> Floats:
    """The places at which to evaluate a curve: numbers in any shape, none of them missing."""
    values = as_floats(x, "x")
    if count := np.count_nonzero(np.isnan(values)):
        raise ValueError(f"x has missing (NaN) values: {count:,} of {values.size:,}. Drop them first.")
    return values


def as_h(h: float) -> float:
    """A bandwidth: one finite number above zero."""
    try:
        h = float(h)
    except TypeError, ValueError:
        raise ValueError(f"h must be one number, not {h!r:.40}. For a rule's h, give scott(data).") from None
    if not 0 < h < math.inf:
        raise ValueError(f"h must be positive and finite, not {h:g}. Give a width above 0, or scott(data).")
    return h


def check_interval(low: float, high: float) -> None:
    """Refuse the ends of an area unless they are in order."""
    if not low <= high:
        raise ValueError(f"No area runs from low={low:g} to high={high:g}. Give two numbers, low first.")


def as_limits(bounds: Bounds) -> tuple[float, float]:
    """The two bounds, infinite where there is none."""
    try:
        first, second = bounds
        low = -math.inf if first is None else float(first)
        high = math.inf if second is None else float(second)
    except TypeError, ValueError:
        raise ValueError(
            f"bounds must be a pair, not {bounds!r:.40}. Give (0, None) or (0, 1), say."
        ) from None
    if not low < high:
        raise ValueError(
            f"The bounds {bounds} leave no room. Give the lower one first, and None for no limit."
        )
    return low, high


def allowing_float32(low: float, high: float, data: Floats) -> tuple[float, float]:
    """As a float32, 0.3 is 0.30000001. If that is how the data was stored, the bounds are rounded alike."""
    with np.errstate(over="ignore"):
        if np.array_equal(data, data.astype(np.float32)):
            return min(low, float(np.float32(low))), max(high, float(np.float32(high)))
    return low, high


def as_bounds(bounds: Bounds, data: Floats) -> tuple[float, float]:
    """The two bounds, infinite where there is none. All the data must lie within them."""

    def crossed(low: float, high: float) -> bool:
        return bool((low > -math.inf and data.min() < low) or (high < math.inf and data.max() > high))

    low, high = as_limits(bounds)
    if not crossed(low, high):
        return low, high
    low, high = allowing_float32(low, high, data)
    if crossed(low, high):
        raise ValueError(
            f"The data has values outside the bounds {bounds}: {np.sum((data < low) | (data > high)):,} of "
            f"{data.size:,}. It runs from {data.min():g} to {data.max():g}. "
            "Widen the bounds, or drop those values."
        )
    return low, high
