"""Chapter 7's exercise: match seaborn's curve."""

from numpy.typing import ArrayLike

from ..bandwidth import scott
from ..estimate import kde
from ..numerics.checks import Floats
from ..plotting import Dots, Figure, Slider
from ..practice import Exercise, Slip
from ..practice.attempt import Function
from ..samples import six
from .adding import LIKELIEST, WHOLE
from .pictures import DENSITY, GATE, PATH, over_the_right_one
from .slips import MORE, OTHERS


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
        Slip(", ddof=1", "", "Your $s$ divides by $N$, and seaborn's by $N − 1$: add `ddof=1`."),
        Slip("ddof=1", "ddof=len(data) - 1", "`ddof` is what NumPy takes away from $N$. So write `ddof=1`."),
        Slip(
            ", ddof=1)",
            ") / (len(data) - 1)",
            "`np.std` has divided already. `ddof=1` makes it divide by $N − 1$.",
        ),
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
