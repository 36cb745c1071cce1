"""The lab's first six exercises, on Seattle's daily high temperatures. The last two are in `lab_report`."""

import numpy as np

from ..bandwidth import scott
from ..datasets import seattle_weather
from ..plotting import Boxes, Figure, Follow, Guide, Histogram, Label, Peaks, Points, Readout, Slider, Sum
from ..plotting.panel import PanelOptions
from ..practice import Exercise, Slip
from ..practice.attempt import Function
from .pictures import over_the_right_one

WEATHER = seattle_weather()
CELSIUS = WEATHER["temp_max"].copy()
HIGHS = np.round(CELSIUS * 1.8 + 32)
WARM_MONTHS = np.isin([date[5:7] for date in WEATHER["date"]], ["05", "06", "07", "08", "09"])
AXES: PanelOptions = {
    "xlabel": "daily high (°F)",
    "ylabel": "density (per °F)",
    "xlim": (22, 103),
    "ylim": (0, 0.04),
    "height": 180,
}
FEW = np.array([7.0, 2.0, 4.5, 2.0, 9.5, 4.5, 2.0])
TENS = np.array([30.0, -10.0, 0.0, 30.0, 20.0, 10.0, 60.0, 0.0])


# 1. What is in the column?


def summary_picture(yours: Function, right: Function) -> Figure:
    N, different, lowest, highest = map(float, yours(CELSIUS))
    values, counts = np.unique(CELSIUS, return_counts=True)
    return Figure(
        Boxes(values - 0.1, values + 0.1, 0, counts, width=0, fill=0.9),
        Guide(x=lowest, role="curve"),
        Guide(x=highest, role="curve"),
        Readout("You find {:,g} values, {:,g} different, from {:g} to {:g}.", N, different, lowest, highest),
        name="yours",
        alt="One thin bar for each different value, between dashed lines at your lowest and your highest.",
        xlabel="daily high (°C)",
        ylabel="days",
        xlim=(-5, 39),
        height=180,
    )


lab_summary = Exercise(
    solution="""
    def my_summary(data):
        N = len(data)
        different = len(np.unique(data))
        return N, different, min(data), max(data)
    """,
    hint="`np.unique(data)` lists each value once, and so does `set(data)`. "
    "Return all four with commas between.",
    praise="Both ends are weather that a city can have, and no code such as −999 hides among them. "
    "But look how few different values there are.",
    cases=[(FEW,), (TENS,), (CELSIUS,)],
    slips=[
        Slip(
            "len(np.unique(data))",
            "len(data)",
            "Your second number counts repeats too. Count each once.",
        ),
        Slip(
            "len(np.unique(data))",
            "len(data) - len(np.unique(data))",
            "Your second number counts the repeats. We want the values that are left without them.",
        ),
        Slip("N, different,", "different, N,", "Your two counts have changed places. $N$ comes first."),
        Slip("min(data), max(data)", "max(data), min(data)", "The lowest comes before the highest."),
        Slip(
            "min(data), max(data)",
            "data[0], data[-1]",
            "You take the first value and the last, but the data is not sorted. Use `min` and `max`.",
        ),
    ],
    picture=summary_picture,
)


# 2. The step


def step_picture(yours: Function, right: Function) -> Figure:
    step = float(np.squeeze(yours(CELSIUS)))
    values, counts = np.unique(CELSIUS, return_counts=True)
    return Figure(
        Boxes(values - 0.05, values + 0.05, 0, counts, width=0, fill=0.9),
        Points(10 + step * np.arange(12), size=5),
        Readout("Bars: the values. Dots: your steps of {:.3g} °C, from 10.", step),
        name="yours",
        alt="A close-up of the values from 10 to 16 degrees, with a dot at each of your steps.",
        xlabel="daily high (°C)",
        ylabel="days",
        xlim=(9.7, 16.4),
        height=160,
    )


