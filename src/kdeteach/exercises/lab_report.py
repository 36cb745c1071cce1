"""The lab's figure and its caption. Neither has one right answer, so each is held against a checklist."""

import re
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from ..plotting import Bumps, Figure, Histogram, Readout, Sum
from ..plotting.axes import View
from ..plotting.shapes import Rects
from ..plotting.varying import START, at, data_at
from ..practice import Exercise, Slip
from ..practice.attempt import Attempt, Function
from .lab import HIGHS

#: Degrees F. From half of Scott's h to where the curve's top has sunk by a tenth.
NARROWEST_H, WIDEST_H = 1.5, 5
WIDEST_BAR = 6
FAHRENHEIT = r"(?<![a-z])(deg)?F\b|℉|fahrenheit"
FEWEST_WORDS, MOST_WORDS = 25, 150


# 7. The figure

NO_CURVE = "There is no curve of all the days. Add `Sum(data, h)`, with `data` just as it is given."
NO_BARS = "Put a `Histogram` of `data` under the curve, so that a reader can see what was smoothed."
COMB = (
    "Your $h$ is under the rounding step, so the curve begins to draw the thermometer, and not the weather."
)
TOO_NARROW = (
    "Your $h$ is so narrow that the curve is full of small peaks, and you have no counts to back them."
)
TOO_WIDE = "Your $h$ is so wide that the curve sinks under the tallest bars, and the shoulder melts away."
UNEVEN_BARS = "Make the bars a whole number of degrees wide, or some will catch more values than others."
EDGES_ON_VALUES = "Your bars' edges fall on the values. Put them halfway between: `start=28.5`."
WIDE_BARS = f"Bars over {WIDEST_BAR} degrees wide are too coarse to check the curve against."
OTHER_SCALES = "The bars and the curve must each hold one bucket, or they cannot be compared. Draw densities."
NO_UNIT = "Give an `xlabel` that says what was measured, with its unit, °F."
NO_DENSITY = "Give a `ylabel` that says that the height is a density."
CUT_OFF = "Your x axis cuts off some of the days. Widen `xlim`, or leave it out."


def _of_all_days(figure: Figure) -> tuple[Sum | None, Histogram | None, View]:
    """The curve of all the days, the bars in its panel, and that panel's axes, as the figure starts."""
    found = []
    for panel in figure._scene.shown():
        marks = [mark.item for mark in panel.marks if mark.shows(START)]
        whole = [
            mark
            for mark in marks
            if isinstance(mark, Sum | Histogram) and not isinstance(mark, Bumps)
            if np.array_equal(np.sort(data_at(mark.data, START)), np.sort(HIGHS))
        ]
        curve = next((mark for mark in whole if isinstance(mark, Sum)), None)
        bars = next((mark for mark in whole if isinstance(mark, Histogram)), None)
        found.append((curve, bars, panel.view))
    return max(found, key=lambda each: (each[0] is not None, each[1] is not None))


def _curve_faults(curve: Sum) -> Iterator[str]:
    h = at(curve.h, START)
    if h < NARROWEST_H:
        yield COMB if h < 1 else TOO_NARROW
    if h > WIDEST_H:
        yield TOO_WIDE
    if at(curve.scale, START) != 1:
        yield OTHER_SCALES


def _bar_faults(bars: Histogram, view: View) -> Iterator[str]:
    sides = next(shape.x for shape in bars.shapes(view.x, START) if isinstance(shape, Rects))
    widths = np.diff(sides)
    if not np.allclose(widths, widths.round()):
        yield UNEVEN_BARS
    elif np.isclose(sides, sides.round()).any():
        yield EDGES_ON_VALUES
    if widths.max(initial=0) > WIDEST_BAR:
        yield WIDE_BARS
    if not at(bars.density, START) or bars.scale != 1:
        yield OTHER_SCALES


def figure_faults(figure: object, *_: object) -> Iterator[str]:
    if not isinstance(figure, Figure):
        yield "Your function must `return` a `Figure`, with the marks inside its brackets."
        return
    curve, bars, view = _of_all_days(figure)
    yield from _curve_faults(curve) if curve else [NO_CURVE]
    yield from _bar_faults(bars, view) if bars else [NO_BARS]
    if not re.search(FAHRENHEIT, view.x.label, re.IGNORECASE):
        yield NO_UNIT
    if not re.search(r"densit|per\b", view.y.label, re.IGNORECASE):
        yield NO_DENSITY
    if view.x.low > HIGHS.min() or view.x.high < HIGHS.max():
        yield CUT_OFF


def figure_picture(yours: Function, right: Function) -> Figure:
    figure = yours(HIGHS)
    if not isinstance(figure, Figure):
        raise TypeError("There is no figure to show.")
    return figure


