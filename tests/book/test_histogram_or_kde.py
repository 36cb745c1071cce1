"""What chapter 12 says, held against its data and against seaborn."""

import json
import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import seaborn as sns
from scipy.stats import expon, gamma, gaussian_kde, norm, uniform

from kdeteach import kde, peaks, samples, scott
from kdeteach.exercises.groups import chance_of_rain
from kdeteach.site.places import BOOK

NAME = "12-histogram-or-kde"
MYSTERIES = ["exam", "clinic", "website"]


def share(names, species, shared):
    """The area that the figure gives to this species' curve."""
    return names.areas[species].at({names.shared: names.shared.values.index(shared)})


def test_the_penguins_are_counted_right(names, text):
    adelie, chinstrap, gentoo = map(len, names.flippers.values())
    assert f"{adelie + chinstrap + gentoo} penguins" in text
    assert f"{adelie} Adelies here and only {chinstrap} Chinstraps" in text
    assert (names.penguins["flipper_length_mm"] % 1 == 0).all()


@pytest.mark.parametrize(
    ("options", "shared"), [({}, True), ({"common_norm": True}, True), ({"common_norm": False}, False)]
)
def test_the_species_curves_are_seaborns(names, ax, options, shared):
    order = list(names.flippers)
    table = pd.DataFrame(names.penguins)
    sns.kdeplot(table, x="flipper_length_mm", hue="species", hue_order=order, ax=ax, **options)
    for name, line in zip(order, reversed(ax.lines), strict=True):
        (x, y), data = line.get_data(), names.flippers[name]
        assert share(names, name, shared) * kde(x, data, scott(data)) == pytest.approx(y, abs=1e-4 * y.max())


@pytest.mark.parametrize(("shared", "higher"), [(False, "Chinstrap"), (True, "Adelie")])
def test_sharing_the_area_swaps_the_species_at_197_mm(names, shared, higher):
    def height(name):
        return share(names, name, shared) * gaussian_kde(names.flippers[name])(197).item()

    assert max(names.flippers, key=height) == higher


def test_the_default_curve_leaks_on_seattles_wet_days(names, text):
    rain, years = names.rain, pd.to_datetime(names.days["date"]).year
    curve = gaussian_kde(rain)
    assert f"{len(rain)} wet days from {years.min()} to {years.max()}" in text
    assert names.leak.at({}) == pytest.approx(curve.integrate_box_1d(-np.inf, 0))
    assert f"gives {curve.integrate_box_1d(0, 2):.0%} to light rain" in text
    assert f"when {np.mean(rain < 2):.0%} of the wet days" in text


def test_logs_get_light_rain_closer_than_reflection(names, text):
    reflected = gaussian_kde(names.rain).integrate_box_1d(-2, 2)
    logged = gaussian_kde(np.log(names.rain)).integrate_box_1d(-np.inf, np.log(2))
    assert names.light["reflected"] == pytest.approx(reflected, abs=1e-4)
    assert names.light["log scale"] == pytest.approx(logged, abs=1e-4)
    assert f"it reaches only {reflected:.0%}" in text
    assert f"and gives {logged:.0%}" in text


def test_the_staircase_is_seaborns_ecdf(names, ax):
    data = names.flippers["Adelie"]
    x, y = sns.ecdfplot(data, ax=ax).lines[0].get_data()
    # Where a length comes up more than once, the last height is the top of its step.
    theirs = dict(zip(x, y, strict=True))
    assert names.ecdf(np.array(list(theirs)), data) == pytest.approx(list(theirs.values()))


def test_no_length_parts_adelies_from_gentoos(names, text):
    adelie, first = names.flippers["Adelie"], names.flippers["Gentoo"].min()
    assert adelie.max() > first
    assert f"at {first - 1:g} mm you have passed {np.mean(adelie < first):.0%} of the Adelies" in text
    assert f"the first Gentoo is at {first:g}" in text


def test_seattles_middling_lows_are_its_wettest(names):
    lows, wet = names.days["temp_min"], names.days["precipitation"] > 0
    x = np.arange(-6, 18.5, 0.5)
    bumps = norm.pdf(x[:, None], lows, 1)
    chance = bumps[:, wet].sum(axis=1) / bumps.sum(axis=1)
    assert chance_of_rain.right(x, lows[wet], lows[~wet], 1) == pytest.approx(chance)
    assert chance.max() > 0.6 and max(chance[0], chance[-1]) < 0.25
    assert f"over 60% at a low of about {x[chance.argmax()]:g} °C" in chance_of_rain.praise
    assert f"{np.sum(lows < 0)} days with a frost, only {wet[lows < 0].sum()} were" in chance_of_rain.praise
    assert f"{wet.sum()}, {np.sum(~wet)}" in [slip.new for slip in chance_of_rain.slips]


def test_no_mystery_is_given_away_before_the_reader_asks(chapter):
    cells = json.loads((BOOK / f"{NAME}.ipynb").read_text("utf-8"))["cells"]
    on_the_page = [cell for cell in cells if "remove-input" not in cell["metadata"].get("tags", [])]
    in_sight = ["".join(cell["source"]) for cell in on_the_page]
    in_sight += [repr(asked) for asked in chapter(NAME).asked.values()]
    in_sight += [repr(chapter(NAME).figures[name]) for name in MYSTERIES]
    solutions = r"lifted|hole\b(?<!whole)|near miss|\b47\b|one peak|centimetres|\btail|\blate\b|11%|89%"
    assert not re.search(solutions, " ".join(in_sight), re.IGNORECASE)


