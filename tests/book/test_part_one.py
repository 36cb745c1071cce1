"""The numbers and claims in the prose of chapters 1 to 5, 7 and 8."""

from decimal import Decimal

import numpy as np
import pytest
import scipy.stats
import seaborn as sns
from matplotlib.figure import Figure
from scipy.integrate import quad
from scipy.signal import find_peaks
from scipy.stats import gaussian_kde, norm

from kdeteach import area, box, bump, epanechnikov, gaussian, kde, peaks, samples, scott, triangular

six, waits, times = samples.six, samples.waiting_times, samples.delivery_times


def curve(plot, data, **options):
    return plot(data, **options, ax=Figure().gca()).lines[0].get_data()


@pytest.mark.parametrize("name", ["01-dots", "02-histogram", "05-sum", "07-seaborn", "08-recap"])
def test_the_dots_typed_in_a_chapter_are_the_books_six(chapter, name):
    assert list(chapter(name).names.six) == list(six)


def test_only_a_middling_near_tells_the_two_places_apart(chapter):
    text, count = chapter("01-dots").prose, chapter("01-dots").names.count_near
    assert f"$N = {six.size}$" in text and f"x_1}} = {six[0]:g}$" in text and f"x_6}} = {six[5]:g}$" in text
    near = {within: [count(place, within) for place in (5, 8.25)] for within in (0.1, 1.1, 5)}
    assert near == {0.1: [0, 0], 1.1: [3, 2], 5: [6, 5]}


def test_the_count_of_near_dots_is_that_of_exact_decimals_at_every_stop(chapter):
    names = chapter("01-dots").names
    assert {5.25, 2.5} <= set(names.place.values) and {0.45, 2.9} <= set(names.near.values)
    for place in names.place.values:
        distances = [abs(Decimal(str(dot)) - Decimal(str(place))) for dot in six]
        for near in names.near.values:
            exact = sum(distance <= Decimal(str(near)) for distance in distances)
            assert names.count_near(place, near) == exact, (place, near)


def test_moving_the_edges_parts_the_closest_dots(chapter):
    text, closest = chapter("02-histogram").prose, np.diff(six).argmin()
    assert f"at {six[closest]:g} and {six[closest + 1]:g} m" in text
    assert list(np.histogram(six, np.arange(0.5, 11, 2.5))[0]) == [1, 3, 1, 1]
    assert list(np.histogram(six, np.arange(0, 11, 2.5))[0]) == [1, 2, 1, 2]
    assert f"must be {np.histogram(six, np.arange(0.5, 11, 2.5), density=True)[0][1]:g} tall" in text


def test_the_bells_heights_are_scipys(chapter):
    for value in (norm.pdf(0), norm.pdf(1), norm.pdf(3), 1 / norm.pdf(0), np.e):
        assert f"{value:.3f}" in chapter("03-kernel").prose


def test_the_box_is_as_wide_as_a_flat_density_whose_standard_deviation_is_1(chapter):
    width = 1 / scipy.stats.uniform().std()
    assert f"{width:.2f} m wide" in chapter("03-kernel").prose
    assert box(0.499 * width) == pytest.approx(1 / width) and box(0.501 * width) == 0


@pytest.mark.parametrize("kernel", [epanechnikov, triangular, box])
def test_kernels_with_corners_are_almost_as_accurate_but_add_peaks(kernel):
    x, h = np.linspace(10, 65, 1101), scott(times)
    truth = 0.6 * norm.pdf(x, 30, 4) + 0.4 * norm.pdf(x, 45, 4)
    bell, other = kde(x, times, h), kde(x, times, h, kernel=kernel)
    assert np.sum((other - truth) ** 2) < 1.25 * np.sum((bell - truth) ** 2)
    assert len(peaks(times, h / 2, kernel=kernel)) > len(peaks(times, h / 2))


def test_the_closer_pair_of_heaps_joins_first(chapter):
    assert f"{norm.cdf(2) - norm.cdf(-2):.0%} of the sand" in chapter("04-bandwidth").prose
    first, joined = peaks(chapter("04-bandwidth").names.three, 0.3)
    assert first < 4.4 and 4.8 < joined < 5.4