lab_step = Exercise(
    solution="""
    def my_mean_gap(data):
        values = np.unique(data)
        gaps = np.diff(values)
        return np.mean(gaps)
    """,
    hint="`np.unique` sorts the values and drops the repeats. `np.diff` gives each one minus the one before.",
    praise="The file writes tenths of a degree, yet the values stand over five tenths apart.",
    cases=[(FEW,), (TENS,), (CELSIUS,), (np.array([0.5, 0.1, 0.2, 1.3, 0.2, 0.7]),)],
    slips=[
        Slip("np.unique(data)", "np.sort(data)", "Repeats give gaps of zero. Keep each value once."),
        Slip(
            "np.unique(data)", "data", "You take gaps in the order of the days. Sort, and drop the repeats."
        ),
        Slip("np.unique(data)", "list(set(data))", "A set keeps no order. Sort it before you take the gaps."),
        Slip("np.mean(gaps)", "np.min(gaps)", "That is the smallest gap. We want their mean."),
        Slip("np.mean(gaps)", "np.median(gaps)", "That is the middle gap. We want their mean."),
        Slip("np.mean(gaps)", "gaps", "You return every gap. Take their mean."),
        Slip(
            "np.mean(gaps)",
            "np.sum(gaps) / len(values)",
            "You divide by the number of values, but there is one gap fewer than that.",
        ),
        Slip("np.diff(values)", "-np.diff(values)", "Take each value from the next, and not the other way."),
    ],
    picture=step_picture,
)


# 3. Bars that fit


def edges_picture(yours: Function, right: Function) -> Figure:
    width = Slider("bar width", 1, 6, value=3, step=1, unit="°F")
    edges = Follow(lambda width: np.array(yours(HIGHS, width), float), width)
    return Figure(
        Histogram(HIGHS, bins=Follow(right, HIGHS, width), fill=0.3),
        Histogram(HIGHS, bins=edges, role="curve", fill=0),
        Readout(
            "Amber: yours. Grey: the right ones. Your bars hold {:,} of the 1,461 days.",
            lambda edges: np.histogram(HIGHS, edges)[0].sum(),
            edges,
        ),
        name="yours",
        alt="The histogram from your edges, in amber outline, over the right one in grey.",
        **AXES,
    )


lab_edges = Exercise(
    solution="""
    def my_edges(data, width):
        start = min(data) - 0.5
        stop = max(data) + width
        return np.arange(start, stop, width)
    """,
    hint="`np.arange(start, stop, width)` counts up from `start`, and ends *before* `stop`. "
    "So `stop` must lie a whole bar beyond the highest value.",
    praise="Each bar spans equally many whole degrees, and no value sits on an edge.",
    cases=[(np.array([5.0, 2, 9, 3]), 3), (TENS, 20), (np.array([4.0, 1, 6]), 2), (HIGHS, 4), (HIGHS, 1)],
    slips=[
        Slip(" - 0.5", "", "Your edges fall on whole numbers, where the values sit. Start 0.5 lower."),
        Slip("- 0.5", "+ 0.5", "Your first edge is above the lowest value, which is lost. Start below it."),
        Slip(
            "- 0.5",
            "- width / 2",
            "You start half a *bar* below the lowest value. Start half a *degree* below.",
        ),
        Slip(
            "max(data) + width",
            "max(data)",
            "Your edges stop short, and the highest values have no bar. The last edge must lie above them.",
        ),
        Slip(
            "max(data) + width",
            "max(data) + 1",
            "Your last bar is sometimes missing. The next edge can be up to a whole `width` away.",
        ),
        Slip(
            "max(data) + width",
            "max(data) + width + 1",
            "You sometimes add an empty bar at the top. Stop at the first edge above the highest value.",
        ),
        Slip("stop, width)", "stop)", "Your edges are always 1 apart. Step by `width`."),
    ],
    picture=edges_picture,
)


# 4. Choosing h


def peaks_picture(yours: Function, right: Function) -> Figure:
    share = Slider("share of Scott's h", 0.25, 2, value=0.5, step=0.25)
    h = share * scott(HIGHS)
    found = Follow(lambda share: float(np.squeeze(yours(HIGHS, share))), share)
    return Figure(
        Histogram(HIGHS, 3, start=28.5, fill=0.13),
        Sum(HIGHS, h, width=2.5, fill=0),
        Peaks(HIGHS, h),
        Readout("h = {:.2f} °F. Peaks: {}. You count {:g}.", h, Follow(right, HIGHS, share), found),
        name="yours",
        alt="The curve of the daily highs with its peaks marked, and your count of them.",
        **AXES,
    )


