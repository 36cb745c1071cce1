"""A figure's panels, read-outs and controls: everything that a renderer needs to know."""

from collections.abc import Iterable

import numpy as np

from .axes import FAR, HEADROOM, UNITS
from .controls import Control
from .curves import Sum
from .dots import Dots, dragged
from .histogram import Histogram
from .marks import Mark
from .palette import PALETTE
from .panel import Panel, PanelOptions
from .readout import Readout
from .varying import START, Follow, Json, at, controls_of
from .when import Placed, flatten, of_kind


class Scene:
    def __init__(
        self, items: Iterable[object], alt: str, name: str, columns: int, axes: PanelOptions
    ) -> None:
        placed = list(flatten(items))
        for each in placed:
            if not isinstance(each.item, Mark | Readout | Panel | Control):
                kind = type(each.item).__name__
                raise TypeError(f"A figure cannot draw a {kind}. Wrap data in a mark: Dots(data).")
        self.alt, self.name, self.columns = alt, name, columns
        self.panels, self.readouts = of_kind(Panel, placed), of_kind(Readout, placed)
        loose = of_kind(Mark, placed)
        if self.panels and (loose or axes):
            raise ValueError("This figure has panels, so put every mark and axis option inside a Panel.")
        if not self.panels:
            self.panels = [Placed(Panel(*loose, **axes))]

        marks = [mark for panel in self.panels for mark in panel.item.marks]
        parts: list[Placed[Mark | Readout]] = [*marks, *self.readouts]
        inputs = [value for part in parts for value in part.item.inputs()]
        tests = [test for each in (*self.panels, *parts) for test in each.tests]
        used = controls_of([*inputs, *tests])
        listed = [each.item for each in of_kind(Control, placed)]
        if idle := [control.label for control in listed if control not in set(used)]:
            raise ValueError(f"{idle[0]!r} would change nothing. Pass it to a mark, or leave it out.")
        self.controls = controls_of([*listed, *used])
        self.dots = _draggable_dots([part.item for part in parts])
        names = [control.name for control in self.controls]
        if alike := [repr(control.label) for control in self.controls if names.count(control.name) > 1]:
            raise ValueError(
                f"{' and '.join(alike)} count as the same label, since links ignore case and symbols. "
                "Give each control words of its own."
            )
        if self.dots is not None and "dots" in names:
            raise ValueError("The label 'dots' is taken by the draggable dots. Give the control another.")

    def encode(self) -> Json:
        panels = [panel.with_shows(panel.item.encode()) for panel in self.panels]
        # Panels with the same limits share a scale, so each needs ticks for the tallest mark of any.
        scales = [(panel.item.view.y.low, panel.item.view.y.high) for panel in self.panels]
        ends = {scale: [0, UNITS] for scale in scales}
        for scale, encoded in zip(scales, panels, strict=True):
            ends[scale] += [end for mark in encoded["marks"] for end in mark.pop("reach", ())]
        handles = None
        for panel, scale, encoded in zip(self.panels, scales, panels, strict=True):
            encoded["y"]["stretched"] = panel.item.view.y.stretched_ticks(min(ends[scale]), max(ends[scale]))
            if self.dots is not None and any(mark.item is self.dots for mark in panel.item.marks):
                handles = self.dots.handles(panel.item.view.x)
        return {
            "alt": self.alt,
            "name": self.name,
            "units": UNITS,
            "far": FAR,
            "headroom": HEADROOM,
            "columns": self.columns,
            "palette": {role: [colour.light, colour.text] for role, colour in PALETTE.items()},
            "controls": [control.encode() for control in self.controls],
            "dots": handles,
            "panels": panels,
            "readouts": [readout.with_shows(readout.item.encode()) for readout in self.readouts],
        }

    def shown(self) -> list[Panel]:
        return [panel.item for panel in self.panels if panel.shows(START)]

    def caption(self) -> list[str]:
        """The controls and read-outs at the start, for where the reader cannot see them live."""
        settings = [f"{control.label}: {control.texts[control.start]}" for control in self.controls]
        readouts = [readout.item.text.at(START) for readout in self.readouts if readout.shows(START)]
        return list(filter(None, ["; ".join(settings), *readouts]))

    def summary(self) -> list[str]:
        marks = [(m.item, panel.view.x) for panel in self.shown() for m in panel.marks if m.shows(START)]
        return list(filter(None, [mark.summary(x, START) for mark, x in marks])) + self.caption()


def _draggable_dots(parts: list[Mark | Readout]) -> Dots | None:
    """The figure's draggable dots, once it is sure that nothing would go stale when they move."""
    everything = [*parts, *(value for part in parts for value in part.inputs())]
    movable = {each for each in everything if isinstance(each, Dots) and dragged(each)}
    if not movable:
        return None
    dots = movable.pop()
    if movable or sum(part is dots for part in parts) != 1:
        raise ValueError("A figure has one set of draggable dots. List it once among the marks.")

    def goes_stale(part: Mark | Readout) -> bool:
        follows = [value for value in part.inputs() if isinstance(value, Follow)]
        if isinstance(part, Sum | Histogram) and part.data is dots:
            return any(follow.uses(dots) for follow in follows)
        starts = [np.asarray(at(value, START), object) for value in part.inputs()]
        return bool(follows) or any(np.array_equal(start, dots.at(START)) for start in starts)

    if any(goes_stale(part) for part in parts if part is not dots):
        raise ValueError(
            "Python computes Line, Readout, Peaks and Follow in advance, so they cannot follow dragged dots. "
            "Pass the Dots themselves to Bumps, Sum or Histogram, or drop draggable=True."
        )
    return dots
