"""Parts of a figure that show only at some stops of a control."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .controls import Control
from .varying import START, Follow, Json, State, Varying, controls_of, states, tabulate


class When:
    """Marks, panels or read-outs that show only at some stops of a control.

    `test` is the value at which they show, or a function from the value to True or False.
    """

    def __init__(self, control: Varying[object], test: object, *items: object) -> None:
        if not isinstance(control, Varying) or isinstance(test, Varying):
            raise ValueError("When takes a control, then a plain value or a function, then what to show.")
        self.items, every = items, states(control.controls)
        if callable(test) and not any(control.at(state) is test for state in every):
            self.test = Follow(test, control)
        else:
            self.test = Follow(lambda value: value == test, control)
        if not any(self.test.at(state) for state in every):
            stops = f" Its stops are {control.texts}." if isinstance(control, Control) else ""
            raise ValueError(f"No stop of {control!r} passes this When.{stops}")


@dataclass(frozen=True)
class Placed[Value]:
    """An item, with the tests of every When around it."""

    item: Value
    tests: tuple[Follow[object], ...] = ()

    def shows(self, state: State) -> bool:
        return all(test.at(state) for test in self.tests)

    def first_state(self) -> State:
        """The start if the item shows there, or else the first state in which it does."""
        return next(filter(self.shows, [START, *states(controls_of(self.tests))]), START)

    def with_shows(self, encoded: Json) -> Json:
        """The item's description for the script, with the table of when it shows."""
        return encoded | {"shows": tabulate(self.shows, *self.tests)}


def flatten(items: Iterable[object], tests: tuple[Follow[object], ...] = ()) -> Iterator[Placed[object]]:
    """Each item in turn, from inside any When or list."""
    for item in items:
        if isinstance(item, When):
            yield from flatten(item.items, (*tests, item.test))
        elif isinstance(item, list | tuple):
            yield from flatten(item, tests)
        else:
            yield item if isinstance(item, Placed) else Placed(item, tests)


def of_kind[Value](kind: type[Value], placed: Iterable[Placed[object]]) -> list[Placed[Value]]:
    return [Placed(each.item, each.tests) for each in placed if isinstance(each.item, kind)]
