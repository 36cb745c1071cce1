"""What chapter 12 says, held against its data and against seaborn."""

import json
from pathlib import Path
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pytest
import seaborn as sns
from scipy.stats import gaussian_kde

from kdeteach import area, kde, peaks, scott

NOTEBOOK = Path(__file__).parents[2] / "book" / "12-histogram-or-kde.ipynb"


@pytest.fixture(scope="module")
def chapter():
    """The names that the chapter's cells define."""
    names = {}
    for cell in json.loads(NOTEBOOK.read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    return SimpleNamespace(**names)


@pytest.fixture
def text(prose):
    return prose(NOTEBOOK.stem)


@pytest.fixture
def ax():
    yield plt.figure().gca()
    plt.close()


def test_the_penguins_are_counted_right(chapter, text):
    adelie, chinstrap, gentoo = map(len, chapter.flippers.values())
    assert f"{adelie + chinstrap + gentoo} penguins" in text
    assert f"{adelie} Adelies here and only {chinstrap} Chinstraps" in text
    assert (chapter.penguins.flipper_length_mm % 1 == 0).all()


@pytest.mark.parametrize(
    ("options", "shared"), [({}, True), ({"common_norm": True}, True), ({"common_norm": False}, False)]
)
def test_the_species_curves_are_seaborns(chapter, ax, options, shared):
    order = list(chapter.flippers)
    sns.kdeplot(chapter.penguins, x="flipper_length_mm", hue="species", hue_order=order, ax=ax, **options)
    for name, line in zip(order, reversed(ax.lines), strict=True):
        (x, y), data = line.get_data(), chapter.flippers[name]
        assert chapter.share(name, shared) * kde(x, data, scott(data)) == pytest.approx(y, abs=1e-4 * y.max())


@pytest.mark.parametrize(("shared", "higher"), [(False, "Chinstrap"), (True, "Adelie")])
def test_sharing_the_area_swaps_the_species_at_197_mm(chapter, shared, higher):
    def height(name):
        return chapter.share(name, shared) * gaussian_kde(chapter.flippers[name])(197).item()

    assert max(chapter.flippers, key=height) == higher


def test_the_default_curve_leaks_on_seattles_wet_days(chapter, text):
    rain, years = chapter.rain, chapter.weather.date.dt.year
    curve = gaussian_kde(rain)
    assert f"{len(rain)} wet days from {years.min()} to {years.max()}" in text
    assert f"puts {curve.integrate_box_1d(-np.inf, 0):.1%} of its area" in text
    assert f"gives {curve.integrate_box_1d(0, 2):.0%} to light rain" in text
    assert f"when {np.mean(rain < 2):.0%} of the wet days" in text


def test_logs_get_light_rain_closer_than_reflection(chapter, text):
    reflected = gaussian_kde(chapter.rain).integrate_box_1d(-2, 2)
    logged = gaussian_kde(np.log(chapter.rain)).integrate_box_1d(-np.inf, np.log(2))
    assert chapter.light_rain("reflected") == pytest.approx((0, reflected), abs=1e-4)
    assert chapter.light_rain("log scale") == pytest.approx((0, logged), abs=1e-4)
    assert f"Reflection reaches only {reflected:.0%}" in text
    assert f"and gives {logged:.0%}" in text


def test_the_staircase_is_seaborns_ecdf(chapter, ax):
    data = chapter.flippers["Adelie"]
    x, y = sns.ecdfplot(data, ax=ax).lines[0].get_data()
    stairs = chapter.stairs(data)
    # Where a length comes up more than once, the last height is the top of its step.
    ours = dict(zip(stairs.x[:-1], stairs.y[:-1], strict=True))
    assert ours == pytest.approx(dict(zip(x, y, strict=True)))


def test_no_length_parts_adelies_from_gentoos(chapter, text):
    adelie, first = chapter.flippers["Adelie"], chapter.flippers["Gentoo"].min()
    assert adelie.max() > first
    assert f"at {first - 1:g} mm you have passed {np.mean(adelie < first):.0%} of the Adelies" in text
    assert f"the first Gentoo is at {first:g}" in text


def test_the_bars_show_the_exams_hole_and_the_curve_does_not(chapter, text):
    marks = chapter.marks
    assert f"{len(marks):,} marks" in text
    assert f"{np.sum(marks == 50)} marks from 47 to just under 50" in text
    counts, edges = np.histogram(marks, "auto")
    hole = np.searchsorted(edges, 48.5) - 1
    assert edges[hole : hole + 2] == pytest.approx([47, 50], abs=0.5)
    assert counts[hole] < counts[hole - 1] / 4
    assert counts.argmax() == hole + 1
    assert (np.diff(gaussian_kde(marks)(np.linspace(40, 51, 100))) > 0).all()


def test_automatic_bars_make_a_comb_of_the_heights(chapter, text, ax):
    heights = chapter.heights
    counts, edges = np.histogram(heights, "auto")
    assert f"heights of {len(heights):,} adults" in text
    assert f"bars are {edges[1] - edges[0]:.1f} cm wide" in text
    assert np.sum((counts[1:-1] > 1.3 * counts[:-2]) & (counts[1:-1] > 1.3 * counts[2:])) >= 5
    tops = kde(peaks(heights, scott(heights)), heights, scott(heights))
    assert np.sum(tops > 0.02 * tops.max()) == 1
    assert {bar.get_width() for bar in sns.histplot(heights, discrete=True, ax=ax).patches} == {1}


def test_the_late_pages_hide_in_a_thin_tail(chapter, text):
    loads = chapter.loads
    counts, edges = np.histogram(loads, "auto")
    assert f"{len(loads):,} pages" in text
    assert f"{np.mean(loads > 5):.0%} of the pages were late" in text
    assert counts[edges[:-1] > 5].max() < 0.03 * counts.max()
    assert loads.min() > 0
    assert area(loads, scott(loads), high=0) > 0.05
