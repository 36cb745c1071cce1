"""What the reader can move. Every control is a list of stops, made here in Python."""

import itertools
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

Json = dict[str, Any]
State = Mapping["Control", int]  # the stop of each control; one that is left out is at its start
START: State = {}
MOST_FRAMES = 5000


class Varying:
    """Something whose value depends on where the controls stand."""

    controls: tuple["Control", ...]

    def at(self, state: State) -> Any:
        raise NotImplementedError


def at(value: Any, state: State) -> Any:
    """The value in this state, whether it varies or not."""
    return value.at(state) if isinstance(value, Varying) else value


def controls_of(values: Iterable[Any]) -> tuple["Control", ...]:
    """The controls that any of the values depends on, each once."""
    return tuple(dict.fromkeys(c for value in values if isinstance(value, Varying) for c in value.controls))


def states(controls: Sequence["Control"]) -> list[State]:
    """Every way to set the controls; the last control changes fastest."""
    count = math.prod(len(control.values) for control in controls)
    if count > MOST_FRAMES:
        labels = " and ".join(repr(control.label) for control in controls)
        raise ValueError(
            f"{labels} can be set in {count:,} ways, and one mark may have {MOST_FRAMES:,}. "
            "Give the sliders fewer stops."
        )
    stops = itertools.product(*(range(len(control.values)) for control in controls))
    return [dict(zip(controls, stop, strict=True)) for stop in stops]


def tabulate(frame: Callable[[State], Any], *values: Any) -> Json:
    """A table for the script: frame(state) at every stop of the controls behind the values."""
    controls = controls_of(values)
    return {"by": [c.name for c in controls], "frames": [frame(state) for state in states(controls)]}


def identifier(label: str) -> str:
    return re.sub(r"\W+", "_", label.lower()).strip("_") or "control"


class Control(Varying):
    """A label and its stops. `values` go to your functions, `keys` to the widget, `texts` to the reader."""

    kind: str

    def __init__(
        self, label: str, values: Sequence[Any], keys: Sequence[Any], texts: Sequence[str], start: int
    ) -> None:
        self.label, self.name, self.controls = label, identifier(label), (self,)
        self.values, self.keys, self.texts, self.start = list(values), list(keys), list(texts), start

    def at(self, state: State) -> Any:
        return self.values[state.get(self, self.start)]

    def checked(self, key: Any) -> Any:
        """The key, if the control can be set to it."""
        if key not in self.keys:
            raise ValueError(f"{self.label!r} has no option {key!r}. Choose one of {self.keys}.")
        return key

    def encode(self) -> Json:
        return {name: getattr(self, name) for name in ("kind", "name", "label", "keys", "texts", "start")}


class Slider(Control):
    """A slider from `low` to `high` that starts at `value`.

    It has about `stops` stops, evenly spaced or, with `log=True`, each a fixed multiple of the last.
    `step` gives the spacing instead; whole `low` and `step` give whole values. `marks` maps names to
    values that become exact, labelled stops. `unit` follows the number shown.
    """

    kind = "slider"

    def __init__(
        self,
        label: str,
        low: float,
        high: float,
        value: float | None = None,
        *,
        log: bool = False,
        step: float | None = None,
        stops: int = 51,
        marks: Mapping[str, float] | None = None,
        unit: str = "",
    ) -> None:
        if not -math.inf < low < high < math.inf:
            raise ValueError(f"{label!r} runs from {low:g} to {high:g}. Give a finite low below high.")
        if log and (low <= 0 or step):
            raise ValueError(f"{label!r} has log=True, so give it a low above zero and no step.")
        if step is not None:
            stops = int((high - low) / step + 1e-9) + 1 if step > 0 else 0
        if not 2 <= stops <= MOST_FRAMES:
            raise ValueError(f"{label!r} has {stops:,} stops. Give it from 2 to {MOST_FRAMES:,}.")
        self.label, self.low, self.high = label, low, high
        self.marks = {name: self.checked(mark) for name, mark in (marks or {}).items()}
        value = self.checked(low if value is None else value)

        if step:
            spaced = low + step * np.arange(stops)
        else:
            spaced = np.geomspace(low, high, stops) if log else np.linspace(low, high, stops)
        # The fewest digits that keep each stop near its place: 0.3, not 0.30000000000000004.
        slack = np.gradient(spaced) * (1e-6 if step else 0.2)
        digits = next(d for d in range(3, 18) if np.all(abs(_rounded(spaced, d) - spaced) <= slack))
        exact = [value, *self.marks.values(), *([] if step else [low, high])]
        tidy = _rounded(spaced, digits)
        clear = abs(tidy[:, None] - np.array(exact)).min(axis=1) > 2 * slack
        values = np.unique([*exact, *tidy[clear].clip(low, high)]).tolist()
        if isinstance(low, int) and isinstance(step, int) and all(v == int(v) for v in values):
            values = [int(v) for v in values]
        texts = [f"{v:,.{max(digits, 6)}g} {unit}".strip() for v in _rounded(values, digits)]
        super().__init__(label, values, values, texts, values.index(value))

    def checked(self, key: Any) -> Any:
        if not self.low <= key <= self.high:
            raise ValueError(
                f"{key:g} is outside the range of {self.label!r}, {self.low:g} to {self.high:g}. "
                "Choose a value inside it, or widen the range."
            )
        return key

    def encode(self) -> Json:
        marks = sorted((self.values.index(value), name) for name, value in self.marks.items())
        return super().encode() | {"marks": marks}


def _rounded(values: Iterable[float], digits: int) -> Any:
    return np.array([float(f"{value:.{digits}g}") for value in values])


class Choice(Control):
    """A row of options. Give a list, or a mapping from what the reader sees to what your functions get.

    `value` is the option to start on, as the reader sees it.
    """

    kind = "choice"

    def __init__(self, label: str, options: Mapping[str, Any] | Sequence[Any], value: Any = None) -> None:
        if not isinstance(options, Mapping):
            options = {str(option): option for option in options}
        if not options:
            raise ValueError(f"{label!r} has no options. Give it at least one.")
        super().__init__(label, list(options.values()), list(options), list(options), 0)
        if value is not None:
            self.start = self.keys.index(self.checked(str(value)))


class Switch(Control):
    """A tick box, True or False."""

    kind = "switch"

    def __init__(self, label: str, value: bool = False) -> None:
        super().__init__(label, [False, True], [False, True], ["off", "on"], int(value))


class Button(Control):
    """A button that counts 0, 1, 2 and so on, and starts again after `count` presses."""

    kind = "button"

    def __init__(self, label: str, count: int) -> None:
        if count < 2:
            raise ValueError(f"{label!r} would change nothing. Give it a count of 2 or more.")
        stops = range(count)
        super().__init__(label, stops, stops, [f"{stop + 1} of {count}" for stop in stops], 0)


class Follow(Varying):
    """A value computed from controls: `Follow(lambda adjust: adjust * h, adjust)`.

    Python calls the function once at every stop. Use it wherever a mark takes a number or data.
    """

    def __init__(self, function: Callable[..., Any], *inputs: Any) -> None:
        self.function, self.inputs, self.controls = function, inputs, controls_of(inputs)
        self._known: dict[tuple[int, ...], Any] = {}

    def at(self, state: State) -> Any:
        stops = tuple(state.get(control, control.start) for control in self.controls)
        if stops not in self._known:
            self._known[stops] = self.function(*(at(value, state) for value in self.inputs))
        return self._known[stops]
