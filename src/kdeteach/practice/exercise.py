"""An exercise: a function for the reader to write, and the mistakes that it knows by name."""

import inspect
import itertools
import math
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..plotting import Figure
from . import symptoms
from .attempt import FORMS, Attempt, Case, Function, as_arrays, signature_of
from .errors import describe
from .feedback import Feedback, Verdict
from .printed import catching


class Slip(NamedTuple):
    """A usual mistake: the solution with `new` in place of `old`, and what to say to a reader who makes it.

    It is recognised by its results, so the reader's code need not look like the solution. So are
    any two slips together, and any number of those that are marked `usual`.
    """

    old: str
    new: str
    message: str
    usual: bool = False


@dataclass(kw_only=True, eq=False)
class Exercise:
    """The reader writes the last function of `solution`, and it is tried on each tuple of `cases`.

    Results count as right within `tolerance`, a share of the right value. `praise` is said then.
    `picture(yours, right)` makes a `Figure` from the two functions, and `measure(yours)` a first sentence
    about a wrong one.

    A result that is not numbers must be equal, unless `read(result, *case)` turns it into some. Where there
    is no one right result, `faults(result, *case)` gives a sentence for each thing that is wrong with it.
    """

    solution: str
    hint: str
    praise: str
    cases: Sequence[Case]
    slips: Sequence[Slip] = ()
    picture: Callable[[Function, Function], Figure] | None = None
    measure: Callable[[Function], str] | None = None
    read: Callable[..., ArrayLike] | None = None
    faults: Callable[..., Iterable[str]] | None = None
    tolerance: float = 0.005

    def __post_init__(self) -> None:
        self.solution = textwrap.dedent(self.solution).strip()
        if unclear := [slip.old for slip in self.slips if self.solution.count(slip.old) != 1]:
            raise ValueError(
                f"{unclear[0]!r} must stand in the solution exactly once, for its Slip to change."
            )

    @cached_property
    def right(self) -> Function:
        return _last_function(self.solution)

    @cached_property
    def parameters(self) -> list[str]:
        return list(signature_of(self.right).parameters)

    @cached_property
    def wanted(self) -> list[Any]:
        count = len(self.parameters)
        if not self.cases or any(not isinstance(case, tuple) or len(case) != count for case in self.cases):
            raise ValueError(
                f"Give some cases, each a tuple of {count}. A tuple of one needs its comma: (data,)."
            )
        try:
            results = [self.right(*as_arrays(case)) for case in self.cases]
        except NameError as error:
            raise ValueError(
                f"The solution knows only np. Import or define {error.name} inside it."
            ) from None
        if any(result is None for result in results):
            raise ValueError("The solution must return its answer.")
        return results

    def with_slips(self, *slips: Slip) -> str | None:
        """The solution with these mistakes in it, or None if one leaves no room for another."""
        code = self.solution
        for slip in slips:
            if code.count(slip.old) != 1:
                return None
            code = code.replace(slip.old, slip.new)
        return code

    def mark(self, names: Mapping[str, object]) -> Feedback:
        """The feedback on the reader's function, which is looked for in `names`. Pass `globals()`."""
        name, wanted = self.right.__name__, self.wanted
        function = names.get(name)
        if not callable(function):
            if complaint := symptoms.misnamed(name, names):
                return self._say("Not yet.", complaint)
            return self._say("Not started.", f"Write a function called `{name}`, and run the cell.")
        if complaint := symptoms.wrong_parameters(function, name, self.parameters):
            return self._say("Not yet.", complaint)
        sizes = [np.size(result) for result in wanted]
        with catching(), np.errstate(all="ignore"):
            tried = [Attempt(function, self.parameters, form).on(self.cases, sizes) for form in FORMS]
            ran = [attempt for attempt in tried if attempt.error is None]
            if not ran:
                error = describe(tried[0].error or Exception(), names)
                return self._say(
                    "Not yet.",
                    f"`{name}` stopped with an error when we called it.",
                    error=error,
                    printed=tried[0].printed,
                )
            if ran[0].results[0] is ...:
                return self._say("Not started.", "Put your code in place of the `...`, and run the cell.")
            attempt, reasons = self._judge(ran)
            if reasons or attempt.prints:
                return self._not_yet(attempt, reasons)
            return self._say(
                "Right.", self.praise, *symptoms.caveats(attempt, name), figure=self._draw(attempt)
            )

    def _judge(self, attempts: list[Attempt]) -> tuple[Attempt, list[str]]:
        """The attempt that we understand best, and what is wrong with its results."""
        first = attempts[0]
        if self.faults:
            trials = [] if first.prints else zip(first.results, self.cases, strict=True)
            return first, list(
                {fault: None for result, case in trials for fault in self.faults(result, *case)}
            )
        # Mostly, each way of calling gives the same results, and one is enough.
        unlike = [first, *(each for each in attempts[1:] if not self._all_agree(each.results, first.results))]
        for slips, function in self._versions():
            for attempt in unlike:
                if self._all_agree(attempt.results, (function(*as_arrays(case)) for case in self.cases)):
                    return attempt, [slip.message for slip in slips]
        return first, [] if first.prints else [symptoms.general(first, self)]

    def _versions(self) -> Iterator[tuple[Sequence[Slip], Function]]:
        """The solution with no slip, then with each one, then with several: the likeliest first."""
        usual = [slip for slip in self.slips if slip.usual]
        choices = [
            (self.slips, 0),
            (self.slips, 1),
            *((usual, n) for n in range(2, len(usual) + 1)),
            (self.slips, 2),
        ]
        for among, count in choices:
            for slips in itertools.combinations(among, count):
                if code := self.with_slips(*slips):
                    yield slips, _last_function(code)

    def _all_agree(self, results: Iterable[object], others: Iterable[object]) -> bool:
        with suppress(Exception):  # two slips together may not run at all
            return all(map(self.agree, results, others, self.cases, strict=True))
        return False

    def numbers(self, result: object, case: Case) -> Any:
        """A result as a flat array, or None if it is no such thing."""
        with suppress(Exception):
            numbers = np.asarray(self.read(result, *case) if self.read else result)
            if numbers.dtype.kind not in "SUc" and result is not None:
                return numbers.astype(float).ravel()
        return None

    def agree(self, one: object, other: object, case: Case, tolerance: float = 0) -> bool:
        these, those = self.numbers(one, case), self.numbers(other, case)
        if these is None and those is None:  # words, say
            return type(one) is type(other) and repr(one) == repr(other)
        if these is None or those is None or these.size != those.size:
            return False
        pairs = zip(these.tolist(), those.tolist(), strict=True)  # for so few, quicker than np.allclose
        slack = {"rel_tol": tolerance or self.tolerance, "abs_tol": 1e-12}
        return all(math.isclose(a, b, **slack) or (math.isnan(a) and math.isnan(b)) for a, b in pairs)

    def _not_yet(self, attempt: Attempt, reasons: list[str]) -> Feedback:
        if attempt.prints:
            return self._say("Not yet.", symptoms.PRINTS, *reasons)
        if attempt.results[0] is None:  # there is nothing to measure or to draw
            return self._say("Not yet.", *reasons)
        with suppress(Exception):
            if self.measure:
                reasons = [f"{self.measure(attempt)} {reasons[0]}".strip(), *reasons[1:]]
        return self._say("Not yet.", *reasons, printed=attempt.printed, figure=self._draw(attempt))

    def _draw(self, attempt: Attempt) -> Figure | None:
        with suppress(Exception):  # not every wrong answer can be drawn, and the words still help
            return self.picture(attempt, self.right) if self.picture else None
        return None

    def _say(self, verdict: Verdict, *reasons: str, **shown: Any) -> Feedback:
        return Feedback(verdict, list(reasons), self.hint, self.solution, **shown)


@cache
def _last_function(code: str) -> Function:
    names: dict[str, Any] = {"np": np}
    exec(code, names)
    return [value for value in names.values() if inspect.isfunction(value)][-1]
