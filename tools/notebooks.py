"""Runs a notebook's cells in this process, for the tests."""

import ast
import contextlib
import io
import json
import re
from dataclasses import dataclass
from types import SimpleNamespace

import matplotlib.pyplot as plt

from kdeteach import Figure
from kdeteach.practice import Guess, Question, Sketch
from kdeteach.site.places import BOOK

NOTEBOOKS = sorted(file.stem for file in BOOK.glob("*.ipynb"))
ASKING = Guess | Question | Sketch


@dataclass
class Cell:
    id: str
    code: str
    tags: list[str]

    @property
    def folded(self):
        return bool({"hide-input", "remove-input"} & set(self.tags))

    def run(self, names):
        """Runs the cell among these names. Gives what it printed, and the value of its last line."""
        tree = ast.parse(re.sub(r"(?m)^%.*|plt\.show\(\)", "pass", self.code))
        shows_last_line = tree.body and isinstance(tree.body[-1], ast.Expr) and not self.code.endswith(";")
        last = ast.Expression(tree.body.pop().value) if shows_last_line else None
        with contextlib.redirect_stdout(io.StringIO()) as printed, plt.rc_context():
            exec(compile(tree, self.id, "exec"), names)
            shown = last and eval(compile(last, self.id, "eval"), names)
        plt.close("all")
        return printed.getvalue(), shown


def _words(asked):
    replies = [part for pair in getattr(asked, "replies", []) for part in pair if isinstance(part, str)]
    return [asked.prompt, *replies, getattr(asked, "answer", "")]


class Chapter:
    """A notebook that has been run from top to bottom."""

    def __init__(self, name):
        cells = json.loads((BOOK / f"{name}.ipynb").read_text("utf-8"))["cells"]
        self.prose = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
        self.cells = [
            Cell(cell["id"], "".join(cell["source"]), cell["metadata"].get("tags", []))
            for cell in cells
            if cell["cell_type"] == "code"
        ]
        #: What the cells define, as attributes.
        self.names = SimpleNamespace()
        self.results = {cell.id: cell.run(vars(self.names)) for cell in self.cells}
        #: The guesses, questions and sketches, by their cell's id. Their words count as prose.
        self.asked = {id: shown for id, (_, shown) in self.results.items() if isinstance(shown, ASKING)}
        self.prose += "".join(f"\n{text}" for asked in self.asked.values() for text in _words(asked))
        self.printed = "".join(printed for printed, _ in self.results.values())
        self.figures = {shown.name: shown for _, shown in self.results.values() if isinstance(shown, Figure)}
