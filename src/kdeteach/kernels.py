"""The four shapes of a bump. Each has area 1 and standard deviation 1, so h means the same for all."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from .numerics.checks import Floats


@dataclass(frozen=True)
class Kernel:
    """A bump of area 1, centred on 0. Call it for its height at u."""

    name: str
    #: The half-width, in units of h, beyond which the height is zero or lost in rounding.
    reach: float
    height: Callable[[Floats], Floats] = field(repr=False)
    area_below: Callable[[Floats], Floats] = field(repr=False)

    def __call__(self, u: ArrayLike) -> Floats:
        return self.height(np.asarray(u, dtype=float))

    def cdf(self, u: ArrayLike) -> Floats:
        """The area to the left of u."""
        return self.area_below(np.clip(np.asarray(u, dtype=float), -self.reach, self.reach))


def _erfc(z: Floats) -> Floats:
    """NumPy lacks this function, so the standard library's is applied to each value."""
    return np.fromiter(map(math.erfc, z.ravel().tolist()), float, z.size).reshape(z.shape)


_ROOT3, _ROOT5, _ROOT6 = math.sqrt(3), math.sqrt(5), math.sqrt(6)

gaussian = Kernel(
    "Gaussian",
    reach=8.5,
    height=lambda u: np.exp(-0.5 * u**2) * (1 / math.sqrt(2 * math.pi)),
    area_below=lambda u: _erfc(-u / math.sqrt(2)) / 2,
)
epanechnikov = Kernel(
    "Epanechnikov",
    reach=_ROOT5,
    height=lambda u: np.maximum(1 - (u / _ROOT5) ** 2, 0) * 3 / (4 * _ROOT5),
    area_below=lambda u: (1 + u / _ROOT5) ** 2 * (2 - u / _ROOT5) / 4,
)
triangular = Kernel(
    "triangular",
    reach=_ROOT6,
    height=lambda u: np.maximum(1 - np.abs(u) / _ROOT6, 0) / _ROOT6,
    area_below=lambda u: 1 / 2 + u / _ROOT6 * (1 - np.abs(u) / _ROOT6 / 2),
)
box = Kernel(
    "box",
    reach=_ROOT3,
    height=lambda u: (np.abs(u) <= _ROOT3) / (2 * _ROOT3),
    area_below=lambda u: (1 + u / _ROOT3) / 2,
)

KERNELS = (gaussian, epanechnikov, triangular, box)


def as_kernel(kernel: object) -> Kernel:
    """The kernel itself, or an error for anything else, such as its name."""
    if not isinstance(kernel, Kernel):
        raise ValueError(
            f"{kernel!r:.40} is not a kernel. Import gaussian, epanechnikov, triangular or box from "
            "kdeteach, and give it without quotes."
        )
    return kernel
