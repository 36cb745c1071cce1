"""Chapter 11's exercise: the step to which Seattle's rain was really rounded."""

import numpy as np

from ..datasets import penguins, seattle_weather
from ..plotting import Dots, Figure, Readout, Slider, Sum
from ..practice import Exercise, Slip
from ..practice.attempt import Function
from .pictures import KEY

FALLEN = seattle_weather()["precipitation"]
RAIN = FALLEN[FALLEN > 0]


def comb_picture(yours: Function, right: Function) -> Figure:
    steps = Slider("h, in steps", 0.25, 1.5, value=0.25, step=0.05, marks={"one step": 1})
    step = np.asarray(yours(RAIN), float).item()
    # A step of zero or less gives no curve, but the right one still shows the comb.
    mine = [Sum(RAIN, steps * step, fill=0, width=2.5)] if step > 0 else []
    return Figure(
        Sum(RAIN, steps * float(right(RAIN)), role="bars", width=9, opacity=0.35, fill=0),
        mine,
        Dots(np.unique(RAIN)),
        Readout(KEY + " Your step is {:.3g} mm, and h is {:g} of that.", step, steps),
        name="yours",
        alt="A close-up of the curve of Seattle's rain, with h set by your step as a thin amber line, "
        "and by the right step as a wide grey line. It is a comb at a quarter of a step, and smooth at one.",
        xlabel="rain in a day (mm), close up",
        ylabel="density (per mm)",
        xlim=(2, 6),
        ylim=(0, 0.2),
        height=180,
    )


rounding_step = Exercise(
    solution="""
    def my_step(data):
        values = np.unique(data)
        gaps = np.diff(values)
        return np.median(gaps)
    """,
    hint="`np.unique` sorts the values and drops the repeats. `np.diff` gives the gap from each to the next.",
    praise="The rain is written to a tenth of a millimetre, but it moves in steps of 0.2 or 0.3. A hundredth "
    "of an inch is 0.254 mm, and every one of the 623 days is a whole number of those, converted. "
    "So too narrow an $h$ draws a comb. Press *one step*, and it melts.",
    cases=[
        (np.array([35.0, 10, 15, 10, 20, 15, 22, 90]),),
        (RAIN,),
        (np.array([0.0, 2, 4, 7, 14, 17, 20]),),
        (penguins()["body_mass_g"],),
        (np.array([1.5, 0.25, 0.5, 1.5, 0, 0.75, 4, 1, 1.5]),),
    ],
    slips=[
        Slip(
            "np.unique(data)",
            "np.sort(data)",
            "The gap between twins is 0. Drop the repeats with `np.unique`.",
        ),
        Slip(
            "np.unique(data)",
            "data",
            "You take the values as they come. `np.unique` sorts them, and drops the repeats.",
        ),
        Slip(
            "np.unique(data)",
            "np.array(list(set(data)))",
            "A `set` drops the repeats, but keeps no order. Sort it before you take the gaps.",
        ),
        Slip(
            "np.diff(values)",
            "values",
            "You work on the values themselves. First take the gaps between them.",
        ),
        Slip(
            "np.diff(values)",
            "-np.diff(values)",
            "You subtract the wrong way round. Take each value from the next.",
        ),
        Slip(
            "np.diff(values)",
            "abs(np.diff(data))",
            "You take the gaps between values as they come. Sort them first, with `np.unique`.",
        ),
        Slip(
            "np.diff(values)",
            "np.unique(np.diff(np.sort(data)))",
            "You drop the repeats among the gaps. Drop them among the values, and keep every gap.",
        ),
        Slip("np.median", "np.mean", "One outlier's wide gap swells a mean. Take the median."),
        Slip(
            "np.median",
            "np.min",
            "One value that is written more finely sets the smallest gap. Take the median.",
        ),
        Slip("np.median", "np.max", "The widest gap belongs to an outlier. Take the median."),
        Slip(
            "np.median(gaps)",
            "gaps[len(gaps) // 2]",
            "You take the gap in the middle of the list. A median sorts the gaps first.",
        ),
        Slip("np.median(gaps)", "gaps[0]", "Only the first gap counts. Take the median of them all."),
        Slip("np.median(gaps)", "gaps", "You return every gap. Take their median."),
    ],
    picture=comb_picture,
)
