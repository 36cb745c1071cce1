"""Part I's exercises, which build a KDE one step at a time."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from ..bandwidth import scott
from ..estimate import kde
from ..numerics.checks import Floats
from ..plotting import Boxes, Dots, Figure, Follow, Readout, Region, Slider
from ..practice import Exercise, Slip
from ..practice.attempt import Function
from ..practice.feedback import Feedback
from ..samples import six
from .pictures import area_sentence, heights, over_the_right_one
from .slips import (
    IN_A_FIRST_BELL,
    IN_THE_BELL,
    IN_THE_SUM,
    NO_HALF,
    NO_MINUS,
    NO_ROOT,
    NO_SHARE,
    in_the_bump,
    no_outer_h,
)

PATH = np.linspace(-3, 13, 129)
GATE, DENSITY = "distance from the gate (m)", "density (per m)"
OTHERS = np.array([-1.2, 0.3, 0.9, 2.6])
MORE = np.array([3.1, 2.2, 5.0, 2.9, 4.4, 3.5, 6.3, 2.5, 3.3])
START_H = 0.6


def bandwidth() -> Slider:
    return Slider("bandwidth h", 0.4, 1.6, value=START_H, step=0.2, unit="m")


# Chapter 1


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
            "Your count never passes 1. Add 1 for each near dot, and return after the loop.",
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


# Chapter 2


def bars_picture(yours: Function, right: Function) -> Figure:
    width = Slider("bin width", 1, 5, value=2.5, step=0.5, unit="m")
    edges = Follow(lambda width: np.arange(0.5, 9.5 + width, width), width)
    counts = Follow(lambda edges: np.histogram(six, edges)[0], edges)
    mine = Follow(lambda counts, width: np.array(yours(counts, width), float), counts, width)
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
        Slip("/ width", "// width", "`//` rounds down to a whole number. Divide with a single `/`."),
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


# Chapter 3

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


# Chapter 4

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
    slips=[*in_the_bump("dot", "my_K(u)"), *IN_THE_BELL],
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


# Chapters 5 and 8

CURVE_CASES = [(5, six, 0.6), (7, six, 1.5), (0.5, OTHERS, 0.4), (3, MORE, 0.3), (4, MORE, 2)]


def curve_picture(yours: Function, right: Function) -> Figure:
    return over_the_right_one(
        yours, kde, PATH, [six, bandwidth()], Dots(six), area=True, xlabel=GATE, ylabel=DENSITY, ylim=(0, 0.3)
    )


def curve_area(yours: Function) -> str:
    return area_sentence(heights(yours, PATH, six, START_H), PATH)


the_sum = Exercise(
    solution=f"""{BUMP}

    def my_sum(x, data, h):
        bumps = my_bump(x, data, h)
        return bumps.sum() / len(data)
    """,
    hint="Ask `my_bump` for each dot's height at `x`, in a loop or by handing it all of `data`. "
    "Add the heights, and share the bucket among the `len(data)` dots.",
    praise="You have written a kernel density estimate.",
    cases=CURVE_CASES,
    slips=[
        *IN_THE_SUM,
        Slip(
            "my_bump(x, data, h)",
            "my_bump(x, np.full(len(data), data.mean()), h)",
            "All your sand lies on the average. Each dot needs a bump of its own.",
        ),
        Slip(
            "my_bump(x, data, h)",
            "my_bump(x, np.arange(len(data)), h)",
            "Your bumps stand at 0, 1, 2 and so on. Dot number `i` lies at `data[i]`.",
        ),
        *in_the_bump("dot", "my_K(u)"),
        *IN_THE_BELL,
    ],
    picture=curve_picture,
    measure=curve_area,
)

WHOLE = """
    def my_kde(x, data, h):
        u = (x - data) / h
        K = np.exp(-(u**2) / 2) / np.sqrt(2 * np.pi)
        bumps = K / h
        return bumps.sum() / len(data)
