"""The exercises of chapters 1 and 2: count the near dots, and turn counts into density."""

import numpy as np

from ..plotting import Boxes, Dots, Figure, Follow, Readout, Slider
from ..practice import Exercise, Slip
from ..practice.attempt import Function
from ..samples import six
from .pictures import DENSITY, GATE, area_sentence, heights, over_the_right_one
from .slips import MORE, OTHERS


def counts_picture(yours: Function, right: Function) -> Figure:
    near = Slider("near means within", 0.5, 2.5, value=1, step=0.5, unit="m")
    places = np.linspace(0, 10, 161)
    return over_the_right_one(
        yours,
        lambda x, data, near: heights(right, x, data, near),
        places,
        [six, near],
        Dots(six),
        xlabel=GATE,
        ylabel="dots near this place",
        ylim=(0, 5.5),
    )


DISTANCES, COUNT = "abs(data - x)", "(distances <= near).sum()"
BOTH_LINES = f"distances = {DISTANCES}\n    return {COUNT}"
near_dots = Exercise(
    solution="""
    def my_count(x, data, near):
        distances = abs(data - x)
        return (distances <= near).sum()
    """,
    hint="`data - x` gives every dot's distance at once, and `abs` drops the minus signs. Comparing them "
    "with `near` gives True or False for each dot, and `sum` counts each True as 1. A loop works as well.",
    praise="Here is your count at every place on the path: a first picture of crowding.",
    cases=[
        (5, six, 1.1),
        (8.25, six, 2),
        (5, six, 1),
        (4.8, six, 0.7),
        (0.5, OTHERS, 0.6),
        (3, MORE, 0.45),
        (9, MORE, 1.5),
    ],
    slips=[
        Slip(
            DISTANCES,
            "data - x",
            "You count every dot to the left, however far. Take `abs` of the distance.",
        ),
        Slip(
            DISTANCES,
            "x - data",
            "You count every dot to the right, however far. Take `abs` of the distance.",
        ),
        Slip(DISTANCES, "abs(data) - x", "Your `abs` closes too soon. Subtract first: `abs(data - x)`."),
        Slip(
            DISTANCES, "(data - x) ** 2", "You compare a *squared* distance with `near`. Use `abs` instead."
        ),
        Slip(
            DISTANCES,
            "np.where(data >= x, data - x, np.inf)",
            "Your window reaches only to the right. Look to both sides.",
        ),
        Slip(
            DISTANCES,
            "np.where(data <= x, x - data, np.inf)",
            "Your window reaches only to the left. Look to both sides.",
        ),
        Slip("<=", "<", "You lose a dot that lies exactly on the window's edge. Compare with `<=`."),
        Slip("<=", ">", "You count the far dots. Turn the comparison round."),
        Slip("<=", ">=", "You count the dots that are at least `near` away. Turn the comparison round."),
        Slip("<=", "==", "You count only the dots on the window's very edge. Compare with `<=`."),
        Slip(
            " near).sum",
            " near / 2).sum",
            "Your window is half as wide as ours. It reaches `near` to each side.",
        ),
        Slip(
            ".sum()",
            ".size",
            "You count every dot, near or far. Have you `len` in place of `sum`, or *or* in place of *and*?",
        ),
        Slip(
            ".sum()",
            ".mean()",
            "That is the share of the dots that are near. For their number, take the sum.",
        ),
        Slip(".sum()", "", "You return True or False for each dot. `sum` counts the Trues."),
        Slip(".sum()", "[0]", "Only the first dot counts. Is your `return` inside the loop?"),
        Slip(
            ".sum()",
            ".any()",
            "Your count never passes 1. Add 1 for each near dot, with `+= 1`, and return after the loop.",
        ),
        Slip(
            BOTH_LINES,
            "return (data == x).sum()",
            "You count the dots exactly at `x`. Count those within `near` of it.",
        ),
        Slip(COUNT, "data[distances <= near]", "You return the near dots themselves. `len` says how many."),
        Slip(
            COUNT, "data[distances <= near].sum()", "You add up the near dots' positions. `len` counts them."
        ),
        Slip(
            BOTH_LINES,
            "return 1",
            "Your count is always 1. If you use `np.where`, count what is in its `[0]`.",
        ),
    ],
    picture=counts_picture,
)


def bars_picture(yours: Function, right: Function) -> Figure:
    width = Slider("bin width", 1, 5, value=2.5, step=0.5, unit="m")
    edges = Follow(lambda width: np.arange(0.5, 9.5 + width, width), width)
    counts = Follow(lambda edges: np.histogram(six, edges)[0], edges)
    mine = Follow(lambda counts, width: np.reshape(yours(counts, width), counts.shape), counts, width)
    return Figure(
        Boxes(edges[:-1], edges[1:], 0, Follow(right, counts, width), fill=0.3),
        Boxes(edges[:-1], edges[1:], 0, mine, role="curve", width=2.5, fill=0),
        Dots(six),
        Readout("Amber: yours. Grey: the right ones. Your area: {:.2f}.", Follow(np.sum, mine) * width),
        name="yours",
        alt="Your bars, in amber outline, over the right ones in grey.",
        xlabel=GATE,
        ylabel=DENSITY,
        xlim=(0, 13),
        ylim=(0, 0.36),
        height=180,
    )


density = Exercise(
    solution="""
    def my_density(counts, width):
        N = sum(counts)
        return counts / N / width
    """,
    hint="You are not handed the dots, but each one is in some bin. So $N$ is the sum of the counts.",
    praise="Whatever the width, your bars hold one bucket of sand.",
    cases=[(np.array([1, 3, 1, 1]), 2.5), (np.array([2, 0, 5]), 0.5), (np.array([4, 9, 6, 0, 1]), 2)],
    slips=[
        Slip(" / N", "", "Each dot has a whole bucket: share one among $N$, the sum of the counts."),
        Slip(
            " / width",
            "",
            "Those are shares, and a share is a bar's *area*. Divide by the width for its height.",
        ),
        Slip(
            "/ width",
            "* width",
            "You multiply by the width. `counts / N * width` needs brackets round `N * width`.",
        ),
        Slip(
            "sum(counts)",
            "len(counts)",
            "`len(counts)` is the number of bins. The number of dots is their sum.",
        ),
        Slip("sum(counts)", "6", "You take $N$ to be 6, but other data has other sizes. Add up the counts."),
        Slip("sum(counts)", "counts", "You divide each count by itself. $N$ is the sum of them all."),
        Slip(
            "/ width",
            "// width",
            "Your heights are rounded down. Divide with a single `/`, and keep the results in a new list: "
            "an array of counts holds only whole numbers.",
        ),
        Slip(
            "counts / N / width", "N * width / counts", "Your fraction is upside down. The count goes on top."
        ),
        Slip("sum(counts)", "max(counts)", "You divide by the tallest count. $N$ is the sum of them all."),
        Slip(
            "counts / N", "counts[0] / N", "You return the first bar alone. Is your `return` inside the loop?"
        ),
    ],
    picture=bars_picture,
    measure=lambda yours: area_sentence(np.sum(yours(np.array([1, 3, 1, 1]), 2.5)) * 2.5),
)
