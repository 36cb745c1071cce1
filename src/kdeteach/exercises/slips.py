"""The usual mistakes in a bell, a bump and a sum. Each later step of Part I inherits the earlier ones'."""

import numpy as np

from ..practice import Slip

#: Dots beside the six, of other counts and signs, so that each mistake gives results of its own.
OTHERS = np.array([-1.2, 0.3, 0.9, 2.6])
MORE = np.array([3.1, 2.2, 5.0, 2.9, 4.4, 3.5, 6.3, 2.5, 3.3])

ROOT = "np.sqrt(2 * np.pi)"

IN_THE_BELL = [
    Slip(
        "exp(-",
        "exp(",
        "The minus is missing, so your bell climbs away from its dot. Square $u$, then negate.",
        usual=True,
    ),
    Slip(
        ") / 2)",
        "))",
        "The half is missing from inside `exp`, so your bell is too thin. It takes $−u²/2$.",
        usual=True,
    ),
    Slip(") / 2)", ") / 4)", "Your bell is too wide. Square $u$ first, and halve it afterwards."),
    Slip(") / 2)", ")) / 2", "The half has slipped outside `exp`. It belongs inside the brackets: $−u²/2$."),
    Slip("u**2", "u", "The square is missing, so left and right do not count the same. Write `u**2`."),
    Slip("u**2", "u * 2", "`u * 2` doubles $u$. The square is `u**2`."),
    Slip("u**2", "abs(u)", "Your heap has a sharp tip. A bell squares $u$, where you take its size."),
    Slip(
        ROOT,
        "(2 * np.pi)",
        "The root is missing: divide by $√(2π)$, which is 2.507, and not by $2π$.",
        usual=True,
    ),
    Slip(ROOT, "1", "A bare bell holds 2.507 buckets. Divide it by $√(2π)$.", usual=True),
    Slip(ROOT, "(np.sqrt(2) * np.pi)", "Your root covers only the 2. It must cover all of $2π$."),
    Slip(ROOT, "np.sqrt(np.pi)", "The 2 is missing from under the root: divide by $√(2π)$."),
    Slip(f"/ {ROOT}", f"* {ROOT}", "You multiply by $√(2π)$, where you should divide."),
]


#: Likely only while the formula is new. Every slip more makes the marking slower.
IN_A_FIRST_BELL = [
    Slip("np.exp", "", "The `exp` is missing, so you have a bowl upside down. `np.exp` makes it a bell."),
    Slip(") / 2)", ") * 2)", "You double $u²$, where you should halve it."),
    Slip(f") / {ROOT}", f" / {ROOT})", "Close the bracket of `exp` first, and then divide by $√(2π)$."),
    Slip(ROOT, "2 * np.pi", "You divide by 2, and then multiply by $π$. Divide by `np.sqrt(2 * np.pi)`."),
    Slip(
        ROOT, "np.sqrt(2) * np.pi", "Your root closes too soon, so $π$ multiplies. Put all of $2π$ under it."
    ),
    Slip(
        ROOT,
        "(2 * np.pi) ** 1 / 2",
        "You divide by $4π$, and not by $√(2π)$. A root is `np.sqrt` or `** 0.5`: `** 1 / 2` only halves.",
    ),
]


def in_the_bump(dot: str, bell: str) -> list[Slip]:
    """For a solution that writes `(x - dot) / h` and `bell / h`."""
    u, height = f"(x - {dot}) / h", f"{bell} / h"
    return [
        Slip(
            height,
            bell,
            "The outer `/ h` is missing. A bump $h$ times as wide must be $h$ times lower.",
            usual=True,
        ),
        Slip(height, f"{bell} * h", "You multiply the height by $h$. Wider means lower, so divide by it."),
        Slip(height, f"{bell} / h**2", "You lower the bump by $h$ twice. Once is enough."),
        Slip(height, f"{bell} / h**0.5", "The outer $h$ has slipped under the root. Divide by $h$ itself."),
        Slip(
            u,
            f"(x - {dot})",
            "The inner `/ h` is missing, so your bump never widens. Count the distance in $h$.",
            usual=True,
        ),
        Slip(u, f"(x - {dot}) * h", "You multiply the distance by $h$. To count it in bandwidths, divide."),
        Slip(
            u, f"x - {dot} / h", f"Division comes before subtraction, so write brackets: `(x - {dot}) / h`."
        ),
        Slip(
            u, f"(x + {dot}) / h", f"Your bumps stand on the wrong side of zero. A distance is `x - {dot}`."
        ),
        Slip(
            u,
            f"(x - {dot}) / h**0.5",
            "$h$ is not squared along with the distance. Divide by $h$, then square.",
        ),
    ]


SHARE = "/ len(data)"
IN_THE_SUM = [
    Slip(
        SHARE,
        "",
        "Each bump has a whole bucket: share one among $N$. Divide the sum by $N$, or take the mean.",
        usual=True,
    ),
    Slip(SHARE, "/ len(data) ** 2", "You divide by $N$ twice. A mean has divided by it already."),
    Slip(SHARE, "/ (len(data) - 1)", "You divide by $N − 1$. The bucket is shared among all $N$ dots."),
    Slip(SHARE, "/ 6", "You divide by 6, but other data has other sizes. $N$ is `len(data)`."),
    Slip("bumps.sum()", "bumps[0]", "Only the first dot's bump counts. Is your `return` inside the loop?"),
    Slip("bumps.sum()", "bumps[-1]", "Only the last dot's bump counts. Add each to the total with `+=`."),
    Slip("bumps.sum()", "bumps.max()", "You take the tallest bump. Sand piles up, so add them all."),
    Slip("bumps.sum()", "bumps", "You return one height for each dot. Add them up into one number."),
]
