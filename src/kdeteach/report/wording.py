"""The reader's options as the command and the form spell them, and the bounds as people type them."""

import math
import shlex
from collections.abc import Mapping
from contextlib import suppress

from ..tables.cells import form, quote, shape
from ..tables.numbers import convert
from ..tables.options import Options, Value

#: For each option, the form's label and the text of each choice.
CONTROLS = {
    "decimal": ("Decimal mark", {".": "point: 1.5", ",": "comma: 1,5"}),
    "separator": (
        "Separator",
        {",": "comma", ";": "semicolon", "tab": "tab", "|": "bar", "space": "spaces"}
        | {"none": "none", "list": "any: one list"},
    ),
    "header": ("First row", {"yes": "header", "no": "data"}),
    "row_names": ("Row names", {"yes": "first, with no header", "no": "none"}),
    "tables": ("Tables", {"one": "one", "several": "several"}),
    "totals": ("Total rows", {"keep": "keep as data", "drop": "leave out"}),
}


def spelled(value: Value) -> str:
    return "yes" if value is True else "no" if value is False else str(value)


def unspelled(words: Mapping[str, str | None]) -> Options:
    return {name: {"yes": True, "no": False}.get(word, word) for name, word in words.items() if word}


def as_flag(option: str) -> str:
    return "--" + option.replace("_", "-")


def as_flag_to_add(option: str, value: Value) -> str:
    if value is None:
        return f"add {as_flag(option)} and its name"
    # Bare, a comma or a point would run into the sentence's own.
    word = f'"{value}"' if value in (".", ",") else shlex.quote(spelled(value))
    return f"add {as_flag(option)} {word}"


def as_control_to_set(option: str, value: Value) -> str:
    label, choices = CONTROLS.get(option, ("Column", {}))
    return f"use “{label}”" if value is None else f"set “{label}” to “{choices[spelled(value)]}”"


def read_bound(text: str | None, where: str, options: Options) -> float | None:
    """A bound with either decimal mark. It is refused where it could be a thousand times off."""
    if not text or not (text := text.strip()):
        return None
    marks = str(options.get("decimal") or ".,")
    if found := form(shape(text)):
        marks = "".join(found.groups) if len(found.groups) == 1 else marks
        numbers = [float(convert(text, mark, {shape(text): found})[0]) for mark in marks]
        if "," not in text or len(set(numbers)) == 1 or text.lstrip("-").startswith("0,"):
            return min(numbers, key=abs)
        raise ValueError(
            f"{where} is ambiguous: {quote(text)} may be {numbers[0]:g} or {numbers[1]:g}. Type one of those."
        )
    with suppress(ValueError):
        if not math.isnan(number := float(text)):  # such as inf
            return number
    raise ValueError(f"{where} must be a number, not {quote(text)}.")
