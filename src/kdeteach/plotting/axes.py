"""An axis: its limits, its ticks, and where a value lies along it."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.checks import Floats
from .varying import Json

UNITS = 4000  # the script gets positions as whole numbers: 0 at the low end of an axis, this at the high
FAR = 10**9 * UNITS  # stands for infinity, which is drawn at the frame's edge however the axis is stretched
HEADROOM = 0.1  # of the frame, left clear beyond a mark for which the axis has made room
STRETCH = 1.5  # each set of ticks serves an axis up to this much longer than the last set did
#: Round values in each factor of ten, from many to few.
ROUND_ON_LOGS = [(1, 1.5, 2, 3, 4, 5, 6, 8), (1, 2, 3, 5), (1, 2, 5), (1,)]


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    label: str = ""
    log: bool = False
    named: Mapping[float, str] | None = None  # ticks given by the author
    about: float = 7  # the number of ticks to aim for

    def __post_init__(self) -> None:
        if not (0 if self.log else -math.inf) < self.low < self.high < math.inf:
            raise ValueError(
                f"An axis cannot run from {self.low:g} to {self.high:g}. "
                "Give finite limits with the lower first, above zero on a log axis."
            )

    def inside(self, values: ArrayLike) -> Floats:
        """The values, with infinities moved to the ends of the axis."""
        where = np.asarray(values, float)
        return np.where(where == -np.inf, self.low, np.where(where == np.inf, self.high, where))

    def units(self, values: ArrayLike) -> list[int]:
        """Positions along the axis, from 0 to UNITS within its limits."""
        where, ends = np.atleast_1d(np.asarray(values, float)), np.array([self.low, self.high])
        with np.errstate(divide="ignore", over="ignore"):
            if self.log:
                where, ends = np.log(where.clip(min=0)), np.log(ends)
            units = (where - ends[0]) / (ends[1] - ends[0]) * UNITS
        return list(np.rint(units.clip(-FAR, FAR)).astype(np.int64).tolist())

    def reach(self, values: ArrayLike) -> tuple[int, int]:
        """The ends, in units, of the shortest stretch that holds both the axis and the values."""
        near = [units for units in self.units(values) if abs(units) < FAR]
        return min([0, *near]), max([UNITS, *near])

    def between(self, first: float, last: float) -> Axis:
        """The same axis, from one position in units to another."""
        shares = np.array([first, last]) / UNITS
        if self.log:
            low, high = self.low * (self.high / self.low) ** shares
        else:
            low, high = self.low + (self.high - self.low) * shares
        return replace(self, low=float(low), high=float(high))

    def holding(self, values: ArrayLike) -> Axis:
        """The axis itself if the values fit, or else one that has made room for them."""
        first, last = self.reach(values)
        if (first, last) == (0, UNITS):
            return self
        spare = HEADROOM * (last - first)
        return self.between(first - spare if first < 0 else 0, last + spare if last > UNITS else UNITS)

    def ticks(self) -> dict[float, str]:
        """Round values along the axis, with their labels."""
        if self.named is not None:
            return {at: str(text) for at, text in self.named.items() if self.low <= at <= self.high}
        if self.log:
            powers = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)) + 1)
            values = [m * 10.0**p for p in powers for m in ((1, 2, 5) if len(powers) < 6 else (1,))]
            return {v: f"{v:,g}" for v in values if self.low <= v * (1 + 1e-9) and v <= self.high}
        step = round_step((self.high - self.low) / self.about)
        counts = range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)
        power, size = math.floor(math.log10(step)), math.floor(math.log10(max(-self.low, self.high)))
        form = f",.{max(0, -power)}f" if -5 <= size < 7 else f".{size - power + 1}g"
        return {k * step: format(k * step, form).replace("-", "−").replace("e+0", "e") for k in counts}

    def _placed(self, ticks: dict[float, str]) -> list[tuple[int, str]]:
        return list(zip(self.units(list(ticks)), ticks.values(), strict=True))

    def _own_words(self) -> Mapping[float, str] | None:
        """The author's ticks, unless they are plain numbers, which a longer axis can carry on by itself."""
        plain = [re.fullmatch(r"[-−]?[\d.,]+", str(text)) for text in (self.named or {}).values()]
        return None if plain and all(plain) else self.named

    def stretched_ticks(self, first: int, last: int) -> list[Json]:
        """Sets of ticks for the script, each for a longer axis, until one holds these positions."""
        sets: list[Json] = []
        length = float(UNITS)
        while (first, last) != (0, UNITS) and length < (last - first) * (1 + 2 * HEADROOM):
            length *= STRETCH
            start, stop = UNITS - length if first < 0 else 0, length if last > UNITS else UNITS
            about = self.about * STRETCH * (stop - start) / length  # the first set keeps the usual step
            longer = replace(self.between(start, stop), about=about, named=self._own_words())
            sets.append({"length": length, "ticks": self._placed(longer.ticks())})
        return sets

    def encode(self) -> Json:
        return {
            "low": float(self.low),
            "high": float(self.high),
            "label": str(self.label),
            "ticks": self._placed(self.ticks()),
        }


def finite(groups: Iterable[ArrayLike]) -> Floats:
    """The values of all the groups that an axis could hold."""
    values = np.concatenate([[], *(np.ravel(group) for group in groups)])
    return np.asarray(values[np.isfinite(values)])


def round_step(rough: float) -> float:
    """The nearest of 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(rough))
    return min((m * power for m in (1, 2, 5, 10)), key=lambda step: abs(math.log(step / rough)))


def round_values(low: float, high: float, log: bool, most: int) -> list[float]:
    """Up to `most` values from low to high that a reader would think of first."""
    if log:
        powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)))
        choices = [[m * 10.0**power for power in powers for m in leading] for leading in ROUND_ON_LOGS]
    else:
        power = math.floor(math.log10(high - low))
        steps = [m * 10.0**power for m in (0.1, 0.2, 0.5, 1, 2, 5)]
        choices = [[k * step for k in range(int(low // step), int(high // step) + 1)] for step in steps]
    inside = [[value for value in values if low <= value <= high] for values in choices]
    return next((values for values in inside if len(values) <= most), [])


class View(NamedTuple):
    x: Axis
    y: Axis
