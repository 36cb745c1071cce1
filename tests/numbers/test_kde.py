"""The heights of the curve: against other libraries, against the plain sum, and on awkward data."""

import tracemalloc

import numpy as np
import pytest
import seaborn as sns
from matplotlib.figure import Figure
from scipy.integrate import quad
from scipy.stats import gaussian_kde

from kdeteach import samples
from kdeteach.bandwidth import scott
from kdeteach.estimate import area, bump, kde, plain_sum
from kdeteach.kernels import KERNELS, Kernel, box, gaussian
from kdeteach.numerics.binning import linear_bins

every_kernel = pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel.name)
every_sample = pytest.mark.parametrize("name", ["six", "delivery_times", "waiting_times", "spike"])

#: Each gives data and h.
AWKWARD = {
    "smooth": lambda rng, n: (rng.normal(size=n), 0.2),
    "heavy tails": lambda rng, n: (rng.standard_cauchy(n), 0.1),
    "rounded": lambda rng, n: (rng.normal(0, 3, n).round(), 0.4),
    "boxes that touch": lambda rng, n: (rng.normal(0, 1, n).round(1), 0.05 / np.sqrt(3)),
    "one value at 1e9": lambda rng, n: (np.append(rng.normal(size=n), 1e9), 0.2),
    "fill values": lambda rng, n: (np.append(rng.normal(size=n), [-1e20, 9.97e36]), 0.2),
    "two far groups": lambda rng, n: (rng.normal(size=n) + 1e13 * rng.integers(2, size=n), 0.3),
    "tiny h": lambda rng, n: (rng.normal(size=n), 1e-6),
    "huge h": lambda rng, n: (rng.normal(size=n), 1e4),
    "1e9 added": lambda rng, n: (rng.normal(size=n) + 1e9, 0.2),
    "scaled by 1e-12": lambda rng, n: (rng.normal(size=n) * 1e-12, 2e-13),
    "a pile and one value": lambda rng, n: (np.append(np.zeros(n), 10), 0.5),
    "two piles in one bin": lambda rng, n: (rng.choice([0, 0.0126, 0.0374], n, p=[0.02, 0.49, 0.49]), 1),
    "all equal": lambda rng, n: (np.full(n, 0.1), 0.5),
}


def error(heights, expected):
    return np.abs(heights - expected).max() / expected.max()


def by_definition(x, data, h, kernel):
    """The plain sum, looping over x, which is quicker for large data."""
    return np.array([bump(at, data, h, kernel).mean() for at in x])


@every_kernel
def test_kernel_has_area_one_and_standard_deviation_one(kernel):
    def integral(f, stop=kernel.reach):
        return quad(f, -kernel.reach, stop, points=[0])[0]

    assert integral(kernel) == pytest.approx(1)
    assert integral(lambda u: u**2 * kernel(u)) == pytest.approx(1)
    assert kernel.cdf([-np.inf, 0.7, np.inf]) == pytest.approx([0, integral(kernel, 0.7), 1])
    assert kernel(1.0001 * kernel.reach) < 1e-15


@every_sample
@pytest.mark.parametrize("factor", ["scott", 0.002, 0.05, 0.8])
def test_curve_matches_scipy(name, factor):
    data = getattr(samples, name)
    theirs = gaussian_kde(data, factor)
    h = theirs.factor * data.std(ddof=1)
    x = np.linspace(data.min() - 3 * h, data.max() + 3 * h, 1024)
    assert error(kde(x, data, h), theirs(x)) < 1e-12
    assert error(plain_sum(x, data, h), theirs(x)) < 1e-12


@every_sample
def test_default_curve_matches_seaborn(name):
    data = getattr(samples, name)
    x, y = sns.kdeplot(x=data, ax=Figure().subplots()).lines[0].get_data()
    assert error(kde(x, data, scott(data)), y) < 1e-12


def test_waiting_times_leak_as_the_book_says():
    waits = samples.waiting_times
    h = scott(waits)
    assert round(h, 6) == 1.292946
    assert round(area(waits, h, high=0), 3) == 0.088
    assert round(kde(0, waits, h), 3) == 0.082
    assert round(kde(0, waits, h, bounds=(0, None)), 3) == 0.165


