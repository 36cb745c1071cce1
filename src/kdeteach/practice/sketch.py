"""The reader draws the curve by hand, and then sees the true one."""

import numpy as np
from numpy.typing import ArrayLike

from ..estimate import kde
from ..numerics.checks import as_data, as_h
from ..plotting import Bumps, Dots, Figure, Label, Sum
from .questions import question_html, try_it
from .shown import Shown, folded, paragraphs

FEWEST_PLACES = 49  # at which a sketch has a height
PLACES_PER_H = 2
HEADROOM = 1.5  # over the true curve, so that the frame does not give its height away


class Sketch(Shown):
    """A pad with the dots of `data` and the first one's bump, on which the reader draws their KDE at `h`.

    It then shows the true curve, how much sand the sketch misplaced, and `answer`.
    """

    def __init__(
        self,
        prompt: str,
        data: ArrayLike,
        h: float,
        *,
        answer: str,
        xlabel: str = "",
        ylabel: str = "density",
    ) -> None:
        dots, h = as_data(data), as_h(h)
        low, high = dots.min() - 3.5 * h, dots.max() + 3.5 * h
        self.prompt, self.answer = prompt, answer
        self.places = np.linspace(low, high, max(FEWEST_PLACES, int(PLACES_PER_H * (high - low) / h)))
        self.heights = np.asarray(kde(self.places, dots, h))

        def figure(alt: str, *marks: object) -> Figure:
            limits = (0, HEADROOM * self.heights.max())
            return Figure(
                marks, Dots(dots), alt=alt, xlim=(low, high), ylim=limits, xlabel=xlabel, ylabel=ylabel
            )

        first = Bumps(dots[:1], h, scale=1 / dots.size)
        name = Label("one bump", dots[0], kde(dots[0], dots[:1], h) / dots.size, role="bump")
        self.blank = figure("The dots, and the bump of the first one, with room above to draw.", first, name)
        self.true = figure(
            "A bump on every dot, and the true curve that they add up to.", Bumps(dots, h), Sum(dots, h)
        )

    def html(self, *, still: bool = True) -> str:
        truth = {
            "step": self.places[1] - self.places[0],
            "heights": [float(f"{y:.4g}") for y in self.heights],
        }
        answer = folded(
            "Answer", self.true.html(still=still, bare=True) + paragraphs(self.answer), "kde-answer"
        )
        body = try_it(self.prompt) + self.blank.html(still=still, bare=True) + answer
        return question_html({"takes": "sketch", "truth": truth}, body, "kde-sketch")

    def __repr__(self) -> str:
        return f"Try it. {self.prompt}".replace("$", "")