"""
IN_THE_WHOLE = [*IN_THE_SUM, *in_the_bump("data", "K"), *IN_THE_BELL]
#: Chapters 6 and 7 hand over `my_kde`. A reader who writes it afresh may still leave one of these out.
LIKELIEST = [NO_SHARE, no_outer_h("K"), NO_MINUS, NO_HALF, NO_ROOT]


class FromAnEmptyCell(Exercise):
    """Chapter 8 ends with the book's own `our_kde`, which must not be taken for the reader's, misnamed."""

    def mark(self, names: Mapping[str, object]) -> Feedback:
        only_ours = "our_kde" in names and "my_kde" not in names
        return super().mark({} if only_ours else names)


whole_kde = FromAnEmptyCell(
    solution=WHOLE,
    hint="Four steps, a line each. Count every dot's distance from `x` in bandwidths. "
    "Put that through the bell. Lower it by $h$. Then add up, and share one bucket among $N$.",
    praise="From an empty cell, that is the whole of a KDE.",
    cases=CURVE_CASES,
    slips=IN_THE_WHOLE,
    picture=curve_picture,
    measure=curve_area,
)


# Chapter 6

PRICES = np.array([2.1, 2.2, 2.5, 2.9, 3.6, 4.8])
ALONG_PRICES = np.sort([*np.linspace(-0.98, 9, 100), 1.999, 2])


def reflected_picture(yours: Function, right: Function) -> Figure:
    def folded(x: Floats, data: Floats, h: float, low: float) -> ArrayLike:
        return kde(x, data, h, bounds=(low, None))

    h = Slider("bandwidth h", 0.4, 1.2, value=START_H, step=0.2)
    marks = Region(below=2, label="impossible"), Dots(PRICES)
    return over_the_right_one(
        yours,
        folded,
        ALONG_PRICES,
        [PRICES, h, 2],
        marks,
        area=True,
        xlabel="fare",
        ylabel="density",
        ylim=(0, 0.9),
    )


MIRROR = "my_kde(mirror, data, h)"
reflection = Exercise(
    solution=f"""{WHOLE}

    def my_reflected(x, data, h, low):
        if x < low:
            return 0
        mirror = low - (x - low)
        return my_kde(x, data, h) + my_kde(mirror, data, h)
    """,
    hint="`x` lies `x - low` above the limit. Its mirror image lies just as far *below* the limit. "
    "Add the curve's heights at the two places.",
    praise="The leaked sand is back inside, wherever the limit stands.",
    cases=[
        (2.3, PRICES, 0.6, 2),
        (1.8, PRICES, 0.6, 2),
        (3, PRICES, 1.5, 2),
        (-1.3, OTHERS, 0.8, -1.5),
        (0.2, OTHERS + 1.3, 0.5, 0),
        (1.5, MORE, 1.2, 2.2),
    ],
    slips=[
        Slip("if x < low", "if False", "Your curve still has sand below the limit. Return 0 there."),
        Slip("if x < low", "if x < 0", "You cut the curve off at zero. The limit is `low`."),
        Slip("if x < low", "if x > low", "You keep the impossible side. Return 0 when `x` is *below* `low`."),
        Slip("low - (x - low)", "-x", "Your mirror stands at zero. Move it to `low`."),
        Slip(
            "low - (x - low)",
            "low - x",
            "`low - x` is a distance, and not a place. Start from `low`, and go that far.",
        ),
        Slip(
            "low - (x - low)",
            "x - 2 * low",
            "You shift `x`, where a mirror turns it round: `low - (x - low)`.",
        ),
        Slip(
            "low - (x - low)",
            "x",
            "You double the whole curve. Add only the sand from the mirror image of `x`.",
        ),
        Slip(
            "low - (x - low)",
            "x - low",
            "`x - low` is how far `x` lies above the limit. Go that far *below* `low`.",
        ),
        Slip(
            "low - (x - low)", "low", "You add the height at the limit. Add that at the mirror image of `x`."
        ),
        Slip(f" + {MIRROR}", "", "Nothing is folded back. Add the height at the mirror image of `x`."),
        Slip(f"+ {MIRROR}", f"- {MIRROR}", "You take the leaked sand away. Add it."),
        Slip("return my_kde(x, data, h)", "return 0", "You keep only the folded sand. Add the curve itself."),
        Slip(
            f"my_kde(x, data, h) + {MIRROR}",
            f"(my_kde(x, data, h) + {MIRROR}) / 2",
            "You average the two heights, which loses half of the sand. Add them.",
        ),
        *LIKELIEST,
    ],
    picture=reflected_picture,
    measure=lambda yours: area_sentence(heights(yours, ALONG_PRICES, PRICES, START_H, 2), ALONG_PRICES),
)


# Chapter 7


def seaborn_picture(yours: Function, right: Function) -> Figure:
    def seaborns(x: Floats, data: Floats, bw_adjust: float) -> ArrayLike:
        return kde(x, data, bw_adjust * scott(data))

    adjust = Slider("bw_adjust", 0.25, 1.5, value=0.5, step=0.25)
    return over_the_right_one(
        yours, seaborns, PATH, [six, adjust], Dots(six), xlabel=GATE, ylabel=DENSITY, ylim=(0, 0.3)
    )


SHRINK = "N ** (-1 / 5)"
like_seaborn = Exercise(
    solution=f"""{WHOLE}

    def my_seaborn(x, data, bw_adjust):
        N, s = len(data), np.std(data, ddof=1)
        h = bw_adjust * s * N ** (-1 / 5)
        return my_kde(x, data, h)
    """,
    hint="`np.std(data, ddof=1)` is $s$, with the division by $N − 1$. A power is written `**`, "
    "and its fraction needs brackets. Multiply the three numbers, and hand that $h$ to `my_kde`.",
    praise="That is seaborn's curve, from your own code.",
    cases=[(5, six, 1), (5, six, 0.3), (0.5, OTHERS, 0.5), (3, MORE, 2), (0.32, MORE / 10, 0.7)],
    slips=[
        Slip(" * s * ", " * ", "You take a factor for $h$. It has no unit until you multiply it by $s$."),
        Slip(
            f" * s * {SHRINK}",
            "",
            "You take `bw_adjust` for $h$. It is a factor that multiplies Scott's $h$.",
        ),
        Slip("h = bw_adjust", "h = 1", "`bw_adjust` does nothing in your function. Multiply $h$ by it."),
        Slip("h = bw_adjust", "h = 1 / bw_adjust", "You divide $h$ by `bw_adjust`. Seaborn multiplies."),
        Slip(", ddof=1", "", "Very near. Your $s$ divides by $N$, and seaborn's by $N − 1$: add `ddof=1`."),
        Slip("np.std", "np.var", "You use the average square. Take its root, to get $s$."),
        Slip(SHRINK, "1", "Your $h$ does not shrink as $N$ grows. Multiply by `N ** (-1 / 5)`."),
        Slip(SHRINK, "N ** (1 / 5)", "Your $h$ grows with $N$. The power needs its minus."),
        Slip(SHRINK, "N**-1 / 5", "`N ** -1 / 5` divides by 5 last. Put brackets round `(-1 / 5)`."),
        Slip(SHRINK, "N ** (-1 / 2)", "Your $h$ shrinks too fast. The power is −1/5: a fifth root."),
        Slip(SHRINK, "N * (-1 / 5)", "You multiply $N$ by −1/5. A power takes two stars: `**`."),
        Slip(SHRINK, "(N - 1) ** (-1 / 5)", "$N − 1$ belongs only inside $s$. The power is of $N$ itself."),
        Slip(
            f"s * {SHRINK}", "(s * N) ** (-1 / 5)", "Your power covers $s$ as well. It belongs to $N$ alone."
        ),
        Slip("np.std(data, ddof=1)", "2.64", "That is the six dots' $s$. Work it out from `data`."),
        Slip(
            "return my_kde(x, data, h)",
            "return bw_adjust * my_kde(x, data, h / bw_adjust)",
            "You multiply the height by `bw_adjust`. It multiplies $h$.",
        ),
        Slip(SHRINK, f"1.06 * {SHRINK}", "The 1.06 belongs to another rule. Seaborn leaves it out."),
        Slip(
            "return my_kde(x, data, h)",
            "return h",
            "You return $h$. Go on, and return the curve's height at `x`.",
        ),
        *LIKELIEST,
    ],
    picture=seaborn_picture,
)
