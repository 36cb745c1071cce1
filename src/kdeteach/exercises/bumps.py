"""The exercises of chapters 3 and 4: the bell, and one bump."""

import numpy as np

from ..plotting import Dots
from ..practice import Exercise, Slip
from .pictures import DENSITY, GATE, PATH, START_H, area_sentence, bandwidth, heights, over_the_right_one
from .slips import IN_A_FIRST_BELL, IN_THE_BELL, in_the_bump

BELL = """
    def my_K(u):
        return np.exp(-(u**2) / 2) / np.sqrt(2 * np.pi)
"""
AROUND_ZERO = np.linspace(-5, 5, 201)

kernel = Exercise(
    solution=BELL,
    hint="Follow the four steps in order: `u**2`, then times −½, then `np.exp`, "
    "then divide by `np.sqrt(2 * np.pi)`.",
    praise="That is the Gaussian kernel. Every curve in this book is made of it.",
    cases=[(1,), (0,), (-0.7,), (1.6,), (0.4,)],
    slips=[*IN_THE_BELL, *IN_A_FIRST_BELL],
    picture=lambda yours, right: over_the_right_one(
        yours, right, AROUND_ZERO, [], area=True, xlabel="u", ylabel="K(u)", ylim=(0, 0.5)
    ),
    measure=lambda yours: area_sentence(heights(yours, AROUND_ZERO), AROUND_ZERO),
)


BUMP = f"""{BELL}

    def my_bump(x, dot, h):
        u = (x - dot) / h
        return my_K(u) / h
"""

one_bump = Exercise(
    solution=BUMP,
    hint="$h$ appears twice. Inside, it turns the distance `x - dot` into $u$. Outside, it lowers the bump.",
    praise="Move $h$: your bump spreads and sinks, and keeps its one bucket.",
    cases=[(5, 4.8, 0.6), (3, 4.8, 2), (-1, -1.3, 0.25), (0.5, 0.2, 1.5), (8, 9, 0.8)],
    slips=[
        *in_the_bump("dot", "my_K(u)"),
        Slip("dot) / h", "dot) / h / h", "You divide the distance by $h$ twice. Once makes it $u$."),
        *IN_THE_BELL,
    ],
    picture=lambda yours, right: over_the_right_one(
        yours,
        right,
        PATH,
        [4.8, bandwidth()],
        Dots([4.8]),
        area=True,
        xlabel=GATE,
        ylabel=DENSITY,
        ylim=(0, 1.05),
    ),
    measure=lambda yours: area_sentence(heights(yours, PATH, 4.8, START_H), PATH),
)
