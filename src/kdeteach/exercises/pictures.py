"""The reader's curve, drawn over the right one."""

from collections.abc import Callable
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.checks import Floats
from ..plotting import Figure, Follow, Readout, Slider, Trace
from ..plotting.panel import PanelOptions
from ..practice.attempt import Function

TALLEST = 10  # times the right curve's top. A wilder curve runs out of the frame.
KEY = "Amber: yours. Wide grey: the right one."
# Part I's pictures are of the six dots, on the garden path.
PATH = np.linspace(-3, 13, 129)
GATE, DENSITY = "distance from the gate (m)", "density (per m)"
START_H = 0.6


def bandwidth() -> Slider:
    return Slider("bandwidth h", 0.4, 1.6, value=START_H, step=0.2, unit="m")


def heights(function: Function, places: Floats, *others: object) -> Floats:
    """A reader's function need only take one place at a time."""
    return np.array([function(place, *others) for place in places.tolist()], float).reshape(places.shape)


def area_sentence(heights: Floats | float, places: Floats | None = None) -> str:
    """Says the area under a graph, or a given area, unless it is right or too wild to mean anything."""
    area = float(heights if places is None else np.trapezoid(heights, places))
    return f"Your area is {area:.3g}." if 0 <= area < 1000 and abs(area - 1) > 0.01 else ""


def over_the_right_one(
    yours: Function,
    right: Callable[..., ArrayLike],
    places: Floats,
    others: list[object],
    *marks: object,
    area: bool = False,
    **axes: Unpack[PanelOptions],
) -> Figure:
    """Both graphs at the places. `others` are the arguments after x, and may be controls.

    `right` takes all the places at once. With `area`, a read-out gives the area under the reader's graph.
    """
    truth = Follow(right, places, *others)
    mine = Follow(heights, yours, places, *others)
    wild = np.logical_not(abs(mine) <= TALLEST * Follow(np.max, truth))  # NaN too
    drawn = Follow(np.where, wild, np.nan, mine)

    def key(mine: Floats, truth: Floats, wild: Floats) -> str:
        if wild.any():
            return f"{KEY} Yours runs out of the frame."
        match = " On this data they match." if np.allclose(mine, truth, atol=0.01 * truth.max()) else ""
        return f"{KEY}{match}" + f" Your area here: {np.trapezoid(mine, places):.2f}." * area

    frame: PanelOptions = {"height": 180, "xlim": (places[0], places[-1])}
    return Figure(
        Trace(places, truth, role="bars", width=9, opacity=0.35),
        Trace(places, drawn, role="curve", width=2.5),
        marks,
        Readout("{}", key, mine, truth, wild),
        name="yours",
        alt="Your function's graph, as a thin amber line, over the right one, as a wide grey line.",
        **(frame | axes),
    )