@every_kernel
@pytest.mark.parametrize("n", [5, 1500, 40_000])
@pytest.mark.parametrize("kind", AWKWARD)
def test_kde_equals_the_plain_sum(kind, n, kernel):
    rng = np.random.default_rng(n)
    data, h = AWKWARD[kind](rng, n)
    ends = [data.min(), data.max()]
    near = rng.choice(data, 60) + h * rng.choice([0, 1, -np.sqrt(3), np.sqrt(3), 0.37, -2.2, 8.4], 60)
    x = np.concatenate([near, np.linspace(*ends, 20), np.add(ends, h / 2)])
    heights = kde(np.tile(x, 40), data, h, kernel=kernel)  # enough of them to leave the direct sum
    allowed = 1e-4 if kernel is gaussian and n > 2000 else 1e-10
    assert error(heights[: x.size], by_definition(x, data, h, kernel)) < allowed
    assert heights.min() >= 0


@pytest.mark.parametrize("kind", ["smooth", "rounded", "all equal", "1e9 added"])
def test_data_of_several_batches_equals_the_plain_sum(kind):
    data, h = AWKWARD[kind](np.random.default_rng(1), 300_000)
    x = np.median(data) + h * np.linspace(-4, 4, 9)
    assert error(kde(x, data, h), by_definition(x, data, h, gaussian)) < 1e-4


@every_kernel
def test_many_scattered_points_give_the_heights_of_a_few(kernel):
    rng = np.random.default_rng(2)
    data, x = rng.standard_cauchy((2, 70_000))
    heights = kde(x, data, 0.05, kernel=kernel)
    assert error(heights[::1000], by_definition(x[::1000], data, 0.05, kernel)) < 1e-4


@every_kernel
@pytest.mark.parametrize("n", [3, 300, 5000])
@pytest.mark.parametrize(
    ("bounds", "h"),
    [((0, None), 0.2), ((None, 1), 0.2), ((0, 1), 0.05), ((0, 1), 0.7), ((0, 1), 2.5)],
)
def test_bounded_curve_is_the_sum_over_mirrored_data_and_has_area_one(bounds, h, n, kernel):
    data = np.random.default_rng(n).beta(0.7, 2, n)
    if None in bounds:
        mirrored = np.append(data, -data if bounds[0] == 0 else 2 - data)
    else:
        mirrored = np.add.outer(np.arange(-24, 25, 2), [data, -data]).ravel()
    x = np.linspace(0, 1, 11)
    expected = by_definition(x, mirrored, h, kernel) * mirrored.size / n
    options = {"kernel": kernel, "bounds": bounds}
    assert error(kde(x, data, h, **options), expected) < (1e-4 if n > 2000 else 1e-11)
    assert kde(-0.01 if bounds[0] == 0 else 1.01, data, h, **options) == 0
    assert area(data, h, **options) == pytest.approx(1, abs=1e-12)
    for low, high in [(-2, 3), (0.1, 0.45)]:
        edges = np.linspace(low, high, 20_001)
        summed = kde((edges[1:] + edges[:-1]) / 2, data, h, **options).mean() * (high - low)
        assert area(data, h, low=low, high=high, **options) == pytest.approx(summed, abs=1e-3)


@every_kernel
@pytest.mark.parametrize("h", [2.9, 3.1, 59, 61, 5900, 6100, 1e12])
def test_h_far_wider_than_the_interval_gives_a_level_curve(h, kernel):
    heights = kde(np.linspace(0, 1, 9), [0.0, 0.1], h, kernel=kernel, bounds=(0, 1))
    assert heights == pytest.approx(1, abs=1 / h if kernel is box else 1 / h**2 + 1e-12)
    assert area([0.0, 0.1], h, high=0.25, kernel=kernel, bounds=(0, 1)) == pytest.approx(0.25, abs=0.2 / h)


