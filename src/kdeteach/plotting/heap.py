"""What the script needs to draw a curve: the data, made small, and the kernel as a table."""

import numpy as np

from ..kernels import Kernel
from ..numerics.binning import linear_bins
from ..numerics.checks import Floats
from .axes import Axis
from .varying import Json

MOST_BUMPS = 200
MOST_PLACES = 3000
REACH = 4.5  # beyond this many h, a Gaussian bump is under a hundredth of a pixel tall


def kernel_table(kernel: Kernel) -> Json:
    """The kernel's heights across its own support, so that a box keeps its corners."""
    reach = min(kernel.reach, REACH)
    heights = kernel(np.linspace(-reach, reach, 257) * (1 - 1e-12))
    return {"reach": reach, "heights": heights.round(6).tolist()}


def heap(data: Floats, weights: Floats | None, x: Axis, narrowest: float, widest: float) -> Json:
    """Places on a fine grid, and the share of the data at each, that give the same curve within the view."""
    start = max(data.min(), x.low - REACH * widest)
    span = max(min(data.max(), x.high + REACH * widest) - start, 0)
    if data.size <= MOST_PLACES:
        step = max(narrowest / max(1000, 1e6 / data.size), span / 2**50)  # few values can afford more digits
        near = np.flatnonzero((data >= start) & (data <= x.high + REACH * widest))
        near = near[data[near].argsort()]
        places = np.rint((data[near] - start) / step)
        counts = np.ones(near.size) if weights is None else weights[near]
        if data.size > MOST_BUMPS:  # or each keeps its own bump
            places, which = np.unique(places, return_inverse=True)
            counts = np.bincount(which, counts).astype(float)
    else:
        step = max(narrowest / 16, span / 2**19)
        bins = linear_bins(data, start, step, int(span / step) + 2, weights)
        places, counts = _merge_lightest(np.flatnonzero(bins), bins[bins != 0])
    gaps = np.diff(places, prepend=0).astype(np.int64)
    return {
        "grid": {"start": float(start), "step": float(step), "gaps": gaps.tolist()},
        "counts": [_short(count, exact=data.size <= MOST_PLACES) for count in counts.tolist()],
        "total": data.size,
    }


def _short(count: float, exact: bool) -> float:
    """Few digits, and no ".0"."""
    count = float(f"{count:.5g}") if exact or count > 1000 else round(count, 2)
    return int(count) if count.is_integer() else count


def _merge_lightest(places: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Keep the heaviest places, and pool the others within cells far narrower than a pixel."""
    if places.size <= 2 * MOST_PLACES:
        return places, counts
    heavy = np.zeros(places.size, bool)
    heavy[np.argpartition(counts, -MOST_PLACES)[-MOST_PLACES:]] = True
    cells = (places[~heavy] / (places[-1] + 1) * MOST_PLACES).astype(np.intp)
    pooled, moments = np.bincount(cells, counts[~heavy]), np.bincount(cells, (counts * places)[~heavy])
    used = pooled > 0
    places = np.concatenate([places[heavy], np.rint(moments[used] / pooled[used])])
    order = places.argsort()
    return places[order], np.concatenate([counts[heavy], pooled[used]])[order]
