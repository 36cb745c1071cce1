"""Weights mean what they mean in SciPy, for every kernel, at every size and with bounds."""

import numpy as np
import pandas as pd
import pytest
from scipy.signal import find_peaks
from scipy.stats import gaussian_kde

from kdeteach.bandwidth import scott, silverman
from kdeteach.estimate import area, kde, peaks, plain_sum
from kdeteach.kernels import KERNELS, Kernel, gaussian
from kdeteach.numerics.binning import linear_bins
from kdeteach.numerics.checks import as_weights

every_kernel = pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel.name)
#: The direct sum, the quick ways, and bins.
every_size = pytest.mark.parametrize("n", [7, 900, 5000])

TAKE_WEIGHTS = [
    lambda data, weights: kde(1.5, data, 1, weights=weights),
    lambda data, weights: plain_sum(1.5, data, 1, weights=weights),
    lambda data, weights: area(data, 1, high=1.5, weights=weights),
    lambda data, weights: peaks(data, 1, weights=weights),
    lambda data, weights: scott(data, weights=weights),
    lambda data, weights: silverman(data, weights=weights),
]


def error(heights, expected):
    return np.abs(heights - expected).max() / expected.max()


def by_definition(x, data, h, kernel, weights):
    return np.array([np.average(kernel((at - data) / h) / h, weights=weights) for at in x])


@every_size
@pytest.mark.parametrize("rule", [scott, silverman])
def test_rule_curve_and_area_match_scipy(rule, n):
    rng = np.random.default_rng(n)
    data = rng.gamma(2, size=n)
    weights = rng.exponential(size=n) * data
    theirs = gaussian_kde(data, rule.__name__, weights)
    h, x = rule(data, weights=weights), np.linspace(-2, 12, 300)
    allowed = 1e-4 if n > 2000 else 1e-12
    assert h == pytest.approx(np.sqrt(theirs.covariance.item()), rel=1e-12)
    assert error(kde(x, data, h, weights=weights), theirs(x)) < allowed
    assert error(plain_sum(x, data, h, weights=weights), theirs(x)) < 1e-12
    share = area(data, h, low=1, high=3, weights=weights)
    assert share == pytest.approx(theirs.integrate_box_1d(1, 3), abs=allowed)


@every_kernel
@pytest.mark.parametrize("bounds", [(None, None), (0, None), (0, 10)])
@pytest.mark.parametrize("seed", range(6))
def test_whole_weights_equal_repeated_values(seed, bounds, kernel):
    rng = np.random.default_rng(seed)
    n, h = [5, 60, 600][seed % 3], rng.uniform(0.1, 2)
    data, counts = rng.uniform(0, 10, n).round(2), rng.integers(0, 4, n)
    repeated, x = np.repeat(data, counts), rng.uniform(-2, 12, 400)
    plain = {"kernel": kernel, "bounds": bounds}
    weighted = {**plain, "weights": counts}
    assert error(kde(x, data, h, **weighted), kde(x, repeated, h, **plain)) < 1e-11
    assert area(data, h, high=4, **weighted) == pytest.approx(area(repeated, h, high=4, **plain), abs=1e-12)
    assert peaks(data, h, **weighted) == pytest.approx(peaks(repeated, h, **plain), abs=1e-6)


@every_kernel
@every_size
@pytest.mark.parametrize("light", [1e-6, 1e-14, 1e-40, 1e-250])
def test_a_light_value_far_from_heavy_ones_keeps_its_bump_and_its_peak(light, n, kernel):
    heavy = np.random.default_rng(n).uniform(0, 1, n)
    data, weights = np.append(heavy, [30, -30]), np.append(1 + heavy, [light, light])
    x = np.append(np.linspace(29.6, 30.4, 50), np.linspace(0, 1, 2000))
    expected = by_definition(x[:50], data, 0.3, kernel, weights)
    assert error(kde(x, data, 0.3, kernel=kernel, weights=weights)[:50], expected) < 1e-4
    found = peaks(data, 0.3, kernel=kernel, weights=weights)
    assert found[np.abs(found - 0.5) > 2] == pytest.approx([-30, 30])


