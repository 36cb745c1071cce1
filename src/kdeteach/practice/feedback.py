"""What an exercise says back: a verdict, the reasons, a picture, and help that stays folded."""

from dataclasses import dataclass
from html import escape
from typing import Literal

from ..plotting import Figure
from .shown import Shown, folded, inline, paragraphs

Verdict = Literal["Right.", "Not yet.", "Not started."]
LOOKS = {"Right.": "kde-right", "Not yet.": "kde-wrong", "Not started.": "kde-untouched"}


@dataclass(repr=False)
class Feedback(Shown):
    verdict: Verdict
    reasons: list[str]
    hint: str
    solution: str
    error: str = ""
    printed: str = ""
    figure: Figure | None = None

    @property
    def passed(self) -> bool:
        return self.verdict == "Right."

    def verdict_html(self, *, still: bool) -> str:
        first, *others = self.reasons
        words = f"<p><strong>{self.verdict}</strong> {inline(first)}</p>" + "".join(map(paragraphs, others))
        error = f'<pre class="kde-traceback">{escape(self.error)}</pre>' if self.error else ""
        if self.printed:
            words += f'<p>On one trial it printed:</p><pre class="kde-trace">{escape(self.printed)}</pre>'
        figure = self.figure.html(still=still) if self.figure else ""
        return f'<div class="kde-feedback {LOOKS[self.verdict]}">{words}{error}</div>{figure}'

    def html(self, *, still: bool = True) -> str:
        solution = folded("Solution", f"<pre>{escape(self.solution)}</pre>", "kde-solution")
        return self.verdict_html(still=still) + folded("Hint", paragraphs(self.hint) + solution, "kde-help")

    def __repr__(self) -> str:
        return (
            " ".join([self.verdict, *self.reasons]).replace("$", "")
            + f"\n{self.printed}{self.error}".rstrip()
        )
