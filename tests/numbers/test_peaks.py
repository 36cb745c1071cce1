"""Peaks: none missed, and none made by rounding or binning."""

import numpy as np
import pytest
from scipy.signal import find_peaks

from kdeteach import samples
from kdeteach.estimate import kde, peaks, plain_sum
from kdeteach.kernels import KERNELS, box, gaussian, triangular

every_kernel = pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel.name)


@pytest.mark.parametrize(
    ("h", "expected"),
    [
        (0.426246, [17.0, 19.8, 26.0, 29.8, 35.8, 38.2, 41.4, 44.6, 47.7, 52.8]),
        (2.141365, [29.6, 44.8]),
        (2.268185, [29.6, 44.8]),
        (6.819943, [31.5]),
    ],
)
def test_delivery_times_have_the_peaks_that_a_grid_finds(h, expected):
    # The expected places were read off a grid with a step of 0.05, and then rounded.
    assert peaks(samples.delivery_times, h) == pytest.approx(expected, abs=0.076)


@every_kernel
@pytest.mark.parametrize("bounds", [(None, None), (0, None), (0, 10)])
@pytest.mark.parametrize("seed", range(8))
def test_peaks_are_those_of_a_very_fine_grid(seed, bounds, kernel):
    rng = np.random.default_rng(seed)
    data, h = rng.uniform(0, 10, 12), rng.uniform(0.1, 1.5)
    x = np.linspace(-5, 15, 200_001)
    y = kde(x, data, h, kernel=kernel, bounds=bounds)
    if kernel in (box, triangular):
        y = y.round(10)  # makes level stretches exactly level
    found = peaks(data, h, kernel=kernel, bounds=bounds)
    tops, extent = find_peaks(y, plateau_size=1, height=1e-12)
    assert found.size == tops.size
    assert np.all(found > x[extent["left_edges"]] - 2e-4) and np.all(found < x[extent["right_edges"]] + 2e-4)


@every_kernel
@pytest.mark.parametrize("copies", [1, 3000])
def test_each_lone_value_is_one_peak_however_far_out(copies, kernel):
    values = [-1e20, -999, 0.1, 1e9, 9.97e36]
    assert peaks(np.repeat(values, copies), 0.3, kernel=kernel) == pytest.approx(values, rel=1e-9)


@every_kernel
def test_tiny_h_gives_a_peak_for_every_value(kernel):
    data = np.arange(5000) + np.random.default_rng(0).uniform(0, 0.5, 5000)
    assert peaks(data, 1e-4, kernel=kernel) == pytest.approx(data, abs=1e-9)


@pytest.mark.parametrize("shift", [0, 1e9])
@pytest.mark.parametrize("n", [1500, 2500, 30_011, 400_000])
def test_a_level_top_is_one_peak(n, shift):
    assert peaks(np.linspace(0, 100, n) + shift, 0.7) - shift == pytest.approx([50], abs=0.5)


def test_boxes_that_touch_make_one_level_top():
    assert peaks(np.arange(50) / 10, 0.05 / np.sqrt(3), kernel=box) == pytest.approx([2.45])


def test_two_bumps_merge_when_they_are_two_h_apart():
    assert peaks([-1, 1], 0.995).size == 2
    assert peaks([-1, 1], 1.001) == pytest.approx([0], abs=1e-6)


@every_kernel
def test_a_maximum_on_a_bound_counts(kernel):
    found = peaks([0, 0, 10], 1, kernel=kernel, bounds=(0, 10))
    assert found == pytest.approx([0, 10], abs=1 if kernel is box else 0)
    assert peaks([0.2], 1e6, kernel=kernel, bounds=(0, 1)).tolist() == [0.5]


def test_binned_data_has_the_peaks_of_the_plain_sum():
    data, x = np.random.default_rng(1).standard_t(5, 5000), np.linspace(-12, 12, 4801)
    expected = x[find_peaks(plain_sum(x, data, 0.08))[0]]
    found = peaks(data, 0.08, kernel=gaussian)
    assert found[np.abs(found) < 12] == pytest.approx(expected, abs=0.005)


@every_kernel
def test_order_and_units_keep_the_peaks(kernel):
    data = samples.delivery_times[::10]
    expected = peaks(data, 1.1, kernel=kernel)
    for unit in 1e-12, 1e6:
        assert peaks(data[::-1] * unit, 1.1 * unit, kernel=kernel) / unit == pytest.approx(expected)