@pytest.mark.parametrize("name", MYSTERIES)
def test_a_mystery_is_picked_on_purpose_and_then_takes_an_answer(chapter, text, name):
    figure, results = chapter(NAME).figures[name], chapter(NAME).results
    shown = [shown for _, shown in results.values()]
    assert figure._scene.controls[0].deliberate and "space bar" in text
    assert shown[shown.index(figure) + 1] is chapter(NAME).asked[f"12-question-{name}"]


def test_the_website_question_wants_the_share_that_was_late(chapter):
    replies = dict(chapter(NAME).asked["12-question-website"].replies)
    late = round(100 * np.mean(samples.loading_times > 5))
    assert replies[late] is True
    assert "kept the promise" in replies[100 - late]


def test_the_bars_show_the_exams_hole_and_the_curve_does_not(text):
    marks = samples.exam_marks
    assert f"{len(marks):,} marks" in text
    assert f"{np.sum(marks == 50)} marks from 47 to just under 50" in text
    counts, edges = np.histogram(marks, "auto")
    hole = np.searchsorted(edges, 48.5) - 1
    assert edges[hole : hole + 2] == pytest.approx([47, 50], abs=0.5)
    assert counts[hole] < counts[hole - 1] / 4
    assert counts.argmax() == hole + 1
    assert (np.diff(gaussian_kde(marks)(np.linspace(40, 51, 100))) > 0).all()


def test_automatic_bars_make_a_comb_of_the_heights(text, ax):
    heights = samples.adult_heights
    counts, edges = np.histogram(heights, "auto")
    assert f"heights of {len(heights):,} adults" in text
    assert f"bars are {edges[1] - edges[0]:.1f} cm wide" in text
    assert np.sum((counts[1:-1] > 1.3 * counts[:-2]) & (counts[1:-1] > 1.3 * counts[2:])) >= 5
    tops = kde(peaks(heights, scott(heights)), heights, scott(heights))
    assert np.sum(tops > 0.02 * tops.max()) == 1
    assert {bar.get_width() for bar in sns.histplot(heights, discrete=True, ax=ax).patches} == {1}


def test_the_late_pages_hide_in_a_thin_tail(text):
    loads = samples.loading_times
    counts, edges = np.histogram(loads, "auto")
    assert f"{len(loads):,} pages" in text
    assert f"{np.mean(loads > 5):.0%} of the pages were late" in text
    assert counts[edges[:-1] > 5].max() < 0.03 * counts.max()
    assert np.count_nonzero(counts[edges[:-1] > 5]) >= 24


def has_a_comb(values, bins):
    """Whether the bars fall and then rise again, each time by far more than chance allows."""
    counts = np.histogram(values, bins)[0]
    change = np.diff(counts) / np.sqrt(np.maximum(counts[1:] + counts[:-1], 1))
    large = change[abs(change) > 3.5]
    return bool(np.any((large[:-1] < 0) & (large[1:] > 0)))


@pytest.mark.parametrize("shape", [norm(170, 7), gamma(3, scale=4), uniform(0, 25), expon(0, 7)])
@pytest.mark.parametrize(("size", "step"), [(500, 5), (20_000, 1), (20_000, 0.5)])
def test_bars_a_whole_number_of_steps_wide_cure_the_comb(shape, size, step, text):
    assert "a whole number of rounding steps wide" in text
    for seed in range(5):
        values = step * np.round(shape.rvs(size, random_state=seed) / step)
        assert has_a_comb(values, "auto")
        for width in step * np.array([1, 2, 3]):
            assert not has_a_comb(values, np.arange(values.min() - step / 2, values.max() + width, width))


def test_edges_on_the_values_can_bring_the_comb_back(text):
    assert "with edges between the values" in text
    values = gamma(3, scale=0.4).rvs(2000, random_state=0).round(1)
    edges = np.arange(0, values.max() + 0.2, 0.1)  # the fourth is 0.30000000000000004
    assert has_a_comb(values, edges)
    assert not has_a_comb(values, edges - 0.05)


@pytest.mark.parametrize(
    ("name", "sample"), [("exam", "exam_marks"), ("clinic", "adult_heights"), ("website", "loading_times")]
)
def test_the_handout_asks_the_chapters_question_over_all_three_plots(chapter, text, name, sample):
    handout, data = chapter("mysteries"), getattr(samples, sample)
    (question,) = (line for line in text.splitlines() if line.startswith(f"**The {name}.**"))
    assert question in handout.prose
    assert "(mysteries.ipynb)" in text
    figure = handout.figures[name]
    assert [ax.get_title("left") for ax in figure.plot()] == ["Histogram", "KDE", "ECDF"]
    plt.close()
    assert f"N = {data.size}, h = {gaussian_kde(data).covariance.item() ** 0.5:.4g}" in repr(figure)


def test_the_handout_gives_nothing_away(chapter):
    handout = chapter("mysteries")
    everything = " ".join([handout.prose, *(cell.code for cell in handout.cells)])
    assert not re.search(r"lift|hole|jump|round|peak|tail|\blate|11%|89%|\b47\b|random", everything)
