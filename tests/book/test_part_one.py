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
from kdeteach.exercises.adding import the_sum, whole_kde
from kdeteach.exercises.boundary import reflection
from kdeteach.exercises.matching import like_seaborn

six, waits, times = samples.six, samples.waiting_times, samples.delivery_times


def curve(plot, data, **options):
    return plot(data, **options, ax=Figure().gca()).lines[0].get_data()


@pytest.mark.parametrize("name", ["01-dots", "02-histogram", "05-sum", "07-seaborn", "08-recap"])
def test_the_dots_typed_in_a_chapter_are_the_books_six(chapter, name):
    assert list(chapter(name).names.six) == list(six)


def test_which_place_is_more_crowded_depends_on_near(chapter):
    text, count = chapter("01-dots").prose, chapter("01-dots").names.count_near
    assert f"$N = {six.size}$" in text and f"x_1}} = {six[0]:g}$" in text and f"x_6}} = {six[5]:g}$" in text
    near = {within: [count(place, within) for place in (5, 7.5)] for within in (0.1, 1.1, 5)}
    assert near == {0.1: [0, 1], 1.1: [3, 1], 5: [6, 5]}


def test_the_count_of_near_dots_is_that_of_exact_decimals_at_every_stop(chapter):
    names = chapter("01-dots").names
    assert {5.25, 2.5} <= set(names.place.values) and {0.45, 2.9} <= set(names.near.values)
    for place in names.place.values:
        distances = [abs(Decimal(str(dot)) - Decimal(str(place))) for dot in six]
        for near in names.near.values:
            exact = sum(distance <= Decimal(str(near)) for distance in distances)
            assert names.count_near(place, near) == exact, (place, near)


def test_moving_one_dot_makes_the_right_hand_end_the_crowded_one():
    moved, x = np.array([1.5, 4.0, 8.25, 5.4, 7.5, 9.0]), np.linspace(0, 10, 101)
    assert np.count_nonzero(moved != six) == 1
    assert x[kde(x, six, 0.6).argmax()] < 6 and x[kde(x, moved, 0.6).argmax()] > 7


def test_six_dots_in_one_narrow_bin_make_a_bar_of_height_2(chapter):
    (height,), _ = np.histogram(np.linspace(4, 4.4, 6), [4, 4.5], density=True)
    assert dict(chapter("02-histogram").asked["02-question-one-bin"].replies)[height] is True


def test_moving_the_edges_parts_the_closest_dots(chapter):
    text, closest = chapter("02-histogram").prose, np.diff(six).argmin()
    assert f"at {six[closest]:g} and {six[closest + 1]:g} m" in text
    assert list(np.histogram(six, np.arange(0.5, 11, 2.5))[0]) == [1, 3, 1, 1]
    assert list(np.histogram(six, np.arange(0, 11, 2.5))[0]) == [1, 2, 1, 2]
    assert f"must be {np.histogram(six, np.arange(0.5, 11, 2.5), density=True)[0][1]:g} tall" in text


def test_the_bells_heights_are_scipys(chapter):
    for value in (norm.pdf(0), norm.pdf(1), norm.pdf(3), 1 / norm.pdf(0), np.e):
        assert f"{value:.3f}" in chapter("03-kernel").prose


def test_the_miscopied_bell_is_the_one_that_divides_by_two_pi(chapter):
    names = chapter("03-kernel").names
    assert names.wrong == pytest.approx(np.exp(-(names.u**2) / 2) / (2 * np.pi), rel=1e-3)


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


def test_the_leftmost_dot_raises_the_tallest_peak_most_from_right_under_it(chapter):
    x, places = np.linspace(0, 10, 1001), np.linspace(0, 10, 201)
    best = max(places, key=lambda place: kde(x, [place, *six[1:]], 0.6).max())
    assert best == pytest.approx(peaks(six[1:], 0.6)[0], abs=0.01)
    assert f"about {best:.2f} m when $h = 0.6$" in chapter("05-sum").prose


