"""What can be said of a wrong function in any exercise, when it makes none of the known slips."""

import difflib
import inspect
from collections.abc import Mapping
from contextlib import suppress
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from .attempt import Attempt, Case, Function, as_lists, signature_of

if TYPE_CHECKING:
    from .exercise import Exercise

PRINTS = "Your function prints its answer, and hands nothing back. Use `return` in place of `print`."
NEARLY = 0.05  # of the right value
FEW = 8  # values that are written out in full


def misnamed(name: str, names: Mapping[str, object]) -> str:
    if name in names:
        return f"`{name}` is a value here. We need a function, to try on other data: begin with `def`."
    own = {_stem(key): key for key, value in names.items() if getattr(value, "__globals__", None) is names}
    if alike := difflib.get_close_matches(_stem(name), own, n=1, cutoff=0.75):
        return f"We look for a function called `{name}`. If that is your `{own[alike[0]]}`, change its name."
    return ""


def _stem(name: str) -> str:
    return name.lower().removeprefix("my").replace("_", "")


def wrong_parameters(function: Function, name: str, parameters: list[str]) -> str:
    try:
        signature_of(function).bind(*parameters)
    except TypeError, ValueError:
        return f"We call it as `{name}({', '.join(parameters)})`, so its `def` line must take just those."
    return ""


def caveats(attempt: Attempt, name: str) -> list[str]:
    """Why a right function might fail when the reader calls it as the chapter would."""
    notes = []
    if attempt.form is as_lists:
        notes.append("It needs plain lists, though. On NumPy arrays, such as the book's data, it goes wrong.")
    theirs = list(signature_of(attempt.function).parameters)[: len(attempt.parameters)]
    if attempt.by_name and theirs != attempt.parameters:
        notes.append(f"Mind the order, though. The book's is `{name}({', '.join(attempt.parameters)})`.")
    return notes


def general(attempt: Attempt, exercise: Exercise) -> str:
    """The most telling thing that we can see from the results alone."""
    trials = zip(exercise.cases, attempt.results, exercise.wanted, strict=True)
    misses = [(case, got, wanted) for case, got, wanted in trials if not exercise.agree(got, wanted, case)]
    case, got, wanted = misses[0]
    call = ", ".join(
        f"{name}={_written(value)}" for name, value in zip(exercise.parameters, case, strict=True)
    )
    example = f"For `{call}` it gives `{_written(got)}`, and the right answer is `{_written(wanted)}`."
    these, those = exercise.numbers(got, case), exercise.numbers(wanted, case)
    if got is None:
        return "Your function hands nothing back. It must reach a line with `return` and the answer."
    if those is None:
        return example
    if these is None:
        return f"Your function returns the wrong kind of thing. {example}"
    if borrowed := _borrowed(attempt.function):
        return f"You use the page's own {_listed(borrowed)}. Use what the function is given. {example}"
    if these.size != those.size:
        count = f"Your function returns {_count(these.size)}, and should return {_count(those.size)}."
        return example if exercise.read else f"{count} {example}"
    if not np.isfinite(these).all():
        return f"Look for a division by zero, or the root or log of a negative number. {example}"
    ignored = [name for place, name in enumerate(exercise.parameters) if _ignores(place, attempt, exercise)]
    if ignored and all(exercise.agree(result, got, case) for result in attempt.results):
        return f"Your function gives the same answer whatever it is given. Use {_listed(ignored)}."
    if ignored:
        return (
            f"Your answer does not change with {_listed(ignored)}. Use what the function is given. {example}"
        )
    if all(exercise.agree(got, wanted, case, NEARLY) for case, got, wanted in misses):
        return f"Very near, but not quite. Is something rounded along the way? {example}"
    if factor := _factor(attempt, exercise):
        return f"Every answer is {factor:.3g} times the right one, so check what you multiply and divide by."
    if len(misses) < len(exercise.cases):
        total = len(exercise.cases)
        return f"Your function is right in {total - len(misses)} of our {total} trials. {example}"
    return f"{example} Try that case yourself, and `print` each step."


def _ignores(place: int, attempt: Attempt, exercise: Exercise) -> bool:
    """Whether another value of one argument changes the right answer, and never the reader's."""
    matters = False
    for (one, got, wanted), other in product(
        zip(exercise.cases, attempt.results, exercise.wanted, strict=True), exercise.cases
    ):
        case: Case = [*one[:place], other[place], *one[place + 1 :]]
        try:
            if not np.array_equal(attempt.result(case, np.size(got)), got):
                return False
            matters = matters or not exercise.agree(exercise.right(*case), wanted, case)
        except Exception:
            return False
    return matters


def _borrowed(function: Function) -> list[str]:
    """The data that a function takes from the page around it."""
    used = inspect.getclosurevars(function).globals if inspect.isfunction(function) else {}
    return sorted(name for name, value in used.items() if isinstance(value, np.ndarray) and value.size > 1)


def _factor(attempt: Attempt, exercise: Exercise) -> float | None:
    """The one number by which every result is too large, if there is one."""
    with suppress(TypeError, ValueError):
        these, those = (
            np.concatenate(list(map(exercise.numbers, results, exercise.cases, strict=True)))
            for results in (attempt.results, exercise.wanted)
        )
        factor = float(these.sum() / those.sum())
        if np.allclose(these, factor * those, rtol=exercise.tolerance):
            return factor
    return None


def _count(size: int) -> str:
    return "one number" if size == 1 else f"{size:,} numbers"


def _listed(names: list[str]) -> str:
    *others, last = (f"`{name}`" for name in names)
    return f"{', '.join(others)} and {last}" if others else last


def _written(value: object) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        shown = map(_written, value) if len(value) <= FEW else [*map(_written, value[:3]), "…"]
        return f"[{', '.join(shown)}]"
    return f"{value:.4g}" if isinstance(value, float) else f"{value!r:.200}".replace("`", "'")
