"""Chapter 6: its numbers, and whether its advice on which fix to use holds on other data."""

import numpy as np
import pytest
import seaborn as sns
from matplotlib.figure import Figure
from scipy import stats
from scipy.stats import gaussian_kde

from kdeteach import peaks, samples, scott
from kdeteach.plotting.varying import START

waits = samples.waiting_times
TRUTHS = [
    stats.expon(),
    stats.halfnorm(),
    stats.gamma(2),
    stats.gamma(3),
    stats.rayleigh(),
    stats.lognorm(0.5),
    stats.lognorm(1),
    stats.lognorm(1.5),
    stats.lomax(2),
    stats.beta(1, 3),
    stats.beta(2, 5),
    stats.beta(2, 2),
]


def shape_of(data):
    """The first row of the chapter's table that fits."""
    counts = np.histogram(data, "auto", range=(0, data.max()))[0]
    if data.max() > 20 * np.median(data):
        return "long tail"
    if counts[0] >= 0.75 * counts.max():
        return "pile"
    return "climb" if counts[0] < 0.5 * counts.max() else "in between"


def scipys_curves(x, data):
    plain = gaussian_kde(data)
    return {
        "no fix": plain(x),
        "reflect": plain(x) + plain(-x),
        "log": gaussian_kde(np.log(data))(np.log(x)) / x,
    }


@pytest.fixture(scope="module")
def trials():
    """For each shape of histogram: each sample's leak, and the squared error of each fix above zero."""
    rng, found = np.random.default_rng(2027), {}
    for truth in TRUTHS:
        low, high = truth.ppf([0.002, 0.999])
        x = np.union1d(np.geomspace(low, high, 60), np.linspace(low, high, 60))
        for size in np.repeat([300, 1000], 10):
            data = truth.rvs(size, random_state=rng)
            curves = scipys_curves(x, data)
            trial = {fix: np.trapezoid((y - truth.pdf(x)) ** 2, x) for fix, y in curves.items()}
            trial["leak"] = gaussian_kde(data).integrate_box_1d(-np.inf, 0)
            found.setdefault(shape_of(data), []).append(trial)
    return found


def how_often(trials, better, worse):
    assert len(trials) >= 25
    return np.mean([trial[better] < trial[worse] for trial in trials])


def test_logs_beat_both_the_others_on_a_long_tail(trials):
    assert how_often(trials["long tail"], "log", "no fix") > 0.95
    assert how_often(trials["long tail"], "log", "reflect") > 0.95


def test_reflection_suits_a_pile(trials):
    assert how_often(trials["pile"], "reflect", "no fix") > 0.9
    assert how_often(trials["pile"], "reflect", "log") > 0.6


@pytest.mark.parametrize("shape", ["pile", "climb"])
def test_logs_win_where_the_curve_falls_a_quarter_short_of_the_tallest_bar(shape):
    truths = {
        "pile": [stats.gamma(0.5), stats.beta(0.5, 3), stats.weibull_min(0.8), stats.expon()],
        "climb": [stats.lognorm(0.8), stats.fisk(3), stats.invgauss(1), stats.gamma(2)],
    }
    rng, logs_win = np.random.default_rng(8), []
    for truth in truths[shape]:
        x = np.geomspace(*truth.ppf([0.002, 0.999]), 80)
        for data in [data for data in truth.rvs((60, 600), random_state=rng) if shape_of(data) == shape]:
            curves, first = scipys_curves(x, data), "reflect" if shape == "pile" else "no fix"
            tallest = np.histogram(data, "auto", range=(0, data.max()), density=True)[0].max()
            if curves[first].max() < 0.75 * tallest:
                errors = {fix: np.trapezoid((y - truth.pdf(x)) ** 2, x) for fix, y in curves.items()}
                logs_win.append(errors["log"] < errors[first])
    assert len(logs_win) >= 10 and np.mean(logs_win) > 0.85


def test_seaborns_bars_from_the_limit_are_the_ones_that_these_trials_use():
    bars = sns.histplot(waits, binrange=(0, waits.max()), ax=Figure().gca()).patches
    assert [bar.get_height() for bar in bars] == list(np.histogram(waits, "auto", range=(0, waits.max()))[0])


