"""Chapter 10's exercise: which dips to believe in the bills of Dream Island's penguins."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..bandwidth import scott
from ..datasets import penguins
from ..numerics.checks import Floats
from ..plotting import Dots, Figure, Follow, Panel, Peaks, Readout, Slider, Sum, Trace
from ..practice import Exercise, Slip
from ..practice.attempt import Function
from .pictures import KEY

BIRDS = penguins()
BILLS = BIRDS["bill_length_mm"][BIRDS["island"] == "Dream"]
ROWS = 6  # of pairs: all that four peaks can make


def in_order(pairs: Any, *case: object) -> ArrayLike:
    """The pairs may come in any order, and either way round."""
    return sorted(sorted(pair) for pair in pairs)


def pairs_picture(yours: Function, right: Function) -> Figure:
    default = scott(BILLS)
    h = Slider(
        "bandwidth h",
        1.1,
        2.3,
        value=default / 2,
        step=0.2,
        unit="mm",
        marks={"half": default / 2, "Scott": default},
    )

    def listed(function: Function, h: float) -> list[tuple[float, float]]:
        pairs = np.reshape(in_order(function(BILLS, h)), (-1, 2)).round(1)
        return [(left, right) for left, right in pairs.tolist()]

    def lines(pairs: list[tuple[float, float]], others: list[tuple[float, float]]) -> Floats:
        """The x and y of a level line for each pair. The same pair has the same row in both lists."""
        rows = sorted({*pairs, *others})
        points = [(x, rows.index(pair) + 1) for pair in pairs for x in (*pair, np.nan)]
        return np.reshape(points, (-1, 2)).T

    mine, truth = Follow(listed, yours, h), Follow(listed, right, h)
    my_lines, true_lines = Follow(lines, mine, truth), Follow(lines, truth, mine)
    return Figure(
        Panel(
            Sum(BILLS, h, role="ink", width=2),
            Peaks(BILLS, h),
            Dots(BILLS, role="ink"),
            xlim=(30, 60),
            ylim=(0, 0.085),
            yticks={},
            height=130,
        ),
        Panel(
            Trace(true_lines[0], true_lines[1], role="bars", width=9, opacity=0.35),
            Trace(my_lines[0], my_lines[1], role="curve", width=2.5),
            title="Each line joins a pair that passes",
            xlabel="bill length (mm)",
            xlim=(30, 60),
            ylim=(0, ROWS + 1),
            yticks={},
            height=100,
        ),
        Readout(KEY + " Your pairs here: {}.", Follow(len, mine)),
        name="yours",
        alt="The curve of the bills, above a line from peak to peak for each pair that passes: yours thin "
        "and amber, over the right ones wide and grey.",
    )


VERDICT = ' == "believe it"'
believed_pairs = Exercise(
    solution="""
    import kdeteach as kt


    def judge(data, h, left, right):  # as above
        def count(place):
            low, high = place - h, place + h
            return np.sum((low <= data) & (data < high))

        x = np.linspace(left, right, 200)
        dip = x[kt.kde(x, data, h).argmin()]
        peak = min(count(left), count(right))
        drop = peak - count(dip)
        luck = np.sqrt(peak + count(dip))
        if drop > 3 * luck:
            return "believe it"
        return "not shown"


    def my_pairs(data, h):
        tops = kt.peaks(data, h)
        pairs = []
        for i, left in enumerate(tops):
            for right in tops[i + 1 :]:
                if judge(data, h, left, right) == "believe it":
                    pairs.append((left, right))
        return pairs
    """,
    hint="Loop over the peaks, and inside that loop over the peaks to the right of each. "
    '`judge` answers in words, so compare its answer with `"believe it"`.',
    praise="Four pairs pass at half of Scott's $h$, and the dip that they share is near 44 mm. It passes "
    "only just, but it is real: it parts the island's two species. The dip near 48 is not shown, though "
    "female Chinstraps average 46.6 mm and males 51.1. To settle that one, you would need more birds.",
    cases=[
        (BILLS, scott(BILLS) / 2),
        (np.repeat([10.0, 20, 30, 40], [20, 3, 15, 12]), 1),
        (BILLS, scott(BILLS)),
        (np.repeat([-0.4, 0.3], [11, 14]), 0.1),
    ],
    slips=[
        Slip(VERDICT, "", '`if` takes any words for true, even "not shown". Compare with `== "believe it"`.'),
        Slip(VERDICT, ' != "believe it"', "You keep the pairs that fail. Turn the comparison round."),
        Slip(
            VERDICT,
            " == True",
            "No pair ever gets through. Give `judge` the `data`, `h`, and the places where two peaks stand. "
            'Compare its answer with exactly `"believe it"`.',
        ),
        Slip(
            "tops[i + 1 :]",
            "tops[i + 1 : i + 2]",
            "You test only neighbours. A chance peak can stand between two real ones, so test every pair.",
        ),
        Slip("tops[i + 1 :]", "tops[i + 2 :]", "You skip the neighbours. Start from the very next peak."),
        Slip("tops[i + 1 :]", "tops", "You test each pair twice. Keep to `left < right`."),
        Slip(
            "enumerate(tops)",
            "enumerate(tops[:1])",
            "Only the first peak gets partners. Is your `return` inside a loop?",
        ),
        Slip(
            "return pairs",
            "return pairs[:1]",
            "You stop at the first pair that you keep. Return after both loops.",
        ),
        Slip(
            "append((left, right))",
            "append((i, list(tops).index(right)))",
            "You return the peaks' numbers in the list. Return the places where they stand.",
        ),
        Slip(
            "kt.peaks(data, h)",
            "kt.peaks(data, 0.5)",
            "You find the peaks at $h$ = 0.5. Use the `h` that you are given.",
        ),
    ],
    picture=pairs_picture,
    read=in_order,
)
