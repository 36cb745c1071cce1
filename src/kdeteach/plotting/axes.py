"""An axis: its limits, its ticks, and where a value lies along it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.checks import Floats
from .controls import Json

UNITS = 4000  # the script gets positions as whole numbers: 0 at the low end of an axis, this at the high


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    label: str = ""
    log: bool = False
    named: Mapping[float, str] | None = None  # ticks given by the author
    about: int = 7  # the number of ticks to aim for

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
        """Positions along the axis. What lies far outside the frame is drawn nearer, still out of sight."""
        where, ends = self.inside(np.atleast_1d(values)), np.array([self.low, self.high])
        if self.log:
            where, ends = np.log(where.clip(min=np.finfo(float).tiny)), np.log(ends)
        share = (where - ends[0]) / (ends[1] - ends[0])
        return list(np.rint(share.clip(-9, 10) * UNITS).astype(int).tolist())

    def ticks(self) -> dict[float, str]:
        """Round values along the axis, with their labels."""
        if self.named is not None:
            return {at: text for at, text in self.named.items() if self.low <= at <= self.high}
        if self.log:
            powers = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)) + 1)
            values = [m * 10.0**p for p in powers for m in ((1, 2, 5) if len(powers) < 6 else (1,))]
            return {v: f"{v:,g}" for v in values if self.low <= v * (1 + 1e-9) and v <= self.high}
        step = round_step((self.high - self.low) / self.about)
        counts = range(math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9) + 1)
        power, size = math.floor(math.log10(step)), math.floor(math.log10(max(-self.low, self.high)))
        form = f",.{max(0, -power)}f" if -5 <= size < 7 else f".{size - power + 1}g"
        return {k * step: format(k * step, form).replace("-", "−").replace("e+0", "e") for k in counts}

    def encode(self) -> Json:
        ticks = self.ticks()
        return {
            "low": float(self.low),
            "high": float(self.high),
            "label": self.label,
            "ticks": list(zip(self.units(list(ticks)), ticks.values(), strict=True)),
        }


def round_step(rough: float) -> float:
    """The nearest of 1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(rough))
    return min((m * power for m in (1, 2, 5, 10)), key=lambda step: abs(math.log(step / rough)))


class View(NamedTuple):
    x: Axis
    y: Axis