@every_kernel
@pytest.mark.parametrize("n", [1500, 70_000])
@pytest.mark.parametrize("spread", [1, 5, 100], ids=lambda spread: f"log weights of sd {spread}")
@pytest.mark.parametrize("kind", ["counted", "sorted", "ties", "fill values", "tiny units"])
def test_weighted_curve_and_area_equal_the_plain_sum(kind, spread, n, kernel):
    rng = np.random.default_rng(n)
    data, h = {
        "counted": (rng.normal(size=n), 0.2),
        "sorted": (rng.standard_cauchy(n), 0.01),
        "ties": (rng.normal(0, 3, n).round(), 0.4),
        "fill values": (np.append(rng.normal(size=n - 2), [-1e20, 9.97e36]), 0.2),
        "tiny units": (rng.standard_cauchy(n) * 1e-200, 1e-202),
    }[kind]
    weights = rng.lognormal(0, spread, n)
    heaviest = data[weights.argmax()]
    x = np.append(rng.choice(data, 15), [heaviest] * 5) + h * rng.uniform(-2, 2, 20)
    heights = kde(np.tile(x, 40), data, h, kernel=kernel, weights=weights)[:20]
    allowed = 1e-4 if kernel is gaussian and n > 2000 else 1e-10
    assert error(heights, by_definition(x, data, h, kernel, weights / weights.max())) < allowed
    expected = np.average(kernel.cdf((x[-1] - data) / h), weights=weights)
    found = area(data, h, high=x[-1], kernel=kernel, weights=weights)
    assert found == pytest.approx(expected, abs=1e-4 if n > 2000 else 1e-12)


@every_kernel
@every_size
@pytest.mark.parametrize("h", [0.1, 0.8, 1e5])
def test_bounded_curve_has_area_one_and_is_the_sum_over_mirrored_data(h, n, kernel):
    data, weights = np.random.default_rng(n).uniform(0, 1, (2, n)) ** 2
    options, x = {"kernel": kernel, "bounds": (0, 1), "weights": weights}, np.linspace(0, 1, 11)
    mirrored = np.add.outer(np.arange(-10, 11, 2), [data, -data]).ravel()
    expected = 22 * by_definition(x, mirrored, h, kernel, np.tile(weights, 22)) if h < 1 else np.ones(11)
    assert error(kde(x, data, h, **options), expected) < (1e-4 if n > 2000 else 1e-11)
    assert area(data, h, **options) == pytest.approx(1, abs=1e-12)


def test_a_kernel_of_ones_own_takes_weights():
    ramp = Kernel("ramp", 1, lambda u: (np.abs(u) < 1) * (1 + u) / 2, lambda u: (1 + u) ** 2 / 4)
    data, weights = np.random.default_rng(0).uniform(0, 5, (2, 300))
    for x in np.linspace(0, 5, 9), np.linspace(0, 5, 200):
        expected = by_definition(x, data, 0.4, ramp, weights)
        assert error(kde(x, data, 0.4, kernel=ramp, weights=weights), expected) < 1e-12


@every_kernel
@every_size
def test_each_lone_value_is_one_peak_whatever_its_weight(n, kernel):
    rng = np.random.default_rng(n)
    data, weights = 40.0 * rng.permutation(n), 10 ** rng.uniform(-100, 100, n)
    assert peaks(data, 1, kernel=kernel, weights=weights) == pytest.approx(np.sort(data), abs=1e-6)


@pytest.mark.parametrize("n", [40, 3000])
def test_weighted_peaks_are_those_of_scipys_curve(n):
    rng = np.random.default_rng(n)
    data, weights, x = rng.uniform(0, 30, n), rng.lognormal(0, 2, n), np.linspace(-1, 31, 3201)
    theirs = gaussian_kde(data, 0.04, weights)
    found = peaks(data, np.sqrt(theirs.covariance.item()), weights=weights)
    assert found == pytest.approx(x[find_peaks(theirs(x))[0]], abs=0.01)


