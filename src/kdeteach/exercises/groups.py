"""Chapter 12's exercise: which of two groups makes up the crowd at one place?"""

import numpy as np

from .. import datasets
from ..plotting import Boxes, Figure, Readout, Slider
from ..practice import Exercise, Slip
from ..practice.attempt import Function
from .pictures import over_the_right_one

FEW, MANY = np.array([4.4, 6.1, 7.8]), np.array([-1.1, 2.2, 5.0, 9.4, 12.8, 13.9, 15.0])


def chance_picture(yours: Function, right: Function) -> Figure:
    days = datasets.seattle_weather()
    lows, rained = days["temp_min"], days["precipitation"] > 0
    edges = np.arange(-6, 19, 3)
    counted = np.histogram(lows[rained], edges)[0] / np.histogram(lows, edges)[0]
    h = Slider("bandwidth h", 0.5, 2, value=1, step=0.5, unit="°C")
    return over_the_right_one(
        yours,
        right,
        np.linspace(-6, 18, 49),
        [lows[rained], lows[~rained], h],
        Boxes(edges[:-1], edges[1:], 0, counted, fill=0.08),
        Readout("Bars: the share of days that were wet, by counting. Of all days: {:.0%}.", rained.mean()),
        xlabel="the day's lowest temperature (°C)",
        ylabel="chance of a wet day",
        ylim=(0, 1),
    )


COUNTS, SHARE = "len(wet), len(dry)", "wet_sand / (wet_sand + dry_sand)"
chance_of_rain = Exercise(
    solution="""
    from kdeteach import kde

    def my_chance(x, wet, dry, h):
        n_wet, n_dry = len(wet), len(dry)
        wet_sand = n_wet * kde(x, wet, h)
        dry_sand = n_dry * kde(x, dry, h)
        return wet_sand / (wet_sand + dry_sand)
    """,
    hint="`kde` gives each group one bucket, however many days it has. Multiply each height by its group's "
    "number of days. Then ask what share of the two together is wet.",
    praise="In Seattle, colder does not always mean wetter. The chance climbs to over 60% at a low of about "
    "6 °C, and falls away on both sides: of the 72 days with a frost, only 17 were wet.",
    cases=[
        (5, FEW, MANY, 1.5),
        (8, FEW, MANY, 3),
        (3, MANY, FEW, 2),
        (10, MANY[2:], FEW[1:], 2.5),
        (6.5, FEW[:2], MANY[:5], 1),
    ],
    slips=[
        Slip(
            COUNTS,
            "1, 1",
            "You give each group its own bucket, as if wet and dry days were equally common. Multiply each "
            "height by its group's number of days.",
        ),
        Slip(
            COUNTS,
            "len(dry), len(wet)",
            "You give the larger group *less* sand. Multiply each height by its own group's number of days.",
        ),
        Slip(
            COUNTS,
            "len(wet), 1",
            "Only the wet height is multiplied by its count. The dry one needs its own.",
        ),
        Slip(COUNTS, "623, 838", "You use Seattle's counts, but other data has other sizes. Use `len`."),
        Slip(
            SHARE,
            "wet_sand / dry_sand",
            "You divide wet by dry, which can pass 1. For a share, divide by wet and dry together.",
        ),
        Slip(SHARE, "dry_sand / (wet_sand + dry_sand)", "You return the dry share. Put the wet sand on top."),
        Slip(SHARE, f"100 * {SHARE}", "You return a percentage. Leave the share between 0 and 1."),
        Slip(
            SHARE,
            "wet_sand / wet_sand + dry_sand",
            "Division comes before addition, so put brackets round wet plus dry.",
        ),
        Slip(
            SHARE,
            "wet_sand / n_wet",
            "That is the wet curve's height: how typical `x` is *of a wet day*. Bring in the dry days.",
        ),
        Slip(
            SHARE,
            "wet_sand / (n_wet + n_dry)",
            "That is the wet curve's height in a shared bucket. Divide it by both curves' heights together.",
        ),
        Slip(
            SHARE,
            "wet_sand / n_wet / ((wet_sand + dry_sand) / (n_wet + n_dry))",
            "On top, the wet curve still has a whole bucket. Multiply it by the wet days' share of all days.",
        ),
        Slip(
            SHARE,
            "n_wet / (n_wet + n_dry)",
            "Your answer is the same at every temperature. Bring in each curve's height at `x`.",
        ),
    ],
    picture=chance_picture,
)
