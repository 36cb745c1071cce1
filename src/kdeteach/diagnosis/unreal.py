"""Values that cannot be measurements: those outside the given bounds, and codes for "missing"."""

from dataclasses import dataclass

import numpy as np

from ..numerics.checks import Floats, allowing_float32
from .codes import find_codes
from .finding import counted, findable, listed, named


@dataclass(frozen=True)
class Unreal:
    """Sorted values, parted into the impossible ones, the coded ones and the rest."""

    rest: Floats
    impossible: Floats
    coded: Floats
    #: The likely codes, the impossible ones among them too.
    codes: list[float]
    #: The bounds, rounded as the data was.
    limits: tuple[float, float]

    @property
    def size(self) -> int:
        return self.impossible.size + self.coded.size

    def sentences(self) -> list[str]:
        said = []
        if self.impossible.size:
            low, high = self.limits
            sides = [f"below {findable(low)}"] * bool(self.impossible[0] < low)
            sides += [f"above {findable(high)}"] * bool(self.impossible[-1] > high)
            are = counted(self.impossible.size, "is", "are")
            said.append(f"{are} impossible, being {' or '.join(sides)}: {named(self.impossible, self.rest)}.")
            if codes := [findable(code) for code in self.codes if code in self.impossible]:
                said.append(f"A likely code for 'missing' is among them: {listed(codes)}.")
        if self.coded.size:
            each = "" if self.coded[0] == self.coded[-1] else "in each case "
            which = named(self.coded, self.rest)
            said.append(f"What stands apart from the rest is {each}a likely code for 'missing': {which}.")
        return said


def split_unreal(values: Floats, low: float, high: float) -> Unreal:
    lowest, highest = allowing_float32(low, high, values)
    first, last = values.searchsorted(lowest), values.searchsorted(highest, "right")
    if first == last:
        raise ValueError(
            f"All {values.size:,} values lie outside the bounds: they run from {values[0]:g} to "
            f"{values[-1]:g}. Check the bounds, their units and the column."
        )
    codes, possible = find_codes(values), values[first:last]
    is_code = np.isin(possible, codes)
    if is_code.all():  # within these bounds they are all that there is
        is_code[:] = False
    impossible = np.concatenate([values[:first], values[last:]])
    return Unreal(possible[~is_code].clip(low, high), impossible, possible[is_code], codes, (lowest, highest))
