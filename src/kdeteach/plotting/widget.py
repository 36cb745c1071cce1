"""A scene as an ipywidgets widget, with one trait for each control."""

from typing import Any

import anywidget
import traitlets

from ..numerics.checks import as_data
from . import page
from .controls import START, Json
from .joiner import join
from .scene import Scene


def make_widget(scene: Scene, encoded: Json) -> Any:
    checks = {control.name: control.checked for control in scene.controls}
    starts = {control.name: control.keys[control.start] for control in scene.controls}
    if scene.dots:
        starts["dots"] = scene.dots.at(START).tolist()
        checks["dots"] = lambda key: _checked_dots(key, encoded["dots"])

    def validate(widget: Any, proposal: Any) -> Any:
        return checks[proposal.trait.name](proposal.value)

    members = {
        "_esm": join(page.SCRIPTS / "widget.js"),
        "_css": page.style(),
        "_scene": traitlets.Dict(encoded).tag(sync=True),
        "_check_controls": traitlets.validate(*checks)(validate) if checks else None,
        **{name: traitlets.Any(start).tag(sync=True) for name, start in starts.items()},
    }
    return type("FigureWidget", (anywidget.AnyWidget,), members)()


def _checked_dots(values: Any, handles: Json) -> list[float]:
    dots, count, low, high = as_data(values), len(handles["start"]), handles["low"], handles["high"]
    if dots.size != count or dots.min() < low or dots.max() > high:
        raise ValueError(f"These dots do not fit the figure. Give {count} values from {low:g} to {high:g}.")
    return list(dots.tolist())