def test_on_the_pile_the_log_curves_widest_gap_is_a_sliver_at_zero():
    x = np.geomspace(1e-6, 30, 500)
    gaps = abs(scipys_curves(x, waits)["log"] - stats.expon(scale=5).pdf(x))
    assert gaps.max() > 0.15 and gaps[x > 0.25].max() < 0.03


def test_a_climb_leaks_little_and_reflection_usually_harms_it(trials):
    assert max(trial["leak"] for trial in trials["climb"]) < 0.04
    assert how_often(trials["climb"], "no fix", "reflect") > 0.8


def test_a_few_dozen_values_often_pass_a_climb_off_as_a_pile_and_a_few_hundred_seldom_do():
    rng = np.random.default_rng(5)

    def mistaken(size):
        return np.mean([shape_of(rng.gamma(2, size=size)) == "pile" for _ in range(200)])

    assert mistaken(30) > 0.25 and mistaken(300) < 0.1


@pytest.mark.parametrize(
    ("shape", "truth", "best"),
    [
        ("pile", stats.expon(scale=5), "reflect"),
        ("climb", stats.gamma(2, scale=2.5), "no fix"),
        ("long tail", stats.lognorm(1.3, scale=np.e), "log"),
    ],
)
def test_in_the_figure_each_shape_fits_its_row_and_the_rows_fix_wins(chapter, shape, truth, best):
    names = chapter("06-boundary").names
    (data, density), x = names.shapes[shape], np.geomspace(1e-4, 20, 200)
    assert shape_of(data) == shape and density(x) == pytest.approx(truth.pdf(x))
    fixes = dict(zip(names.remedy.keys, names.remedy.values, strict=True))
    for fix, heights in scipys_curves(x, data).items():
        assert fixes[fix](x, data) == pytest.approx(heights, rel=1e-3, abs=1e-9)
    assert min(fixes, key=lambda fix: names.widest_gap(fixes[fix], data, density)) == best


def test_reflection_doubles_the_climbs_widest_gap(chapter):
    names = chapter("06-boundary").names
    plain, reflected = (names.widest_gap(fix, *names.shapes["climb"]) for fix in names.remedy.values[:2])
    assert reflected == pytest.approx(2 * plain, rel=1e-3)


def test_the_read_outs_come_out_the_same_on_a_grid_ten_times_as_fine(chapter):
    names = chapter("06-boundary").names
    fine = np.geomspace(names.inside[0], names.inside[-1], 10 * names.inside.size)
    for fix in names.remedy.values:
        areas = [np.trapezoid(fix(x, waits), x) for x in (names.inside, fine)]
        assert f"{areas[0]:.3f}" == f"{areas[1]:.3f}"
        for data, density in names.shapes.values():
            gap = abs(fix(fine, data) - density(fine)).max()
            assert f"{names.widest_gap(fix, data, density):.3f}" == f"{gap:.3f}"


def test_a_strip_carries_the_same_sand_to_the_plain_ruler(chapter):
    names = chapter("06-boundary").names
    at_ten = {names.start: names.start.values.index(10)}
    assert f"covers {names.covered.at(START):.2f} minutes" in chapter("06-boundary").prose
    assert f"covers {names.covered.at(at_ten):.1f} minutes" in chapter("06-boundary").prose
    assert names.covered.at(at_ten) == pytest.approx(10 * names.covered.at(START))
    sand = gaussian_kde(np.log(waits)).integrate_box_1d(np.log(10), np.log(names.end.at(at_ten)))
    assert names.share.at(at_ten) == pytest.approx(sand)


def test_the_leak_and_the_sag_of_the_waiting_times_are_scipys(chapter):
    text, h, scipys = chapter("06-boundary").prose, scott(waits), gaussian_kde(waits)
    leak, at_zero = scipys.integrate_box_1d(-np.inf, 0), scipys(0)[0]
    assert f"{h:.2f} minutes" in text and f"{leak:.1%}" in text and f"{1 - leak:.3f}" in text
    assert f"{at_zero:.3f}" in text and f"{2 * at_zero:.3f}" in text
    assert round(peaks(waits, h)[0]) == 2 and "about two minutes" in text
