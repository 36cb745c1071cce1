"""A scene as an ipywidgets widget, with one trait for each control."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets
from numpy.typing import ArrayLike

from ..numerics.checks import as_data
from . import page
from .joiner import join
from .scene import Scene
from .varying import START, Json


def make_widget(scene: Scene, encoded: Json) -> anywidget.AnyWidget:
    traits = {control.name: _trait_name(control.name) for control in scene.controls}
    members: dict[str, object] = {
        "_esm": join(page.SCRIPTS / "widget.js"),
        "_css": page.style(),
        "_scene": traitlets.Dict(encoded | {"traits": traits}).tag(sync=True),
    }

    def add(trait: str, start: object, checked: Callable[[Any], object]) -> None:
        members[trait] = traitlets.Any(start).tag(sync=True)
        members[f"_check_{trait}"] = traitlets.validate(trait)(lambda _, proposal: checked(proposal.value))

    for control in scene.controls:
        add(traits[control.name], control.keys[control.start], control.checked)
    if scene.dots is not None:
        add("dots", scene.dots.at(START).tolist(), lambda values: _checked_dots(values, encoded["dots"]))
    widget: anywidget.AnyWidget = type("FigureWidget", (anywidget.AnyWidget,), members)()
    return widget


def _trait_name(name: str) -> str:
    """The name, with an underscore after it if every widget already has a use for it."""
    return f"{name}_" if hasattr(anywidget.AnyWidget, name) else name


def _checked_dots(values: ArrayLike, handles: Json) -> list[float]:
    dots, count, low, high = as_data(values), len(handles["start"]), handles["low"], handles["high"]
    if dots.size != count or dots.min() < low or dots.max() > high:
        raise ValueError(f"These dots do not fit the figure. Give {count} values from {low:g} to {high:g}.")
    return list(dots.tolist())
