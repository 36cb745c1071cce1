"""What the reader can move. Every control is a list of stops, made here in Python."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Final

import numpy as np

from ..numerics.checks import Floats
from .axes import round_values
from .varying import Json, State, Varying, checks_what_varies

#: How a stop is named in a link and in the widget's trait.
type Key = float | str | bool
MOST_STOPS = 5000


class Control[Value](Varying[Value]):
    """A label and its stops. `values` go to your functions, `keys` to the widget, `texts` to the reader."""

    kind: str

    def __init__(
        self, label: str, values: Sequence[Value], keys: Sequence[Key], texts: Sequence[str], start: int
    ) -> None:
        if not isinstance(label, str):
            raise ValueError(f"A control starts with its label, in quotes, and not with {label!r:.40}.")
        self.label, self.controls = label, (self,)
        self.name = re.sub(r"\W+", "_", label.lower()).strip("_") or "control"
        self.values: Final[Sequence[Value]] = list(values)
        self.keys, self.texts, self.start = list(keys), list(texts), start

    def at(self, state: State) -> Value:
        return self.values[state.get(self, self.start)]

    def checked(self, key: Key) -> Key:
        """The key, if the control can be set to it."""
        if key not in self.keys:
            raise ValueError(f"{self.label!r} has no option {key!r}. Choose one of {self.keys}.")
        return key

    def encode(self) -> Json:
        return {name: getattr(self, name) for name in ("kind", "name", "label", "keys", "texts", "start")}


@checks_what_varies
class Slider(Control[float]):
    """A slider from `low` to `high` that starts at `value`.

    It has about `stops` stops, evenly spaced or, with `log=True`, each a fixed multiple of the last. Round
    values, such as 0.5, 1 and 2, are stops as well. `step` gives the spacing instead; whole `low` and `step`
    give whole values. `marks` maps names to values that become exact, labelled stops. `unit` follows the
    number shown.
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
        if not 2 <= stops <= MOST_STOPS:
            raise ValueError(f"{label!r} has {stops:,} stops. Give it from 2 to {MOST_STOPS:,}.")
        self.label, self.low, self.high, self.marks = label, low, high, dict(marks or {})
        value = low if value is None else value
        exact = [self.checked(each) for each in (value, *self.marks.values())]

        if step:
            spaced, leeway, extra = low + step * np.arange(stops), 1e-6, []
        else:
            spaced, leeway = np.geomspace(low, high, stops) if log else np.linspace(low, high, stops), 0.2
            exact += [low, high]
            extra = round_values(low, high, log, most=stops // 3)
        # The fewest digits that keep each stop near its place: 0.3, not 0.30000000000000004.
        slack = np.gradient(spaced) * leeway
        digits = next(d for d in range(3, 18) if np.all(abs(_rounded(spaced, d) - spaced) <= slack))
        tidy = _rounded(spaced, digits)
        clear_of_exact = abs(tidy[:, None] - np.array(exact)).min(axis=1) > 2 * slack
        new_and_round = np.setdiff1d(_rounded(extra, digits), _rounded(exact, digits))
        values = np.unique([*exact, *np.clip([*tidy[clear_of_exact], *new_and_round], low, high)]).tolist()
        if isinstance(low, int) and isinstance(step, int) and all(v == int(v) for v in values):
            values = [int(v) for v in values]
        comma = "," if max(-low, high) >= 10_000 else ""  # not in a year
        texts = [f"{v:{comma}.{max(digits, 6)}g} {unit}".strip() for v in _rounded(values, digits)]
        super().__init__(label, values, values, texts, values.index(value))

    def checked(self, key: Key) -> float:
        if not isinstance(key, Real):
            raise ValueError(f"{self.label!r} takes a number, not {key!r:.40}.")
        if not self.low <= key <= self.high:
            raise ValueError(
                f"{key:g} is outside the range of {self.label!r}, {self.low:g} to {self.high:g}. "
                "Choose a value inside it, or widen the range."
            )
        return int(key) if isinstance(key, Integral) else float(key)

    def encode(self) -> Json:
        marks = sorted((self.values.index(value), str(name)) for name, value in self.marks.items())
        return super().encode() | {"marks": marks}


def _rounded(values: Iterable[float], digits: int) -> Floats:
    return np.array([float(f"{value:.{digits}g}") for value in values])


@checks_what_varies
class Choice[Value](Control[Value]):
    """A row of options. Give a list, or a mapping from what the reader sees to what your functions get.

    `value` is the option to start on, as the reader sees it. With `deliberate=True`, the arrow keys pass over
    options without choosing them, and the space bar chooses: for a choice that gives something away.
    """

    kind = "choice"

    def __init__(
        self,
        label: str,
        options: Mapping[str, Value] | Sequence[Value],
        value: Key | None = None,
        *,
        deliberate: bool = False,
    ) -> None:
        pairs = options.items() if isinstance(options, Mapping) else ((each, each) for each in options)
        named = {str(text): option for text, option in pairs}
        if not named:
            raise ValueError(f"{label!r} has no options. Give it at least one.")
        super().__init__(label, list(named.values()), list(named), list(named), 0)
        if value is not None:
            self.start = self.keys.index(self.checked(str(value)))
        self.deliberate = bool(deliberate)

    def encode(self) -> Json:
        return super().encode() | {"deliberate": self.deliberate}


@checks_what_varies
class Switch(Control[bool]):
    """A tick box, True or False."""

    kind = "switch"

    def __init__(self, label: str, value: bool = False) -> None:
        super().__init__(label, [False, True], [False, True], ["off", "on"], int(bool(value)))


@checks_what_varies
class Button(Control[int]):
    """A button that counts 0, 1, 2 and so on, and starts again after `count` presses.

    `captions` gives the words beside it at each count, in place of "1 of 8".
    """

    kind = "button"

    def __init__(self, label: str, count: int, *, captions: Sequence[str] = ()) -> None:
        if count < 2:
            raise ValueError(f"{label!r} would change nothing. Give it a count of 2 or more.")
        if captions and len(captions) != count:
            raise ValueError(f"{label!r} has {len(captions)} captions. Give it {count}, one for each count.")
        stops = range(count)
        super().__init__(label, stops, stops, captions or [f"{stop + 1} of {count}" for stop in stops], 0)
