"""Values that depend on where the controls stand, and tables of them at every stop."""

import functools
import inspect
import itertools
import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, NoReturn, get_args, get_origin

import numpy as np
from numpy.typing import ArrayLike

from ..numerics.checks import Floats, as_data

if TYPE_CHECKING:
    from .controls import Control

type Json = dict[str, Any]
#: The stop of each control. One that is left out is at its start.
type State = Mapping[Control[object], int]
START: State = {}
MOST_FRAMES = 12_000


def _following(function: Callable[..., object]) -> Callable[..., Follow[Any]]:
    """The method behind an operator, as in `h / 2`."""
    return lambda self, *others: Follow(function, self, *others)


def _reflected(function: Callable[..., object]) -> Callable[..., Follow[Any]]:
    """The method behind an operator whose control is on the right, as in `2 / h`."""
    return lambda self, other: Follow(function, other, self)


class Varying[Value]:
    """A control, or a value computed from some.

    It stands for many values at once. So operators and NumPy's functions give a `Follow`, and whatever needs
    one value, such as an `if`, is refused.
    """

    controls: tuple[Control[object], ...]

    def at(self, state: State) -> Value:
        raise NotImplementedError

    __add__, __radd__ = _following(operator.add), _reflected(operator.add)
    __sub__, __rsub__ = _following(operator.sub), _reflected(operator.sub)
    __mul__, __rmul__ = _following(operator.mul), _reflected(operator.mul)
    __truediv__, __rtruediv__ = _following(operator.truediv), _reflected(operator.truediv)
    __floordiv__, __rfloordiv__ = _following(operator.floordiv), _reflected(operator.floordiv)
    __mod__, __rmod__ = _following(operator.mod), _reflected(operator.mod)
    __pow__, __rpow__ = _following(operator.pow), _reflected(operator.pow)
    __neg__, __abs__, __round__ = _following(operator.neg), _following(abs), _following(round)
    __lt__, __le__ = _following(operator.lt), _following(operator.le)
    __gt__, __ge__ = _following(operator.gt), _following(operator.ge)
    __eq__, __ne__ = _following(operator.eq), _following(operator.ne)  # type: ignore[assignment]
    __getitem__ = _following(operator.getitem)
    __hash__ = object.__hash__
    __pandas_priority__ = 5000  # above a DataFrame's, so that `column * h` comes here

    def __array_ufunc__(self, ufunc: np.ufunc, way: str, *inputs: object, **named: object) -> Follow[object]:
        """NumPy calls this for `np.exp(h)` and for `array * h`."""
        if "out" in named:
            raise self._no_one_value("to change an array by", "Write a = a * h, not a *= h")
        return Follow(getattr(ufunc, way), *inputs, **named)

    def __array_function__[T](
        self, function: Callable[..., T], _: object, inputs: Sequence[object], named: Mapping[str, object]
    ) -> Follow[T]:
        """NumPy calls this for `np.mean(data)` and the like."""
        return Follow(function, *inputs, **named)

    def __iter__(self) -> Iterator[Follow[Any]]:
        """For `left, right = pair`."""
        values: list[object] = [self.at(state) for state in states(self.controls)]
        lengths = {len(value) if isinstance(value, tuple | list | np.ndarray) else 0 for value in values}
        if len(lengths) > 1 or 0 in lengths:
            raise self._no_one_value("to loop over", "Use Follow(sum, data), or a function of your own")
        return (self[i] for i in range(lengths.pop()))

    def __array__(self, *_: object, **__: object) -> NoReturn:
        raise self._no_one_value("to put in an array", "Use Follow(function, control)")

    def __bool__(self) -> bool:
        raise self._no_one_value("to test", "Use When, or test it inside a Follow")

    def __format__(self, form: str) -> str:
        raise self._no_one_value("to write", 'Use Follow("h = {:g}".format, h)')

    def _no_one_value(self, purpose: str, remedy: str) -> TypeError:
        return TypeError(f"{self!r} has no one value {purpose}. {remedy}.")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(repr(control.label) for control in self.controls)})"


#: The type of an argument that takes a plain value, a control or a `Follow`.
type Varies[T] = T | Varying[T]