lab_peak_count = Exercise(
    solution="""
    import kdeteach as kt

    def my_peak_count(data, share):
        h = share * kt.scott(data)
        return len(kt.peaks(data, h))
    """,
    hint="`kt.scott(data)` is Scott's $h$. "
    "`kt.peaks(data, h)` lists the places of the peaks, and `len` counts them.",
    praise="Scott's $h$ shows one peak, and half of it shows three. Slide through the shares, "
    "and watch which extra peak is the last to go.",
    cases=[(HIGHS, 0.5), (HIGHS, 0.75), (HIGHS, 2), (HIGHS[:90], 0.3), (TENS, 0.25), (FEW / 100, 0.4)],
    slips=[
        Slip(
            "share * kt.scott(data)", "share", "You take `share` for $h$ itself. Multiply it by Scott's $h$."
        ),
        Slip(
            "share * kt.scott(data)", "kt.scott(data)", "You always use Scott's $h$. Multiply it by `share`."
        ),
        Slip(
            "share * kt.scott(data)",
            "kt.scott(data) / share",
            "You divide by `share`. A half should narrow $h$.",
        ),
        Slip(
            "kt.scott(data)",
            "np.std(data, ddof=1)",
            "You take a share of the standard deviation, as `bw_method` does. Take it of Scott's $h$.",
        ),
        Slip(
            "h = share * kt.scott(data)\n    return len(kt.peaks(data, h))",
            "return share * len(kt.peaks(data, kt.scott(data)))",
            "You multiply the count by `share`. It multiplies $h$.",
        ),
        Slip(
            "len(kt.peaks(data, h))",
            "kt.peaks(data, h)",
            "Those are the peaks' places. Count them.",
        ),
    ],
    picture=peaks_picture,
)


# 5. Count the dip

SECOND_PEAK, DIP = 69, 65


def evidence_picture(yours: Function, right: Function) -> Figure:
    h, places = 2, np.array([DIP, SECOND_PEAK])
    counts = np.array([np.sum((place - h <= HIGHS) & (place + h > HIGHS)) for place in places])
    tops = counts / (HIGHS.size * 2 * h)
    trial = (HIGHS, h, SECOND_PEAK, DIP)
    return Figure(
        Sum(HIGHS, h, width=2, fill=0),
        Boxes(places - h, places + h, 0, tops, fill=0.25),
        [Label(str(counts[i]), float(places[i]), tops[i], offset=(0, 14)) for i in range(2)],
        Readout("Drop ÷ luck: {:.2f}. You get {:.2f}.", right(*trial), float(np.squeeze(yours(*trial)))),
        name="yours",
        alt="The curve at h = 2, with the counts in a window on the dip at 65 and on the peak at 69.",
        **AXES | {"xlim": (45, 85)},
    )