@every_kernel
@pytest.mark.parametrize("n", [1500, 40_000])
@pytest.mark.parametrize("kind", AWKWARD)
def test_area_equals_the_mean_of_each_bumps_area(kind, n, kernel):
    data, h = AWKWARD[kind](np.random.default_rng(3), n)
    low, high = data[0] - 1.72 * h, data[0] + 0.9 * h
    expected = np.mean(kernel.cdf((high - data) / h) - kernel.cdf((low - data) / h))
    found = area(data, h, low=low, high=high, kernel=kernel)
    assert found == pytest.approx(expected, abs=1e-4 if n > 2000 else 1e-12)
    assert area(data, h, kernel=kernel) == 1


def test_area_matches_scipy():
    theirs = gaussian_kde(samples.spike).integrate_box_1d(60, 75)
    assert area(samples.spike, scott(samples.spike), low=60, high=75) == pytest.approx(theirs, abs=1e-12)


@every_kernel
@pytest.mark.parametrize("n", [6, 1000, 20_000])
def test_order_shift_and_units_keep_the_shape(n, kernel):
    rng = np.random.default_rng(n)
    data, x, h = rng.gamma(2, size=n), np.linspace(-1, 9, 500), 0.3
    heights = kde(x, data, h, kernel=kernel)
    assert error(kde(x, rng.permutation(data), h, kernel=kernel), heights) < 1e-9
    assert error(kde(x + 1e6, data + 1e6, h, kernel=kernel), heights) < 1e-6
    for unit in 1e-200, 1e-12, 1e6, 1e200:
        assert error(unit * kde(x * unit, data * unit, h * unit, kernel=kernel), heights) < 1e-9


@every_kernel
@pytest.mark.parametrize("bounds", [(None, None), (0, 100)])
def test_x_may_have_any_shape(bounds, kernel):
    def curve(x):
        return kde(x, samples.waiting_times, 1, kernel=kernel, bounds=bounds)

    x = np.linspace(9, -1, 24)
    assert curve(x.reshape(2, 3, 4)) == pytest.approx(curve(x).reshape(2, 3, 4))
    assert type(curve(9)) is float and curve(9) == pytest.approx(curve(x)[0])
    assert curve([]).shape == (0,)
    assert not curve([-np.inf, np.inf, 1e300]).any()
    assert not curve([-np.inf, np.inf, 1e300] * 20).any()


def test_a_kernel_of_ones_own_works():
    cosine = Kernel("cosine", np.pi, lambda u: (1 + np.cos(u)) * (np.abs(u) < np.pi) / (2 * np.pi), np.sin)
    x = np.linspace(10, 60, 200)
    expected = plain_sum(x, samples.delivery_times, 2, cosine)
    assert error(kde(x, samples.delivery_times, 2, kernel=cosine), expected) < 1e-12


@every_kernel
@pytest.mark.parametrize("kind", ["smooth", "heavy tails", "tiny h"])
def test_memory_stays_within_twice_the_data(kind, kernel):
    data, h = AWKWARD[kind](np.random.default_rng(4), 1_000_000)
    tracemalloc.start()
    kde(np.linspace(-4, 4, 1024), data, h, kernel=kernel)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * data.nbytes


def test_linear_bins_share_each_value_and_ignore_those_outside():
    data = np.array([-0.1, 0, 0.25, 1.5, 2, 2.1, 1e300])
    assert linear_bins(data, 0, 1, 3).tolist() == [1.75, 0.75, 1.5]
    data = np.random.default_rng(5).normal(1e9, 1, 50_000)
    assert linear_bins(data, data.min(), np.ptp(data) / 99, 100).sum() == pytest.approx(data.size)


@pytest.mark.parametrize("offset", np.linspace(0, 1, 9))
def test_worst_cases_of_the_gaussian_keep_their_promises(offset):
    x = np.linspace(-10, 14, 2001)
    pile = np.append(0, np.full(1999, 3 + offset))  # anywhere in a cell, its edge included
    assert error(kde(x, pile, 1), by_definition(x, pile, 1, gaussian)) < 1e-12
    ends_of_a_bin = np.append(0, np.repeat([3 - 0.01249, 3 + 0.01249], 1500))
    assert (
        5e-5
        < error(kde(x + offset, ends_of_a_bin, 1), by_definition(x + offset, ends_of_a_bin, 1, gaussian))
        < 1e-4
    )