@pytest.mark.parametrize(
    ("name", "cell", "dots", "h", "hills"),
    [
        ("05-sum", "05-sketch-three-dots", [2, 5.6, 6.4], 0.8, 2),
        ("08-recap", "08-sketch-six-dots", [1, 3, 6.6, 7, 7.4, 8.6], 0.7, 3),
    ],
)
def test_a_sketchs_answer_describes_scipys_curve(chapter, name, cell, dots, h, hills):
    sketch = chapter(name).asked[cell]
    scipys = gaussian_kde(dots, h / np.std(dots, ddof=1))
    assert f"h = {h}$" in sketch.prompt and sketch.heights == pytest.approx(scipys(sketch.places))
    heights, one_bump = scipys(np.linspace(-2, 12, 1401)), norm.pdf(0, scale=h) / len(dots)
    assert len(find_peaks(heights)[0]) == hills
    assert f"about {heights.max() / one_bump:.1f} times as tall" in sketch.answer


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


def test_scotts_rule_as_written_is_scipys_and_32_times_the_dots_halve_h(chapter):
    seven = chapter("07-seaborn")
    assert seven.names.h == pytest.approx(np.sqrt(gaussian_kde(times).covariance.item()))
    assert seven.names.h == pytest.approx(scipy.stats.tstd(times) * times.size ** (-1 / 5))
    assert gaussian_kde(np.tile(six, 32)).factor == pytest.approx(gaussian_kde(six).factor / 2)
    assert "32 times as many dots" in seven.prose


@pytest.mark.parametrize("data", [six, times], ids=["six", "times"])
@pytest.mark.parametrize("bw_adjust", [0.3, 1, 2])
def test_the_exercises_solution_gives_the_curve_that_seaborn_draws(data, bw_adjust):
    x, y = curve(sns.kdeplot, data, bw_adjust=bw_adjust)
    assert [like_seaborn.right(place, data, bw_adjust) for place in x] == pytest.approx(y, abs=1e-12)


def test_the_curve_over_the_spam_is_seaborns(chapter):
    names = chapter("07-seaborn").names
    x, y = curve(sns.kdeplot, names.spam)
    assert kde(x, names.spam, names.spam_h) == pytest.approx(y, abs=1e-12)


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


def test_the_recap_asks_for_the_whole_function_before_it_shows_one(chapter):
    cells = chapter("08-recap").cells
    (exercise,) = [cell for cell in cells if "exercise" in cell.tags]
    assert exercise.code.startswith("#") and "\n" not in exercise.code
    assert [cell for cell in cells if "def " in cell.code] == cells[-1:]


def test_the_books_own_function_is_not_taken_for_the_readers(chapter):
    names = vars(chapter("08-recap").names)
    assert "our_kde" not in repr(whole_kde.mark(names))
    assert whole_kde.mark(names | {"my_kde": names["our_kde"]}).passed


@pytest.mark.parametrize(
    ("name", "exercise"), [("05-sum", the_sum), ("06-boundary", reflection), ("07-seaborn", like_seaborn)]
)
def test_the_solutions_last_function_works_on_the_steps_that_the_starter_hands_over(chapter, name, exercise):
    (starter,) = [cell for cell in chapter(name).cells if "exercise" in cell.tags]
    names = {"np": np}
    exec(starter.code, names)
    exec(exercise.solution[exercise.solution.rindex("def ") :], names)
    assert exercise.mark(names).passed


def test_the_guesses_of_chapters_3_and_4_have_scipys_answers(chapter):
    assert f"{norm.pdf(1) / norm.pdf(3):.0f} times lower" in chapter("03-kernel").prose
    three, x = np.array([4.0, 4.8, 5.4]), np.linspace(2, 8, 6001)
    hills = [len(find_peaks(norm.pdf(x[:, None], three, h).sum(axis=1))[0]) for h in (0.26, 0.31, 0.4)]
    assert hills == [3, 2, 1] and "joins near 0.3 m" in chapter("04-bandwidth").prose
