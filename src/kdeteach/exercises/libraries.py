"""Chapter 13's exercise: carry a curve from one library, and one unit, to another."""

import numpy as np

from .. import datasets
from ..plotting import Figure, Follow, Readout, Slider, Sum
from ..practice import Exercise, Slip
from ..practice.attempt import Function
from .pictures import KEY

BIRDS = np.array([4500.0, 5700, 4450, 5400, 4800])


def masses_picture(yours: Function, right: Function) -> Figure:
    penguins = datasets.penguins()
    gentoos = penguins[penguins["species"] == "Gentoo"]
    grams = gentoos["body_mass_g"]
    kilograms = grams / 1000
    factor = Slider("their bw_method", 0.15, 0.5, value=0.25, step=0.05)
    theirs = Follow(right, grams, factor)
    mine = Follow(lambda factor: np.asarray(yours(grams.copy(), factor), float).item(), factor)

    def birds(sex: str, role: str, label_at: float) -> Sum:
        masses = kilograms[gentoos["sex"] == sex]
        share = masses.size / kilograms.size
        return Sum(
            masses, theirs, scale=share, label=f"{sex}s", label_at=label_at, role=role, width=1.5, dash=True
        )

    return Figure(
        Sum(kilograms, theirs, role="bars", width=9, opacity=0.35, fill=0),
        birds("female", "accent", 4.1),
        birds("male", "other", 6.1),
        Sum(kilograms, mine, width=2.5, fill=0),
        Readout(KEY + " Your h: {:.3g} kg.", mine),
        name="yours",
        alt="The Gentoos' masses at your h, as a thin amber line, over your colleague's curve, as a wide "
        "grey line. Beneath them, the females' curve lies to the left of the males'.",
        xlabel="body mass (kg)",
        ylabel="density (per kg)",
        xlim=(3.2, 7),
        ylim=(0, 0.9),
        height=180,
    )


colleagues_h = Exercise(
    solution="""
    def my_h(grams, bw_method):
        s = np.std(grams, ddof=1)
        h = bw_method * s
        return h / 1000
    """,
    hint="Seaborn multiplies `bw_method` by $s$, which is `np.std(grams, ddof=1)`. That makes an $h$ in "
    "grams, and scikit-learn will read your number in the unit of *your* data.",
    praise="Your colleague's 0.25 was an $h$ of 0.126 kg. It shows two peaks, and the birds' records say "
    "why: the females average 4.7 kg, and the males 5.5. Typed straight into scikit-learn, 0.25 would have "
    "blurred them into one.",
    cases=[
        (BIRDS, 0.25),
        (BIRDS, 0.6),
        (np.array([3750.0, 3800, 3250, 3450]), 0.4),
        (np.array([900.0, 6300, 2700, 8100, 4000, 1500]), 1.5),
    ],
    slips=[
        Slip(
            "bw_method * s\n    return h / 1000",
            "bw_method\n    return h",
            "You take a factor for $h$. Seaborn multiplied it by $s$, and scikit-learn will not.",
        ),
        Slip(
            "bw_method * s",
            "bw_method",
            "You take a factor for an $h$ in grams. It has no unit until you multiply it by $s$.",
        ),
        Slip(
            "bw_method * s",
            "bw_method / s",
            "You divide by $s$, which turns an $h$ into a factor. To go the other way, multiply.",
        ),
        Slip(
            "bw_method * s\n    return h / 1000",
            "bw_method\n    return h / (s / 1000)",
            "You divide by $s$ in kilograms, as if you wanted a factor. You have the factor, so multiply.",
        ),
        Slip(
            "bw_method * s",
            "bw_method * s * len(grams) ** (-1 / 5)",
            "You also shrink $h$ with $N$, as for `bw_adjust`. A `bw_method` takes the place of that step.",
        ),
        Slip(
            "bw_method * s",
            "s * len(grams) ** (-1 / 5)",
            "You use Scott's factor. Your colleague typed `bw_method` in its place.",
        ),
        Slip("bw_method * s", "0.25 * s", "You type in 0.25. Use `bw_method`, so that any factor will do."),
        Slip("h / 1000", "h", "Nothing turns your $h$ from grams into kilograms. Divide it by 1,000."),
        Slip("h / 1000", "h * 1000", "You multiply by 1,000. A mass in kilograms is the *smaller* number."),
        Slip(
            "h / 1000",
            "h / 1000**2",
            "You divide by 1,000 twice. Convert $s$ or $h$, and leave the factor alone: it has no unit.",
        ),
        Slip(", ddof=1", "", "Your $s$ divides by $N$, and seaborn's by $N − 1$: add `ddof=1`."),
        Slip("np.std", "np.var", "You use the average square. Take its root, to get $s$."),
    ],
    picture=masses_picture,
)
