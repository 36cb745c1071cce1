"""The exercises of chapters 5 and 8: the sum, first from its parts and then from an empty cell."""

from ..estimate import kde
from ..plotting import Dots, Figure
from ..practice import Exercise, Slip
from ..practice.attempt import Function
from ..samples import six
from .bumps import BUMP
from .pictures import DENSITY, GATE, PATH, START_H, area_sentence, bandwidth, heights, over_the_right_one
from .slips import IN_THE_BELL, IN_THE_SUM, MORE, OTHERS, in_the_bump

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
        Slip(
            "my_bump(x, data, h)",
            "my_bump(x, h, data)",
            "The dot and $h$ have changed places. The order is `my_bump(x, dot, h)`.",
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
LIKELIEST = [slip for slip in IN_THE_WHOLE if slip.usual]


whole_kde = Exercise(
    solution=WHOLE,
    hint="Four steps, a line each. Count every dot's distance from `x` in bandwidths. "
    "Put that through the bell. Lower it by $h$. Then add up, and share one bucket among $N$.",
    praise="From an empty cell, that is the whole of a KDE.",
    cases=CURVE_CASES,
    slips=IN_THE_WHOLE,
    picture=curve_picture,
    measure=curve_area,
)