lab_figure = Exercise(
    solution="""
    from kdeteach.plotting import Figure, Histogram, Sum

    def my_figure(data):
        return Figure(
            Histogram(data, 3, start=28.5),
            Sum(data, 2.5),
            alt="A hill at 53 °F with a shoulder.",
            xlabel="daily high (°F)",
            ylabel="density (per °F)",
        )
    """,
    hint="Start from the outline above. The picture under exercise 4 lets you try each $h$ against the bars. "
    "The solution is only one of many figures that pass.",
    praise="Your bars fit the step, your $h$ is one that can be defended, and the axes say what they show.",
    cases=[(HIGHS,)],
    faults=figure_faults,
    slips=[
        Slip("Sum(data, 2.5),", "", NO_CURVE),
        Slip("Histogram(data, 3, start=28.5),", "", NO_BARS),
        Slip("2.5", "0.4", COMB),
        Slip("2.5", "1.1", TOO_NARROW),
        Slip("2.5", "8", TOO_WIDE),
        Slip("data, 3,", "data, 2.4,", UNEVEN_BARS),
        Slip("data, 3,", "data, 10,", WIDE_BARS),
        Slip(", start=28.5", "", EDGES_ON_VALUES),
        Slip("28.5)", "28.5, density=False)", OTHER_SCALES),
        Slip("high (°F)", "high", NO_UNIT),
        Slip("density (per °F)", "probability", NO_DENSITY),
        Slip("xlabel=", "xlim=(40, 90), xlabel=", CUT_OFF),
    ],
    picture=figure_picture,
)


# 8. The caption

#: What a caption must mention, as a pattern to look for and what to say if it is not there.
FACTS = {
    "what": (r"high|max|warmest|hottest", "Say what was measured: each day's high temperature."),
    "where": (r"seattle", "Say where it was measured."),
    "when": (r"2012.*15", "Say which years the days come from, first and last."),
    "N": (r"\b1[,.\s]?461\b", "Say how many days there are. A curve does not show its $N$."),
    "step": (r"whole|round|nearest|step|integer", "Say that the values are whole degrees."),
    "unit": (FAHRENHEIT, "Give the unit, °F. Without it, $h$ means nothing."),
    "bars": (r"\bbars?\b|\bbins?\b|histogram", "Say what the bars are, and how wide."),
    "kernel": (
        r"gauss|bell|normal|epanechnikov|triang|\bbox",
        "Name the kernel. `Sum` pours Gaussian bumps.",
    ),
    "shape": (
        r"peak|hill|hump|shoulder|mod(e|al)|\bdip|valley|skew|common|tail|mound|bump|gap|cluster|writer",
        "Say what shape the curve has, and what you make of the writer's sentence.",
    ),
    "source": (r"noaa|national oceanic", "Credit the source of the data, NOAA."),
}
NO_H = (
    "The caption must give the `h` that it is handed, so that it stays true when you change the figure. "
    "Put an `f` before the quotes, and write `{h:.1f}` inside."
)
TOO_SHORT = f"Write it in sentences, of {FEWEST_WORDS} words or more in all."
TOO_LONG = f"The editor has room for {MOST_WORDS} words. Cut what a reader can do without."


def caption_faults(caption: object, h: float) -> Iterator[str]:
    if not isinstance(caption, str):
        yield "Your function must `return` one string. Put no commas between its pieces."
        return
    for pattern, fault in FACTS.values():
        if not re.search(pattern, caption, re.IGNORECASE | re.DOTALL):
            yield fault
    if not any(abs(float(number) - h) < 0.051 for number in re.findall(r"\d+\.?\d*", caption)):
        yield NO_H
    if not FEWEST_WORDS <= (words := len(caption.split())) <= MOST_WORDS:
        yield TOO_SHORT if words < FEWEST_WORDS else TOO_LONG


def caption_picture(yours: Function, right: Function) -> Figure:
    """The caption under the reader's own figure, if that passes, and otherwise under the solution's."""
    figure, note = lab_figure.wanted[0], "This figure is ours. Yours takes its place once it passes."
    with suppress(Exception):
        assert isinstance(yours, Attempt)
        own = yours.function.__globals__["my_figure"](HIGHS.copy())
        if not any(figure_faults(own)):
            figure, note = own, ""
    curve = _of_all_days(figure)[0]
    assert curve is not None
    caption = yours(round(at(curve.h, START), 2))
    return Figure(
        figure._scene.panels,
        Readout("{}", " ".join(caption.split())),
        [Readout("{}", note, role="muted")] if note else [],
        name="seattle-highs",
        alt=figure._scene.alt,
        columns=figure._scene.columns,
    )


lab_caption = Exercise(
    solution="""
    def my_caption(h):
        return (
            "Daily highs in Seattle on 1,461 days, "
            "2012 to 2015, in whole °F. "
            "Bars are 3 °F wide. The curve is a "
            f"Gaussian KDE with h = {h:.1f} °F. "
            "It has a peak near 53 °F, and a shoulder "
            "near 70 °F that May to September supply. "
            "The counts show no dip between, "
            "so no two kinds of day. "
            "Data: NOAA."
        )
    """,
    hint="Strings that stand side by side inside brackets are joined into one. Write a sentence on the data, "
    "one on the drawing, and one or two on what you found. The solution is only one way to say it.",
    praise="That is, the facts are there, and another person could redraw your figure. Whether your claim is "
    "fair, we cannot check. If you have sided with the writer, look again at the counts in exercise 5.",
    cases=[(2.3,), (3.6,), (4.2,)],
    faults=caption_faults,
    slips=[
        Slip("Daily highs", "Temperatures", FACTS["what"][1]),
        Slip(" in Seattle", "", FACTS["where"][1]),
        Slip("2012 to 2015, ", "", FACTS["when"][1]),
        Slip("1,461", "many", FACTS["N"][1]),
        Slip("whole ", "", FACTS["step"][1]),
        Slip("Bars are 3 °F wide. ", "", FACTS["bars"][1]),
        Slip("Gaussian ", "", FACTS["kernel"][1]),
        Slip("{h:.1f}", "2.5", NO_H),
        Slip("Data: NOAA.", "", FACTS["source"][1]),
    ],
    picture=caption_picture,
)
