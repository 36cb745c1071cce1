"""The printed code runs, and its picture is better than the default."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from scipy.signal import find_peaks
from scipy.stats import gaussian_kde

from kdeteach import samples
from kdeteach.diagnosis import diagnose


def drawn(data, expected, **options):
    """The Axes that the printed code draws, for data with the expected findings."""
    report = diagnose(data, **options)
    assert {found.kind for found in report.findings} == set(expected)
    plt.switch_backend("agg")
    names = {"data": data}
    exec(report.code, names)
    plt.close("all")
    return names["ax"]


def bars(ax):
    """Left edges, right edges and heights."""
    return np.transpose(
        [(bar.get_x(), bar.get_x() + bar.get_width(), bar.get_height()) for bar in ax.patches]
    )


def peak_places(ax):
    x, y = ax.lines[0].get_data()
    return x[find_peaks(y, prominence=0.045 * y.max())[0]]


def pair_and_far_group():
    return np.random.default_rng(0).normal([0, 5, 60], 1, (300, 3)).ravel() + 200


@pytest.mark.parametrize(
    "form",
    [
        lambda values: [None, *values, np.inf],
        lambda values: [pd.NA, *values],
        lambda values: pd.Series([*values, None], dtype="Float64"),
        lambda values: np.ma.masked_equal([*values, -5], -5),
        lambda values: values[:, None],
    ],
)
def test_a_clean_column_in_any_form_gets_the_default_curve(form):
    assert peak_places(drawn(form(samples.delivery_times), [])) == pytest.approx([29.6, 44.8], abs=0.3)


@pytest.mark.parametrize(
    ("data", "expected", "bounds", "limits"),
    [
        (samples.waiting_times, ["leak"], (None, None), (0, np.inf)),
        (-samples.waiting_times * 1e-12, ["leak"], (None, None), (-np.inf, 0)),
        (samples.waiting_times + 1e9, ["leak"], (1e9, None), (1e9, np.inf)),
        (np.random.default_rng(0).beta(0.7, 0.7, 2000), ["leak"], (None, None), (0, 1)),
        ([*samples.waiting_times, *[-999] * 20], ["leak", "outlier"], (None, None), (0, 100)),
    ],
)
def test_all_the_area_stays_inside_the_bounds(data, expected, bounds, limits):
    ax = drawn(data, expected, bounds=bounds)
    x, y = ax.lines[0].get_data()
    assert limits[0] <= x.min() and x.max() <= limits[1]
    assert np.trapezoid(y, x) == pytest.approx(1, abs=0.002)


@pytest.mark.parametrize("sign", [1, -1])
def test_values_that_fall_away_towards_a_bound_are_not_reflected(sign):
    data = sign * np.random.default_rng(3).gamma(2, 2.5, 1000)
    x, y = drawn(data, ["leak"], bounds=(0, None)[::sign]).lines[0].get_data()
    assert np.all(sign * x > 0)
    assert y == pytest.approx(gaussian_kde(data)(x), rel=0.01)  # seaborn scales it to the bars


def test_a_long_tail_gets_a_log_axis_and_keeps_every_value():
    data = np.random.default_rng(0).lognormal(0, 1.7, 2000)
    ax = drawn(data, ["leak", "outlier"])
    assert ax.get_xscale() == "log"
    assert ax.lines[0].get_xdata()[[0, -1]] == pytest.approx([data.min(), data.max()])


def test_far_values_are_left_out_and_the_title_says_so():
    ax = drawn([-999, *samples.delivery_times, 3000], ["outlier"])
    assert ax.get_title() == "2 far values left out"
    assert peak_places(ax) == pytest.approx([29.6, 44.8], abs=0.3)


@pytest.mark.parametrize("far", [[], [9999]])
def test_rounded_values_get_one_bar_for_each_step(far):
    inches = np.random.default_rng(0).normal(67, 2, 1000).round()
    ax = drawn([*(2.54 * inches).round(1), *far], ["rounding", *["outlier"] * len(far)])
    assert bars(ax)[2].tolist() == np.bincount((inches - inches.min()).astype(int)).tolist()


def test_the_spike_towers_over_its_neighbours():
    left, right, height = bars(drawn(samples.spike, ["spike"]))
    assert height.sum() == 1000
    assert height[(left < 71) & (right > 69)].max() > 2 * height[(left < 64) & (right > 56)].mean()


def test_a_pile_on_a_bound_gets_a_tall_bar_inside_it():
    scores = np.random.default_rng(0).normal(88, 15, 1000).round().clip(0, 100)
    _, right, height = bars(drawn(scores, ["leak", "spike"]))
    assert right.max() == pytest.approx(100)
    assert height.sum() == 1000
    assert height[-1] > 3 * height[:-1].max()


@pytest.mark.parametrize("far", [[], [-9999]])
def test_hidden_peaks_come_out(far):
    ax = drawn([*pair_and_far_group(), *far], ["hidden-peaks", *["outlier"] * len(far)])
    assert peak_places(ax) == pytest.approx([200, 205, 260], abs=0.6)


def test_chance_peaks_go():
    flat = (np.random.default_rng(seed).uniform(200, 300, 200) for seed in range(50))
    wobbly = [values for values in flat if diagnose(values).findings]
    for values in wobbly[:3]:
        assert peak_places(drawn(values, ["chance-peaks"])).size == 1
    assert len(wobbly) >= 3


def test_chance_peaks_stay_away_when_the_curve_is_reflected():
    flat = (np.random.default_rng(seed).random(300) for seed in range(12))
    wobbly = [values for values in flat if len(diagnose(values).findings) == 2]
    for values in wobbly[:3]:
        x, y = drawn(values, ["leak", "chance-peaks"]).lines[0].get_data()
        assert (x[0], x[-1]) == (0, 1)
        assert find_peaks(np.r_[0, y, 0], prominence=0.045 * y.max())[0].size == 1
    assert len(wobbly) >= 3


def test_few_values_are_shown_as_they_are():
    ax = drawn(samples.six, ["few-values"])
    assert sorted(ax.collections[0].get_offsets()[:, 0]) == samples.six.tolist()
    assert bars(drawn([1, 2, 2, 5] * 10, ["few-values"]))[2].tolist() == [10, 20, 10]
    assert bars(drawn([3.5] * 40, ["few-values"]))[2].tolist() == [40]
