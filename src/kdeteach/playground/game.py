"""The game of guessing h before the truth is shown."""

from collections.abc import Sequence

import numpy as np

from ..bandwidth import scott
from ..kernels import gaussian
from ..plotting import Button, Dots, Figure, Follow, Panel, Readout, Slider, When
from .bench import against, curve_of
from .truth import Counts, Truth, values_of, whole_number

#: The game's rounds, each with its N and its hills. A hill has a share of the sand, a centre and a width.
ROUNDS: list[tuple[int, list[tuple[float, float, float]]]] = [
    (60, [(1, 5, 1.3)]),
    (200, [(0.5, 2.2, 0.4), (0.5, 7.6, 0.5)]),
    (300, [(1, 5, 1.4)]),
    (300, [(0.2, 1.8, 0.3), (0.2, 3.4, 0.3), (0.2, 5, 0.3), (0.2, 6.6, 0.3), (0.2, 8.2, 0.3)]),
    (40, [(0.55, 3.2, 0.9), (0.45, 6.9, 0.9)]),
    (250, [(0.45, 2.2, 0.45), (0.35, 3.6, 0.9), (0.2, 6, 1.2)]),
]


def rounds(seed: int) -> list[tuple[Truth, Counts]]:
    """Each seed shuffles the rounds, and nudges their hills."""
    rng = np.random.default_rng(whole_number("seed", seed, 0, np.inf))

    def one(N: int, hills: Sequence[tuple[float, float, float]]) -> tuple[Truth, Counts]:
        shares, centres, widths = np.transpose(hills)
        centres = centres + rng.uniform(-0.25, 0.25, len(hills))
        widths = widths * rng.uniform(0.85, 1.15, len(hills))
        truth = Truth(lambda x: np.sum(shares * gaussian((x - centres) / widths) / widths))
        return truth, rng.multinomial(N, truth.sand)

    return [one(*ROUNDS[each]) for each in rng.permutation(len(ROUNDS))]


def game(seed: int, name: str = "") -> Figure:
    """Rounds of guessing h. One button shows the truth, and then hides it to deal the next round."""
    dealt = rounds(seed)
    h = Slider("bandwidth h", 0.08, 2, value=0.1, log=True, stops=29)
    captions = [f"round {i + 1}{end}" for i in range(len(dealt)) for end in (f" of {len(dealt)}", ", shown")]
    go = Button("Show the truth, then go on", len(captions), captions=captions)
    truth, counts = Follow(dealt.__getitem__, go // 2)
    values, shown = Follow(values_of, truth, counts), go % 2 == 1

    def error(truth: Truth, counts: Counts, h: float) -> float:
        return float(truth.misplaced(counts, h, gaussian))

    def best_h(truth: Truth, counts: Counts) -> float:
        tried = [*h.values, scott(values_of(truth, counts))]
        return min(tried, key=lambda width: error(truth, counts, width))

    def verdict(shown: bool, N: int, yours: float, least: float, scotts: float) -> str:
        if not shown:
            return f"N = {N}. Set h, and then ask for the truth."
        against_scott = "less than" if yours < scotts else "more than"
        if f"{yours:.1%}" == f"{scotts:.1%}":
            against_scott = "as much as"
        return f"You misplace {yours / least:.2f} times the least, and {against_scott} Scott."

    widths = {"Yours": h, "Best, in violet": Follow(best_h, truth, counts), "Scott's": Follow(scott, values)}
    errors = {who: Follow(error, truth, counts, width) for who, width in widths.items()}
    scores = [Readout(who + ": h = {:.2f}, {:.1%} misplaced", widths[who], errors[who]) for who in widths]
    curve, best = curve_of(truth, counts, h), curve_of(truth, counts, widths["Best, in violet"])
    return Figure(
        h,
        go,
        Panel(
            When(shown, True, against(truth, curve), best(role="accent", width=1.5, fill=0)),
            curve(width=2.5, fill=0),
            Dots(values),
            xlabel="x",
            ylabel="density",
            xlim=(0, 10),
            ylim=(0, 0.6),
            height=210,
        ),
        Readout("{}", verdict, shown, Follow(len, values), *errors.values()),
        When(shown, True, scores),
        name=name,
        alt="A sample and its curve. The truth, the best curve and the scores stay hidden until you ask.",
    )
