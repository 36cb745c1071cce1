"""The report's figure: the histogram, the default curve, and the trouble in red."""

import math
from contextlib import suppress

import numpy as np

from ..bandwidth import RULES
from ..diagnosis import Diagnosis, Finding
from ..diagnosis.ties import default_h
from ..numerics.checks import Floats
from ..plotting import Dots, Figure, Histogram, Label, Region, Slider, Sum
from ..plotting.marks import Mark

MOST_SPANS = 40
LONGEST_LABEL = 40


def picture(diagnosis: Diagnosis, column: str | None) -> Figure:
    values = diagnosis.real
    h = default_h(values)
    name = column or "value"
    name = name if len(name) <= LONGEST_LABEL else name[: LONGEST_LABEL - 1] + "…"
    if not h:
        return Figure(
            Dots(values[:1]), alt=f"Every value is {values[0]:g}.", name=f"check {name}", xlabel=name
        )

    rules = {}
    for rule_name, rule in RULES.items():
        with suppress(ValueError):  # a rule with no honest answer gets no mark
            rules[rule_name] = rule(values)
    low, high = min(h / 5, *rules.values()) / 2, max(h * 2, *rules.values()) * 2
    slider = Slider("bandwidth h", low, high, value=rules["Scott"], log=True, marks=rules)
    xlim = (values[0] - 3.5 * h, values[-1] + 3.5 * h)
    trouble = [
        mark
        for row, found in enumerate(diagnosis.findings)
        for mark in _marks(found, row, values, slider, xlim)
    ]
    kinds = ", ".join(found.kind for found in diagnosis.findings)
    return Figure(
        Histogram(values, bins=_edges(values)),
        Sum(values, slider, fill=0),
        *trouble,
        Dots(values),
        alt=f"The histogram and the default KDE of {name}." + f" Marked in red: {kinds}." * bool(kinds),
        name=f"check {name}",
        xlabel=name,
        ylabel="density",
        xlim=xlim,
    )


def _marks(found: Finding, row: int, values: Floats, h: Slider, xlim: tuple[float, float]) -> list[Mark]:
    marks: list[Mark] = []
    least = (xlim[1] - xlim[0]) / 200  # so that a single place shows as a band
    spans = [(low, high) for low, high in found.spans if high >= xlim[0] and low <= xlim[1]][:MOST_SPANS]
    for low, high in spans:
        if found.kind == "leak":
            marks += [
                Region(above=low, below=high),
                Sum(values, h, low=low, high=high, role="trouble", fill=0.35),
            ]
        else:
            marks.append(Region(above=low - least, below=high + least, role="trouble"))
    if spans:
        middle = np.clip(spans[0], *xlim).mean()
        marks.append(Label(found.kind, middle, np.inf, offset=(0, -28 - 17 * row), role="trouble"))
    return marks


def _edges(values: Floats) -> Floats:
    """About 100 bars at most. On rounded values each covers whole steps, or the bars would form a comb."""
    span = values[-1] - values[0]
    width = span / min(100, math.ceil(1.5 * math.sqrt(values.size)))
    gaps = np.diff(values)
    step = gaps[gaps > span * 1e-9].min()
    width = step * math.ceil(width / step) if step > width / 50 else width
    start = values[0] - min(step, width) / 2 if step > width / 50 else values[0]
    return np.unique(start + width * np.arange(int((values[-1] - start) / width) + 2))