def test_the_height_at_five_metres_is_scipys(chapter):
    text, height = chapter("05-sum").prose, gaussian_kde(six, 0.6 / six.std(ddof=1))(5)[0]
    assert f"stands at {height:.3f}" in text and f"{height:.1%}" in text
    assert f"is {height * 1000:.0f}." in text
    assert chapter("08-recap").printed == f"{height:.3f}\n"
    assert area(six, 0.6, low=4, high=6) < np.mean((six >= 4) & (six <= 6)) == 0.5


def test_widening_bells_makes_no_new_peak_but_widening_arches_can(chapter):
    counts = [len(peaks(six, h)) for h in chapter("05-sum").names.bandwidth.values]
    assert (counts[0], counts[-1]) == (6, 1) and counts == sorted(counts, reverse=True)

    def peaks_of_arches(h):
        u = (np.linspace(0, 10, 10_001)[:, None] - six) / (np.sqrt(5) * h)
        return len(find_peaks(np.maximum(1 - u**2, 0).sum(axis=1))[0])

    assert (peaks_of_arches(0.1), peaks_of_arches(0.2)) == (6, 8)
    assert "can make eight" in chapter("05-sum").prose


def test_the_standard_deviation_of_the_six_dots_is_scipys(chapter):
    seven, s = chapter("07-seaborn"), scipy.stats.tstd(six)
    assert seven.names.s == pytest.approx(s) and f"{s:.2f} m" in seven.prose
    z = scipy.stats.zscore(six, ddof=1)
    assert f"supply {(z[0] ** 2 + z[-1] ** 2) / np.sum(z**2):.0%}" in seven.prose
    assert list(abs(z) < 1) == [False, True, True, True, True, False]


@pytest.mark.parametrize("kernel", [gaussian, epanechnikov, triangular, box])
def test_h_is_the_bumps_own_standard_deviation(kernel):
    h = 0.6
    reach = min(kernel.reach, 10) * h
    mean_square, _ = quad(lambda x: x**2 * bump(x, 0, h, kernel), -reach, reach)
    assert np.sqrt(mean_square) == pytest.approx(h)


def test_seaborn_adds_its_bumps_with_scipy(monkeypatch):
    calls, evaluate = [], gaussian_kde.__call__
    monkeypatch.setattr(gaussian_kde, "__call__", lambda self, x: calls.append(x) or evaluate(self, x))
    curve(sns.histplot, times, kde=True)
    assert calls


def test_bw_adjust_multiplies_h_and_three_merges_the_peaks():
    assert [len(peaks(times, adjust * scott(times))) for adjust in (1, 2, 3)] == [2, 2, 1]
    x, y = curve(sns.kdeplot, times, bw_adjust=2)
    assert y == pytest.approx(kde(x, times, 2 * scott(times)), abs=1e-12)


def test_histplot_stops_at_the_datas_ends_and_loses_the_leak():
    x, y = curve(sns.histplot, waits, kde=True, stat="density")
    assert (x[0], x[-1]) == (waits.min(), waits.max())
    assert np.trapezoid(y, x) == pytest.approx(area(waits, scott(waits), low=0), abs=0.01)


def test_with_a_log_scale_seaborns_height_is_a_share_per_tenfold_step():
    x, y = curve(sns.kdeplot, waits, log_scale=True)
    assert np.trapezoid(y, np.log10(x)) == pytest.approx(1, abs=0.001)


def test_the_optimizers_overlap_and_their_losses_have_a_long_tail(chapter):
    runs = chapter("07-seaborn").names.runs
    a, b, c = (losses for _, losses in runs.groupby("optimizer").loss)
    assert a.median() < b.median() < c.median() and b.min() < a.max()
    assert runs.loss.max() > 20 * runs.loss.median()


def test_the_spam_piles_against_both_limits_and_reflection_helps(chapter):
    names = chapter("07-seaborn").names
    counts = np.histogram(names.spam, 20)[0]
    assert min(counts[0], counts[-1]) > counts[1:-1].max()
    x, reflected = names.x[1:-1], names.y[1:-1]
    truth = scipy.stats.beta(0.5, 0.6).pdf(x)
    assert np.sum((reflected - truth) ** 2) < np.sum((gaussian_kde(names.spam)(x) - truth) ** 2)


def test_the_six_bells_add_up_to_four_peaks(chapter):
    assert len(peaks(six, 0.6)) == 4 and "four peaks" in chapter("08-recap").prose
