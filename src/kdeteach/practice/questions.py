"""Guesses and questions. Python writes every reply in advance, so they answer at once, with no kernel."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from ..plotting import Figure, page
from ..plotting.varying import Json
from .shown import Shown, folded, inline, paragraphs

NEAR_ENOUGH = 0.02  # of a number that is not whole, unless the question says how near


def question_html(settings: Json, body: str, look: str = "") -> str:
    """The prompt and the folded answer stand without script. The script adds the controls."""
    return f'<div class="kde-question {look}">{page.data_script(settings)}{body}</div>'


def try_it(prompt: str) -> str:
    return f"<p><strong>Try it.</strong> {inline(prompt)}</p>"


class Guess(Shown):
    """A "Try it" that takes the reader's guess, and does not mark it: the figure that follows does that.

    The guess is one of `options`, or the place of the draggable dot in the figure `on`, or else a number.
    `unit` follows a number or a place. On the site, the guess opens the next `<details class="held">`.
    """

    def __init__(
        self, prompt: str, options: Sequence[str] = (), *, on: Figure | None = None, unit: str = ""
    ) -> None:
        if isinstance(options, str) or len(set(options)) == 1:
            raise ValueError("Give a list of two options or more, or none for a number.")
        if on is not None and (options or on._scene.dots is None):
            raise ValueError("A guess on a figure needs Dots(..., draggable=True) in it, and no options.")
        self.prompt, self.options, self.on, self.unit = prompt, list(map(str, options)), on, unit

    def html(self, *, still: bool = True) -> str:
        settings = {
            "takes": "place" if self.on else "choice" if self.options else "number",
            "options": [[option, inline(option)] for option in self.options],
            "unit": self.unit,
        }
        figure = self.on.html(still=still, bare=True) if self.on else ""
        return question_html(settings, try_it(self.prompt) + figure, "kde-guess")

    def __repr__(self) -> str:
        return _text_form("Try it.", self.prompt, self.options)


class Question(Shown):
    """A question that replies to the reader's answer, and then shows `answer`.

    `replies` maps the right answer to True, and each tempting wrong one to its reply. If they are words, the
    reader picks one. If they are numbers, the reader types one, which counts as the nearest of them
    if it is `within` so much of it. By default a whole number must be exact, and any other within 2%.
    With no `replies` the question is open, and nobody marks it.
    """

    def __init__(
        self,
        prompt: str,
        replies: Mapping[str, str | Literal[True]] | Mapping[float, str | Literal[True]] | None = None,
        *,
        answer: str,
        within: float | None = None,
        unit: str = "",
    ) -> None:
        if not isinstance(replies, Mapping | None):
            raise ValueError('Give each answer its reply, as in {"yes": True, "no": "Look again."}.')
        self.prompt, self.answer, self.within, self.unit = prompt, str(answer), within, unit
        self.replies: list[tuple[Any, Any]] = [
            (str(given) if isinstance(given, bool) else given, say) for given, say in (replies or {}).items()
        ]
        self.options = [given for given, _ in self.replies if isinstance(given, str)]
        said = [reply for _, reply in self.replies]
        if said and not (True in said and all(reply is True or isinstance(reply, str) for reply in said)):
            raise ValueError("Map the right answer to True, and each wrong one to the words of its reply.")
        if 0 < len(self.options) < len(self.replies):
            raise ValueError("These answers mix words and numbers. Put all of them in quotes, or none.")

    def _counts_as(self, given: str | float) -> str | list[float]:
        if isinstance(given, str):
            return given
        usual = abs(given) * NEAR_ENOUGH if given % 1 else 0
        slack = usual if self.within is None else self.within
        slack += abs(given) * 1e-9  # or 0.7 + 0.1 would not reach 0.8
        return [float(given - slack), float(given + slack)]

    def html(self, *, still: bool = True) -> str:
        settings = {
            "takes": "choice" if self.options else "number" if self.replies else "words",
            "options": [[option, inline(option)] for option in self.options],
            "unit": self.unit,
            "right": [self._counts_as(given) for given, reply in self.replies if reply is True],
            "wrong": [
                [self._counts_as(given), inline(say)] for given, say in self.replies if say is not True
            ],
        }
        answer = folded("Answer", paragraphs(self.answer), "kde-answer")
        return question_html(settings, paragraphs(self.prompt) + answer)

    def __repr__(self) -> str:
        return _text_form("Question:", self.prompt, self.options)


def _text_form(opening: str, prompt: str, options: list[str]) -> str:
    """What nbval compares, and what a notebook shows before it is run. So it holds no answer."""
    return "\n  - ".join([f"{opening} {prompt}", *options]).replace("$", "")
