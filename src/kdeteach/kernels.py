"""The four shapes of a bump. Each has area 1 and standard deviation 1, so h means the same for all.

A kernel needs a name, a reach, a height and an area. The last lines of each only make its sums quicker.
"""

import math

import numpy as np

from .numerics.kernel import Kernel, Polynomial, erfc

__all__ = ["KERNELS", "Kernel", "as_kernel", "box", "epanechnikov", "gaussian", "triangular"]

_ROOT3, _ROOT5, _ROOT6 = math.sqrt(3), math.sqrt(5), math.sqrt(6)

gaussian = Kernel(
    "Gaussian",
    reach=8.5,
    height=lambda u: np.exp(-0.5 * u**2) * (1 / math.sqrt(2 * math.pi)),
    area_below=lambda u: erfc(-u / math.sqrt(2)) / 2,
    smooth=True,
    level_from=3,
)
epanechnikov = Kernel(
    "Epanechnikov",
    reach=_ROOT5,
    height=lambda u: np.maximum(1 - (u / _ROOT5) ** 2, 0) * 3 / (4 * _ROOT5),
    area_below=lambda u: (1 + u / _ROOT5) ** 2 * (2 - u / _ROOT5) / 4,
    polynomial=Polynomial(slope=0, bend=1),
    level_from=60,
)
triangular = Kernel(
    "triangular",
    reach=_ROOT6,
    height=lambda u: np.maximum(1 - np.abs(u) / _ROOT6, 0) / _ROOT6,
    area_below=lambda u: 1 / 2 + u / _ROOT6 * (1 - np.abs(u) / _ROOT6 / 2),
    polynomial=Polynomial(slope=1, bend=0),
    level_from=60,
)
box = Kernel(
    "box",
    reach=_ROOT3,
    height=lambda u: (np.abs(u) <= _ROOT3) / (2 * _ROOT3),
    area_below=lambda u: (1 + u / _ROOT3) / 2,
    polynomial=Polynomial(slope=0, bend=0),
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