lab_evidence = Exercise(
    solution="""
    def count(data, h, place):
        inside = (place - h <= data) & (data < place + h)
        return np.sum(inside)

    def my_evidence(data, h, peak, dip):
        top = count(data, h, peak)
        bottom = count(data, h, dip)
        drop = top - bottom
        luck = np.sqrt(top + bottom)
        return drop / luck
    """,
    hint="`(low <= data) & (data < high)` is True for each value in a window, and `np.sum` counts the Trues. "
    "Do that once for the peak and once for the dip.",
    praise="From the second peak the drop is 9 days, where luck alone gives about 16. "
    "To be believed, it must be three times luck.",
    cases=[(HIGHS, 2, SECOND_PEAK, DIP), (HIGHS, 3, 53, 65), (HIGHS, 1, 84, 60), (FEW, 1.5, 2.5, 6.5)],
    slips=[
        Slip(
            "data < place",
            "data <= place",
            "Your windows hold both their ends. Leave out the upper one, or a value may count in both.",
        ),
        Slip("h <= data", "h < data", "Your windows leave out their lower end. Compare with `<=` there."),
        Slip(
            "(place - h <= data) & (data < place + h)",
            "(place - h / 2 <= data) & (data < place + h / 2)",
            "Your windows are half as wide as ours. Each reaches $h$ to either side.",
        ),
        Slip(
            "np.sum(inside)",
            "np.mean(inside)",
            "You use shares. Luck depends on how many, so count the values.",
        ),
        Slip("top - bottom", "bottom - top", "The drop is the peak's count minus the dip's."),
        Slip(
            "top - bottom",
            "abs(top - bottom)",
            "Keep the sign. If the dip holds more than the peak, that is no evidence for it.",
        ),
        Slip("drop / luck", "top - bottom / luck", "Division comes first, so put brackets round the drop."),
        Slip("np.sqrt(", "(", "The root is missing. Luck is the square root of the two counts' sum."),
        Slip("top + bottom", "top", "Luck comes from both windows. Add their counts."),
        Slip(
            "drop / luck", "drop / (3 * luck)", "Leave the 3 out. We compare your result with it afterwards."
        ),
        Slip(
            "drop / luck",
            "drop > 3 * luck",
            "You return the verdict. Return the number: the drop divided by luck.",
        ),
    ],
    picture=evidence_picture,
)


# 6. What explains the shape?


def part_picture(yours: Function, right: Function) -> Figure:
    h = Slider("bandwidth h", 2, 4, value=3, step=1, unit="°F")
    rest = Sum(HIGHS[~WARM_MONTHS], h, scale=float(np.mean(~WARM_MONTHS)), role="bump", width=1.5, fill=0)
    whole = Sum(HIGHS, h, role="ink", width=1.5, fill=0, dash=True)
    return over_the_right_one(
        yours,
        right,
        np.linspace(22, 103, 55),
        [HIGHS, WARM_MONTHS, h],
        rest,
        whole,
        Label("all days", 60, 0.027, offset=(2, 4)),
        Label("Oct–Apr", 52, 0.008, offset=(0, 0), role="bump"),
        Label("May–Sep", 80, 0.016, offset=(2, 4), role="curve"),
        **AXES,
    )


lab_part = Exercise(
    solution="""
    import kdeteach as kt

    def my_part(x, data, chosen, h):
        share = np.mean(chosen)
        return share * kt.kde(x, data[chosen], h)
    """,
    hint="`data[chosen]` keeps the chosen values, and `kt.kde` gives them a whole bucket. "
    "They own only their share of it, and `np.mean(chosen)` is that share.",
    praise="Each part of the year is one hill, and the two add up to the dashed curve. "
    "Most of the shoulder's sand falls in the warm months.",
    cases=[(4, FEW, FEW < 5, 1.5), (15, TENS, TENS > 25, 8), (70, HIGHS, WARM_MONTHS, 3)],
    slips=[
        Slip(
            "np.mean(chosen)",
            "1",
            "Your part has a whole bucket to itself. Multiply by the share that is chosen. "
            "`len(chosen)` counts the Falses too, and `sum` only the Trues.",
        ),
        Slip(
            "np.mean(chosen)",
            "np.sum(chosen)",
            "You multiply by the number chosen. Their *share* is that over $N$.",
        ),
        Slip(
            "np.mean(chosen)", "1 / len(data)", "You give the whole part one value's share. Count the chosen."
        ),
        Slip("np.mean(chosen)", "0.5", "You give the part half the bucket, but the parts differ in size."),
        Slip("np.mean(chosen)", "np.mean(~chosen)", "You use the share of the values that are *not* chosen."),
        Slip(
            "share * kt",
            "1 / share * kt",
            "You divide by the share. A part is lower than the whole, so multiply.",
        ),
        Slip("data[chosen]", "data", "You pour a bump on every value. Keep the chosen ones: `data[chosen]`."),
        Slip("data[chosen]", "data[~chosen]", "You pour the bumps on the values that are *not* chosen."),
        Slip(
            "], h)",
            "], kt.scott(data[chosen]))",
            "Use the `h` that you are given. The parts add up to the whole only if all have the same $h$.",
        ),
    ],
    picture=part_picture,
)