def test_the_callers_weights_are_left_alone():
    data, weights = np.random.default_rng(0).uniform(0, 1, (2, 5000))
    data.flags.writeable = weights.flags.writeable = False
    assert all(np.isfinite(function(data, weights)).all() for function in TAKE_WEIGHTS)


@every_kernel
@every_size
def test_values_of_weight_zero_change_nothing(n, kernel):
    data, weights = np.random.default_rng(n).uniform(0, 1, (2, n))
    more, zeros = np.append([-1e200, 0.5, 7], data), np.append([0, 0, 0], weights)
    x, options = np.linspace(-1, 8, 500), {"kernel": kernel, "bounds": (0, None)}
    for function in [lambda *args, **more: kde(x, *args, **more), area, peaks]:
        expected = function(data, 0.1, weights=weights, **options)
        assert function(more, 0.1, weights=zeros, **options) == pytest.approx(expected)
    assert scott(more, weights=zeros) == pytest.approx(scott(data, weights=weights))


@pytest.mark.parametrize("function", TAKE_WEIGHTS)
@pytest.mark.parametrize(
    "weights",
    [
        [2, 0, 2, 2],
        np.array([200, 0, 200, 200], np.uint8),
        [True, False, True, True],
        [2**62 + 1, 0, 2**62 + 1, 2**62 + 1],
        [1e-11, 0, 1e-11, 1e-11],
        [1e11, 0, 1e11, 1e11],
        [1e-300, 0, 1e-300, 1e-300],
        [5e-324, 0, 5e-324, 5e-324],
        [1.7e308, 0, 1.7e308, 1.7e308],
        [[1], [0], [1], [1]],
        pd.Series([1, 0, 1, 1], index=[3, 2, 1, 0], dtype="Int64"),
    ],
)
def test_only_the_ratios_of_the_weights_matter(weights, function):
    assert function([4, 9, 1, 2], weights) == pytest.approx(function([4, 1, 2], None))


@pytest.mark.parametrize("function", TAKE_WEIGHTS)
@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, 2], "differ in length: 3 and 2. Give one weight for each"),
        (2, "differ in length: 3 and 1"),
        (np.ones((3, 2)), r"3 and shape \(3, 2\)"),
        ([1, -1, 2], "negative values: 1 of 3"),
        ([1, np.nan, None], "missing.*2 of 3. Drop"),
        ([1, np.inf, 2], "infinite values: 1 of 3"),
        ([0, 0, 0], "all zero"),
        (["a", "b", "c"], "'a' in the weights is not a number"),
        ("size", r"not the name 'size'.*table\['size'\]"),
    ],
)
def test_bad_weights_are_an_error(weights, message, function):
    with pytest.raises(ValueError, match=message):
        function([1, 2, 3], weights)


@pytest.mark.parametrize("rule", [scott, silverman])
@pytest.mark.parametrize("weights", [[0, 5, 0, 0], [0, 1, 0, 3], [1e-30, 1, 1e-30, 0], [1e-30, 1, 0, 1]])
def test_a_rule_refuses_when_all_the_weight_is_on_one_value(weights, rule):
    with pytest.raises(ValueError, match="All the weight is on 0.1.*Give h"):
        rule([-3, 0.1, 8, 0.1], weights=weights)


@pytest.mark.parametrize("light", [1, 1e-3, 1e-14])
def test_two_values_have_the_same_deviation_whatever_their_weights(light):
    effective_n = (1 + light) ** 2 / (1 + light**2)
    assert scott([3, 5], weights=[light, 1]) == pytest.approx(np.sqrt(2) * effective_n**-0.2, rel=1e-12)


def test_checked_weights_keep_their_order_and_have_a_mean_of_one():
    assert as_weights([6, 0, 3], np.zeros(3)).tolist() == [2, 0, 1]
    assert as_weights(None, np.zeros(3)) is None


def test_linear_bins_share_each_weight():
    data, weights = np.array([-1, 0.25, 2, 1.5]), np.array([9.0, 4, 1, 2])
    assert linear_bins(data, 0, 1, 3, weights).tolist() == [3, 2, 2]
