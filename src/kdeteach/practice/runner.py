"""Runs one cell of a page in the reader's browser, among the names that the cells above it define."""

import ast
import copy
import io
import json
import linecache
import sys
import warnings
from contextlib import suppress
from typing import Any

import numpy as np

from ..plotting.varying import Json
from .errors import describe
from .feedback import Feedback
from .printed import catching

Names = dict[str, Any]
#: One dictionary serves every run, since a function looks for names in the one where it was defined.
names: Names = {}
#: From the top of the page down: a cell's code, and the names as they stood after it.
history: list[tuple[str, Names]] = []
#: NumPy as it starts. A slip such as `np.pi = 3` must not outlast the cell that made it.
NUMPY, PRINT_OPTIONS = dict(vars(np)), np.get_printoptions()


def answer(question: str) -> str:
    """From the `code` of a cell, the cells `above` it and any `marking` code to the result, both as JSON."""
    asked = json.loads(question)
    reply: Json = {}
    file = f"<cell {len(asked['above']) + 1}>"
    sys.stdin = io.StringIO()
    _catch_up(asked["above"])
    with catching() as printed, warnings.catch_warnings():  # or a warning would show only once
        try:
            shown = run(asked["code"], file, names)
            history[len(asked["above"]) :] = [(asked["code"], dict(names))]
            reply["html"] = _show(shown)
            if asked.get("marking"):
                feedback = run(asked["marking"], "<marking>", names)
                assert isinstance(feedback, Feedback)
                reply["html"] += feedback.verdict_html(still=False)
                reply["passed"] = feedback.passed
        except BaseException as error:  # exit() too
            reply["error"] = describe(error, names, file)
    return json.dumps(reply | {"printed": printed.text()})


def run(code: str, file: str, names: Names) -> object:
    """As Jupyter does: runs the code, and gives the value of its last line, unless a semicolon ends it."""
    statements = _parse(code, file)
    last = statements[-1] if statements else None
    if not isinstance(last, ast.Expr) or code.rstrip().endswith(";"):
        _execute(statements, file, names)
        return None
    _execute(statements[:-1], file, names)
    return eval(compile(ast.Expression(last.value), file, "eval"), names)


def _parse(code: str, file: str) -> list[ast.stmt]:
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)  # for error messages
    return ast.parse(code, file).body


def _execute(statements: list[ast.stmt], file: str, names: Names) -> None:
    exec(compile(ast.Module(statements, []), file, "exec"), names)


def _show(value: object) -> str:
    """The HTML of a figure, a question or a report. Anything else is printed, and so stays text."""
    if type(value).__module__.startswith("kdeteach.") and hasattr(value, "html"):
        return str(value.html(still=False))
    if value is not None:
        print(repr(value))
    return ""


def _catch_up(above: list[str]) -> None:
    """Leaves `names` as the cells above leave them. Only those from the first changed one on are run."""
    for place, code in enumerate(above):
        if place >= len(history) or history[place][0] != code:
            _restore(place)
            _define(code, f"<cell {place + 1}>")
            history[place:] = [(code, dict(names))]
    _restore(len(above))


def _define(code: str, file: str) -> None:
    """Runs a cell for its names alone. It draws no figure, and skips a line that needs seaborn."""
    with catching(), suppress(SyntaxError):
        for statement in _parse(code, file):
            match statement:
                case ast.Expr(ast.Call(ast.Name("Figure"))):
                    continue
            with suppress(Exception, SystemExit):
                _execute([statement], file, names)


def _restore(place: int) -> None:
    before = history[place - 1][1] if place else {"__name__": "__main__"}
    vars(np).update(NUMPY)
    np.set_printoptions(**PRINT_OPTIONS)
    names.clear()
    names.update({name: _copied(value) for name, value in before.items()})


def _copied(value: object) -> object:
    """Data is copied, so that a cell which changes it in place gives the same result when run again."""
    # By its name, since merely to mention np.random makes the browser load it, which takes 0.1 s.
    is_generator = type(value).__name__ == "Generator"
    if is_generator or (isinstance(value, np.ndarray) and value.flags.writeable):
        return copy.deepcopy(value)
    return copy.copy(value) if isinstance(value, list | dict | set) else value
