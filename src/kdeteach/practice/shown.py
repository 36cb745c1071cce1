"""How a question or a piece of feedback reaches the reader: as the same HTML, on the site and in Jupyter."""

import re
from html import escape
from pathlib import Path

from ..plotting import page
from ..plotting.figure import bundle
from ..plotting.joiner import join
from ..plotting.varying import Json

SCRIPTS = Path(__file__).parent / "scripts"
#: As in Markdown, a dollar sign or a star that stands beside a space marks nothing: "$5 or $6", "2 * h".
MARKED = re.compile(r"`(?P<code>[^`]+)`|\$(?P<math>[^$\s](?:[^$]*[^$\s])?)\$(?!\d)|\B\*(?P<em>\w[^*]*)\*\B")


def inline(text: str) -> str:
    """Text as HTML. It may hold `code`, *stress* and a small formula such as $K(2)$, and no other markup."""

    def marked(match: re.Match[str]) -> str:
        if match["math"] is None:
            return f"<{match.lastgroup}>{match[str(match.lastgroup)]}</{match.lastgroup}>"
        symbols = re.sub(r"(?<![A-Za-z])[A-Za-z](?![A-Za-z])", r"<var>\g<0></var>", match["math"])
        return f'<span class="kde-math">{symbols}</span>'

    curled = re.sub(r"(`[^`]*`)|(?<=[\w$])'", lambda match: match[1] or "’", text)  # as in the book's prose
    return MARKED.sub(marked, escape(curled, quote=False))


def paragraphs(text: str) -> str:
    return "".join(f"<p>{inline(part)}</p>" for part in text.split("\n\n"))


def folded(title: str, body: str, kind: str) -> str:
    return f'<details class="{kind}"><summary>{title}</summary>{body}</details>'


def practice_style() -> str:
    return (SCRIPTS / "practice.css").read_text("utf-8")


class Shown:
    """Something to end a notebook cell with."""

    def html(self, *, still: bool = True) -> str:
        """Its element, for a page that has the book's script. A figure's still needs matplotlib."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: object) -> Json:
        import anywidget
        import traitlets

        class PracticeWidget(anywidget.AnyWidget):
            _esm, _css = join(SCRIPTS / "widget.js"), page.style() + practice_style()
            _markup = traitlets.Unicode(self.html(still=False)).tag(sync=True)

        return bundle(PracticeWidget(), self.html(), repr(self))
