"""Chapter 6: its numbers, and whether its advice on which fix to use holds on other data."""

import numpy as np
import pytest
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
    counts = np.histogram(data, "auto")[0]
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


def test_logs_usually_win_on_a_pile_whose_reflected_curve_falls_short_of_the_first_bar():
    rng, logs_win = np.random.default_rng(8), []
    for truth in [stats.expon(), stats.halfnorm(), stats.gamma(0.8), stats.beta(0.7, 3)]:
        x = np.geomspace(*truth.ppf([0.002, 0.999]), 120)
        for data in truth.rvs((20, 500), random_state=rng):
            counts, edges = np.histogram(data, "auto")
            folded_in = gaussian_kde(data).integrate_box_1d(-edges[1], edges[1])
            if shape_of(data) == "pile" and folded_in < 0.9 * counts[0] / data.size:
                curves = scipys_curves(x, data)
                errors = {fix: np.trapezoid((y - truth.pdf(x)) ** 2, x) for fix, y in curves.items()}
                logs_win.append(errors["log"] < errors["reflect"])
    assert len(logs_win) >= 25 and np.mean(logs_win) > 0.6


def test_a_climb_leaks_little_reflection_usually_harms_it_and_logs_are_a_toss_up(trials):
    assert max(trial["leak"] for trial in trials["climb"]) < 0.04
    assert how_often(trials["climb"], "no fix", "reflect") > 0.8
    assert 0.3 < how_often(trials["climb"], "log", "no fix") < 0.7


def test_a_few_dozen_values_cannot_tell_a_climb_from_a_pile_and_a_few_hundred_mostly_can():
    rng = np.random.default_rng(5)

    def mistaken(size):
        return np.mean([shape_of(rng.gamma(2, size=size)) == "pile" for _ in range(200)])

    assert mistaken(30) > 0.5 and mistaken(300) < 0.2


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


def test_a_strip_carries_the_same_sand_to_the_plain_ruler(chapter):
    names = chapter("06-boundary").names
    at_ten = {names.start: names.start.values.index(10)}
    assert f"covers {names.covered.at(START):.2f} minutes" in chapter("06-boundary").prose
    assert names.covered.at(at_ten) == pytest.approx(10 * names.covered.at(START))
    sand = gaussian_kde(np.log(waits)).integrate_box_1d(np.log(10), np.log(names.end.at(at_ten)))
    assert names.share.at(at_ten) == pytest.approx(sand)


def test_the_leak_and_the_sag_of_the_waiting_times_are_scipys(chapter):
    text, h, scipys = chapter("06-boundary").prose, scott(waits), gaussian_kde(waits)
    leak, at_zero = scipys.integrate_box_1d(-np.inf, 0), scipys(0)[0]
    assert f"{h:.2f} minutes" in text and f"{leak:.1%}" in text and f"{1 - leak:.3f}" in text
    assert f"{at_zero:.3f}" in text and f"{2 * at_zero:.3f}" in text
    assert round(peaks(waits, h)[0]) == 2 and "about two minutes" in text
