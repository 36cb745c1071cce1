"""The numbers and claims in the prose of chapters 1 to 8."""

import numpy as np
import pytest
import seaborn as sns
from matplotlib.figure import Figure
from scipy.stats import gaussian_kde, norm

from kdeteach import area, kde, peaks, samples, scott

six, waits, times = samples.six, samples.waiting_times, samples.delivery_times


def curve(plot, data, **options):
    return plot(data, **options, ax=Figure().gca()).lines[0].get_data()


def test_chapter_1(prose):
    text = prose("01-dots")
    assert f"$N = {six.size}$" in text and f"x_1}} = {six[0]:g}$" in text and f"x_6}} = {six[5]:g}$" in text
    near = {within: [sum(abs(six - place) <= within) for place in (5, 8.25)] for within in (0.1, 1.1, 5)}
    assert near == {0.1: [0, 0], 1.1: [3, 2], 5: [6, 5]}


def test_chapter_2(prose):
    text, closest = prose("02-histogram"), np.diff(six).argmin()
    assert f"at {six[closest]:g} and {six[closest + 1]:g} m" in text
    assert list(np.histogram(six, np.arange(0.5, 11, 2.5))[0]) == [1, 3, 1, 1]
    assert list(np.histogram(six, np.arange(0, 11, 2.5))[0]) == [1, 2, 1, 2]
    assert f"must be {np.histogram(six, np.arange(0.5, 11, 2.5), density=True)[0][1]:g} tall" in text


def test_chapter_3(prose):
    text = prose("03-kernel")
    for value in (norm.pdf(0), norm.pdf(1), norm.pdf(3), 1 / norm.pdf(0), np.e):
        assert f"{value:.3f}" in text


def test_chapter_4(prose):
    assert f"{norm.cdf(2) - norm.cdf(-2):.0%} of the sand" in prose("04-bandwidth")
    first, joined = peaks(six[1:4], 0.3)
    assert first < 4.4 and 4.8 < joined < 5.4  # the closer pair joins first


def test_chapter_5(prose):
    text, height = prose("05-sum"), gaussian_kde(six, 0.6 / six.std(ddof=1))(5)[0]
    assert (
        f"stands at {height:.3f}" in text and f"{height:.1%}" in text and f"is {height * 1000:.0f}." in text
    )
    assert area(six, 0.6, low=4, high=6) < np.mean((six >= 4) & (six <= 6)) == 0.5
    counts = [len(peaks(six, h)) for h in np.geomspace(0.25, 2.5, 51)]
    assert (counts[0], counts[-1]) == (6, 1) and counts == sorted(counts, reverse=True)


def test_chapter_6(prose):
    text, h = prose("06-boundary"), scott(waits)
    leak, reference = gaussian_kde(waits).integrate_box_1d(-np.inf, 0), gaussian_kde(waits)(0)[0]
    for words in (
        f"{h:.2f} minutes",
        f"{leak:.1%}",
        f"{1 - leak:.3f}",
        f"{reference:.3f}",
        f"{2 * reference:.3f}",
    ):
        assert words in text
    assert round(peaks(waits, h)[0]) == 2 and "about two minutes" in text


def test_chapter_7():
    assert [len(peaks(times, adjust * scott(times))) for adjust in (1, 2, 3)] == [2, 2, 1]
    x, y = curve(sns.kdeplot, times, bw_adjust=2)
    assert y == pytest.approx(kde(x, times, 2 * scott(times)), abs=1e-12)
    x, y = curve(sns.histplot, waits, kde=True, stat="density")
    assert (x[0], x[-1]) == (waits.min(), waits.max())
    assert np.trapezoid(y, x) == pytest.approx(area(waits, scott(waits), low=0), abs=0.01)
    x, y = curve(sns.kdeplot, waits, log_scale=True)
    assert np.trapezoid(y, np.log10(x)) == pytest.approx(1, abs=0.001)


def test_chapter_8(prose):
    assert len(peaks(six, 0.6)) == 4 and "four peaks" in prose("08-recap")
