"""Calls the reader's function, in whichever way it was written to be called."""

import copy
import inspect
import re
from annotationlib import Format
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .printed import catching

Function = Callable[..., Any]
Case = Sequence[Any]
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|\bnan\b|\binf\b"


def signature_of(function: Function) -> inspect.Signature:
    """A reader's annotations are left unread, since they may name things that do not exist."""
    return inspect.signature(function, annotation_format=Format.STRING)


def as_arrays(case: Case) -> Case:
    return [value.copy() if isinstance(value, np.ndarray) else copy.copy(value) for value in case]


def as_lists(case: Case) -> Case:
    return [value.tolist() if isinstance(value, np.ndarray) else copy.copy(value) for value in case]


def as_many_places(case: Case) -> Case:
    """For a function that takes a whole array of x."""
    first, *rest = as_arrays(case)
    return [np.array([first]) if isinstance(first, int | float) else first, *rest]


FORMS = (as_arrays, as_lists, as_many_places)


@dataclass
class Attempt:
    """A function, tried on some cases. It holds each case's result, or else the first error."""

    function: Function
    parameters: list[str]
    form: Callable[[Case], Case]
    results: list[Any] = field(default_factory=list)
    error: BaseException | None = None
    #: It printed its answer and gave nothing back.
    prints: bool = False
    #: What it printed the first time that it printed.
    printed: str = ""

    def __post_init__(self) -> None:
        theirs = signature_of(self.function).parameters.values()
        named = {each.name for each in theirs if each.kind is not each.POSITIONAL_ONLY}
        self.by_name = named >= set(self.parameters)  # in which case any order will do

    def __call__(self, *case: Any) -> Any:
        values = self.form(case)
        if self.by_name:
            return self.function(**dict(zip(self.parameters, values, strict=True)))
        return self.function(*values)

    def result(self, case: Case, size: int) -> Any:
        """What it returns, or failing that the last `size` numbers that it prints."""
        with catching() as printed:
            try:
                result = self(*case)
            finally:
                self.printed = self.printed or printed.text()
        if result is not None or not printed.tell():
            return result
        self.prints = True
        numbers = re.findall(NUMBER, printed.getvalue().replace("np.float64", "").replace("np.int64", ""))
        return [float(number) for number in numbers[-size:]] or None

    def on(self, cases: Sequence[Case], sizes: Sequence[int]) -> Attempt:
        try:
            self.results = [self.result(case, size) for case, size in zip(cases, sizes, strict=True)]
        except (Exception, SystemExit) as error:
            self.error = error
        return self
