"""What a kernel is, and what it may tell the quick ways about itself."""

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from .checks import Floats


@dataclass(frozen=True)
class Polynomial:
    """The shape 1 - slope |t| - bend t², where t runs from -1 to 1 across the bump."""

    slope: float
    bend: float

    @property
    def is_level(self) -> bool:
        return self.slope == self.bend == 0


@dataclass(frozen=True)
class Kernel:
    """A bump of area 1, centred on 0. Call it for its height at u.

    For a kernel of your own, give `Kernel(name, reach, height, area_below)`.
    """

    name: str
    #: The half-width, in units of h, beyond which the height is zero or lost in rounding.
    reach: float
    height: Callable[[Floats], Floats] = field(repr=False)
    area_below: Callable[[Floats], Floats] = field(repr=False)

    _: KW_ONLY
    #: A bell as smooth as the Gaussian: it has no corners, bends downward only within h of its centre,
    #: and has died away at 8 h. Its values may be binned, and its bumps added up as a series.
    smooth: bool = field(default=False, repr=False)
    #: The kernel's shape, if it is this simple. Its bumps are then added up by running sums.
    polynomial: Polynomial | None = field(default=None, repr=False)
    #: Once h is this many times the distance between two bounds, the curve is level to within 1e-4.
    #: The default is enough for a kernel with sharp edges, which takes longest to even out.
    level_from: float = field(default=6_000, repr=False)

    def __call__(self, u: ArrayLike) -> Floats:
        return self.height(np.asarray(u, dtype=float))

    def cdf(self, u: ArrayLike) -> Floats:
        """The area to the left of u."""
        return self.area_below(np.clip(np.asarray(u, dtype=float), -self.reach, self.reach))

    def area(self, start: Floats, stop: Floats) -> Floats:
        """The area from start to stop, which rounding is not allowed to take below 0 or above 1."""
        before, through = self.cdf([start, stop])
        return np.asarray(np.clip(through - before, 0, 1))

    @property
    def may_jump(self) -> bool:
        """Whether the height has sharp steps, or is not known to be free of them."""
        return not self.smooth and (self.polynomial is None or self.polynomial.is_level)


def erfc(z: Floats) -> Floats:
    """The complementary error function. NumPy lacks it, so the standard library's is applied to each z."""
    return np.fromiter(map(math.erfc, z.ravel().tolist()), float, z.size).reshape(z.shape)
