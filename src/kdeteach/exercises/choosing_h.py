"""Chapter 9's exercise: what the default curve hides in the penguins' weights."""

import numpy as np

from ..datasets import penguins
from ..plotting import Figure, Follow, Guide, Histogram, Panel, Peaks, Readout, Slider, Sum, Trace
from ..practice import Exercise, Slip
from ..practice.attempt import Function
from ..samples import delivery_times, six
from .pictures import KEY

MASSES = penguins()["body_mass_g"]
DEFAULT = MASSES.size ** (-1 / 5)  # seaborn's bw_method


def counts_picture(yours: Function, right: Function) -> Figure:
    marks = {"half": DEFAULT / 2, "default": DEFAULT}
    factor = Slider("bw_method", 0.1, 0.4, value=DEFAULT, step=0.025, marks=marks)
    factors = np.array(factor.values)
    mine, truth = (
        np.array(each(MASSES, factors.tolist()), float).reshape(factors.shape) for each in (yours, right)
    )
    h = factor * MASSES.std(ddof=1)
    return Figure(
        Panel(
            Histogram(MASSES, 200, fill=0.13),
            Sum(MASSES, h, role="ink", width=2, fill=0),
            Peaks(MASSES, h),
            xlabel="body mass (g)",
            xlim=(2400, 6600),
            ylim=(0, 0.0008),
            yticks={},
            height=120,
        ),
        Panel(
            Trace(factors, truth, role="bars", width=9, opacity=0.35),
            Trace(factors, mine, role="curve", width=2.5),
            Guide(x=factor, role="accent"),
            xlabel="bw_method",
            ylabel="peaks",
            xlim=(0.1, 0.4),
            ylim=(0, 7),
            height=130,
        ),
        Readout(KEY + " Your count here: {:g}.", Follow(np.interp, factor, factors, mine)),
        name="yours",
        alt="The curve of the penguins' weights, above a graph of its number of peaks at each bw_method: "
        "yours as a thin amber line, over the right one as a wide grey line.",
    )


peak_counts = Exercise(
    solution="""
    from kdeteach import peaks


    def my_peak_counts(data, factors):
        s = np.std(data, ddof=1)
        counts = []
        for factor in factors:
            h = factor * s
            counts.append(len(peaks(data, h)))
        return counts
    """,
    hint="`peaks` wants $h$, and a factor is not $h$. Multiply each one by `np.std(data, ddof=1)`. Then "
    "`len` counts the peaks that come back.",
    praise="The default shows one peak. Press *half*, and there are three: the new ones stand near 4,700 and "
    "5,500 g. For now they are questions, but good ones. The heaviest species is the Gentoo, whose females "
    "average 4,680 g and whose males 5,485 g.",
    cases=[
        (MASSES, [0.3, 0.2, 0.125]),
        (six, [0.05, 0.2, 0.4, 3]),
        (delivery_times / 60, [0.8, 0.25]),
    ],
    slips=[
        Slip(
            "factor * s",
            "factor",
            "You take the factor for $h$. It has no unit until you multiply it by $s$.",
        ),
        Slip(
            "factor * s",
            "factor / s",
            "Dividing by $s$ turns $h$ into a factor. To go the other way, multiply.",
        ),
        Slip("factor * s", "s / factor", "You divide by the factor. A larger factor must give a wider $h$."),
        Slip("factor * s", "s", "The factor does nothing in your function. Multiply $s$ by it."),
        Slip(
            "factor * s",
            "factor * s * len(data) ** (-1 / 5)",
            "You multiply Scott's $h$, as `bw_adjust` does. `bw_method` multiplies $s$ alone.",
        ),
        Slip(
            "np.std(data, ddof=1)",
            "8.5249",
            "Your $s$ is that of the delivery times. Work it out from `data`.",
        ),
        Slip("np.std", "np.var", "You use the average square. Take its root, to get $s$."),
        Slip(
            "len(peaks(data, h))",
            "peaks(data, h).tolist()",
            "You return where the peaks stand. Count them with `len`.",
        ),
        Slip(
            "return counts",
            "return counts[0]",
            "Only the first factor counts. Is your `return` inside the loop?",
        ),
        Slip(
            "return counts", "return counts[-1]", "Only the last factor counts. Add every count to one list."
        ),
    ],
    picture=counts_picture,
    # Lists of places differ in length, so they make no array until they are laid end to end.
    read=lambda counts, *case: np.hstack(counts) if isinstance(counts, list) and counts else counts,
)