class Follow[Value](Varying[Value]):
    """A value computed from controls: `Follow(kde, 5, data, h)` is the height at 5, wherever `h` stands.

    Python calls the function once at every stop. Arithmetic, indexing and NumPy's functions need no `Follow`:
    `2 * h`, `np.exp(h)`, `pair[0]`, `left, right = pair` and a list such as `[0, h]` all vary too.
    """

    def __init__(self, function: Callable[..., Value], /, *inputs: object, **named: object) -> None:
        if not callable(function):
            raise ValueError(f"Follow takes a function and then its inputs, and {function!r:.40} is none.")
        self.function: Final = function
        self.inputs = [gathered(value) for value in inputs]
        self.named = {name: gathered(value) for name, value in named.items()}
        self.controls = controls_of([*self.inputs, *self.named.values()])
        self._known: dict[tuple[int, ...], Value] = {}

    def at(self, state: State) -> Value:
        stops = tuple(state.get(control, control.start) for control in self.controls)
        if stops not in self._known:
            named = {name: at(value, state) for name, value in self.named.items()}
            self._known[stops] = self.function(*(at(value, state) for value in self.inputs), **named)
        return self._known[stops]

    def uses(self, source: object) -> bool:
        """Whether it is computed from `source`, in any number of steps."""
        inputs = [*self.inputs, *self.named.values()]
        return any(each is source or (isinstance(each, Follow) and each.uses(source)) for each in inputs)


def at[T](value: Varies[T], state: State) -> T:
    """The value in this state, whether it varies or not."""
    return value.at(state) if isinstance(value, Varying) else value


def data_at(value: Varies[ArrayLike], state: State) -> Floats:
    """One column of numbers in this state, checked."""
    return as_data(at(value, state))


def gathered(value: object) -> object:
    """A list, tuple, dict or slice that holds controls becomes one value that varies."""
    if isinstance(value, list | tuple) and any(issubclass(kind, Varying) for kind in set(map(type, value))):
        return Follow(lambda *parts: list(parts) if isinstance(value, list) else parts, *value)
    if isinstance(value, dict) and isinstance(parts := gathered([*value, *value.values()]), Varying):
        return Follow(lambda parts: dict(zip(parts, parts[len(value) :], strict=False)), parts)
    if isinstance(value, slice) and controls_of(ends := [value.start, value.stop, value.step]):
        return Follow(slice, *ends)
    return value


def _may_vary(annotation: object) -> bool:
    return any(get_origin(part) is Varies for part in (annotation, *get_args(annotation)))


def checks_what_varies[T](cls: type[T]) -> type[T]:
    """Makes a class refuse a control for any named argument whose type is not `Varies`, and say so."""
    initialise = cls.__init__
    signature = inspect.signature(initialise)
    named = [p for p in signature.parameters.values() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)][1:]
    may_vary = [p.name for p in named if _may_vary(p.annotation)]
    others = f"These arguments may be controls: `{'`, `'.join(may_vary)}`. " if may_vary else ""
    cls.__doc__ = f"{inspect.getdoc(cls)}\n\n{others}".strip()

    @functools.wraps(initialise)
    def check_and_initialise(*values: object, **options: object) -> None:
        try:
            call = signature.bind(*values, **options)
        except TypeError as error:
            raise TypeError(f"{cls.__name__}: {error}") from None
        for name in (p.name for p in named if p.name in call.arguments):
            call.arguments[name] = gathered(call.arguments[name])
            if isinstance(call.arguments[name], Varying) and name not in may_vary:
                raise ValueError(
                    f"The {name} of {cls.__name__} cannot follow a control. {others}Give a plain value, "
                    "or make one version for each setting and choose between them with When."
                )
        initialise(*call.args, **call.kwargs)

    cls.__init__ = check_and_initialise  # type: ignore[method-assign]
    return cls


def controls_of(values: Iterable[object]) -> tuple[Control[object], ...]:
    """The controls that any of the values depends on, each once."""
    return tuple(dict.fromkeys(c for value in values if isinstance(value, Varying) for c in value.controls))


def states(controls: Sequence[Control[object]]) -> list[State]:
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


def tabulate(frame: Callable[[State], object], *values: object) -> Json:
    """A table for the script: frame(state) at every stop of the controls behind the values."""
    controls = controls_of(values)
    return {"by": [c.name for c in controls], "frames": [frame(state) for state in states(controls)]}
