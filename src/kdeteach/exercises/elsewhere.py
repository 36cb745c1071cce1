"""Chapter 14's exercise: weights change the question that a curve answers."""

import numpy as np

from .. import datasets
from ..plotting import Figure, Slider, Sum
from ..practice import Exercise, Slip
from ..practice.attempt import Function
from .pictures import over_the_right_one

WEEK = np.array([4.7, 4.5, 2.3, 6.1, 2.2, 2.0, 3.4])
CALM = np.array([1.3, 0.9, 2.6, 1.8])


def energy_picture(yours: Function, right: Function) -> Figure:
    wind = datasets.seattle_weather()["wind"]
    h = Slider("bandwidth h", 0.2, 0.6, value=0.4, step=0.2, unit="m/s")
    return over_the_right_one(
        yours,
        np.vectorize(right, excluded={1}),
        np.linspace(-1, 11, 81),
        [wind, h],
        Sum(wind, h, label="the days, unweighted", role="accent", width=1.5, fill=0, dash=True),
        area=True,
        xlabel="the day's wind (m/s)",
        ylabel="density (per m/s)",
        ylim=(0, 0.4),
    )


TOTAL = "/ weights.sum()"
wind_energy = Exercise(
    solution="""
    from kdeteach import bump

    def my_energy(x, wind, h):
        weights = wind**3
        bumps = bump(x, wind, h)
        return (weights * bumps).sum() / weights.sum()
    """,
    hint="The dots stay where they are, at `wind`. Each one's weight is its own speed cubed. "
    "`bump(x, wind, h)` gives every dot's bump at `x`, and you want their weighted average.",
    praise="The commonest wind in Seattle is 2.6 m/s, but the energy lies well to the right of it. Only 12% "
    "of the days blow harder than 5 m/s, and they bring half of the energy.",
    cases=[(4, WEEK, 0.5), (2.5, WEEK, 0.8), (6, WEEK, 1.5), (1.5, CALM, 0.4), (2.2, CALM, 0.3)],
    slips=[
        Slip(
            "wind**3",
            "np.ones(len(wind))",
            "Every day counts the same in your curve. Weight each by `wind**3`.",
        ),
        Slip("wind**3", "wind", "Your weights follow the speed, as `wind * 3` does. The cube is `wind**3`."),
        Slip("wind**3", "wind**2", "You square the speed. The energy is its cube, `wind**3`."),
        Slip("wind**3", "3**wind", "`3**wind` is 3 to the power of the speed. The cube is `wind**3`."),
        Slip(
            "bump(x, wind, h)",
            "bump(x, wind**3, h)",
            "You move each dot to its cube. A weight changes how much sand a dot has, and not where it lies.",
        ),
        Slip(
            "bump(x, wind, h)",
            "bump(x, wind, h) * h",
            "The outer `/ h` is missing. A bump $h$ times as wide must be $h$ times lower.",
        ),
        Slip(
            "(weights * bumps)",
            "(x**3 * bumps)",
            "You cube the place `x`. A weight belongs to a dot, so cube each day's own speed.",
        ),
        Slip(TOTAL, "", "There is only one bucket to share. Divide by the total weight."),
        Slip(TOTAL, "/ len(wind)", "You divide by $N$. With weights, the total weight takes its place."),
        Slip(
            TOTAL,
            f"{TOTAL} / len(wind)",
            "You divide by $N$ as well as by the total weight. A mean does that: take the sum.",
        ),
        Slip(TOTAL, "/ wind.sum()", "You divide by the total of the speeds. Add up their cubes."),
        Slip(TOTAL, "/ wind.sum() ** 3", "You cube the total. Cube each speed first, and then add."),
        Slip("bumps).sum()", "bumps)", "You return one height for each dot. Add them up into one number."),
    ],
    picture=energy_picture,
)
