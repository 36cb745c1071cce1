"""Data is taken as people hold it, and bad input gets an error with the cause and the remedy."""

import numpy as np
import pandas as pd
import pytest

from kdeteach.bandwidth import RULES
from kdeteach.estimate import area, kde, peaks
from kdeteach.inputs import logs
from kdeteach.numerics.checks import as_data

CURVES = [lambda *args, **options: kde(0, *args, **options), area, peaks]


@pytest.mark.parametrize(
    "data",
    [
        [1, 2, 3],
        (1, 2, 3),
        range(1, 4),
        np.array([1, 2, 3], np.uint8),
        np.array([1, 2, 3], np.float32),
        np.array([[1], [2], [3]]),
        pd.Series([1, 2, 3], index=[7, 8, 9]),
        pd.Series([1, 2, 3], dtype="Int64"),
        pd.Series([1, 2, 3], dtype=object),
        pd.DataFrame({"a": [1, 2, 3]}, dtype="Float64"),
    ],
)
def test_usual_containers_are_accepted(data):
    assert as_data(data).tolist() == [1, 2, 3] and as_data(data).dtype == float


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "empty. Give at least one"),
        ([1, np.nan, np.inf, 4], "missing.*2 of 4. Drop"),
        ([1, -np.inf], "infinite values: 1 of 2"),
        ([1, np.finfo(float).max], "beyond 1e300.*Drop it"),
        ([1, None, pd.NA], "missing.*2 of 3"),
        (pd.Series([1, pd.NA, 3], dtype="Int64"), "missing.*1 of 3"),
        (np.ma.masked_equal([1, -999, 3], -999), "missing.*1 of 3"),
        ([1, "two"], "'two' in the data is not a number. Remove"),
        ([1j, 2], "is not a number"),
        ("words", "Expected numbers.*Give a list"),
        (np.ones((4, 2)), r"shape \(4, 2\). Give one column"),
        ([[1, 2], [3]], "differ in length. Give one flat list"),
        (pd.Series(pd.date_range("2020", periods=3)), "dates.*Turn them into numbers"),
    ],
)
def test_bad_data_is_an_error_everywhere(data, message):
    for curve in CURVES:
        with pytest.raises(ValueError, match=message):
            curve(data, 1)
    for function in [*RULES.values(), logs]:
        with pytest.raises(ValueError, match=message):
            function(data)


@pytest.mark.parametrize("curve", CURVES)
@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(({"h": h}, "h must be positive.*Give") for h in [0, -1, np.nan, np.inf]),
        ({"h": "scott"}, r"one number.*scott\(data\)"),
        ({"bounds": (0, None)}, "outside the bounds.*1 of 3.*Widen"),
        ({"bounds": (None, 0)}, "outside the bounds.*2 of 3.*Widen"),
        ({"bounds": (5, -5)}, "lower one first"),
        ({"bounds": (np.nan, 5)}, "None for no limit"),
        ({"bounds": 0}, "must be a pair"),
        ({"kernel": "box"}, "not a kernel. Import"),
    ],
)
def test_bad_settings_are_an_error(options, message, curve):
    with pytest.raises(ValueError, match=message):
        curve([-1, 1, 2], **{"h": 1, **options})


def test_missing_x_and_a_backward_interval_are_errors():
    with pytest.raises(ValueError, match="x has missing.*1 of 2"):
        kde([0, np.nan], [1], 1)
    with pytest.raises(ValueError, match="low first"):
        area([1], 1, low=2, high=0)


def test_log_counts_the_values_that_are_not_positive():
    assert logs([1, np.e]) == pytest.approx([0, 1])
    with pytest.raises(ValueError, match="2 of 3 are zero or negative. Reflect"):
        logs([0, -1, 5])


def test_the_callers_arrays_are_left_alone():
    data, x = np.random.default_rng(0).standard_cauchy((2, 5000))
    data.flags.writeable = x.flags.writeable = False
    assert kde(x, data, 0.1).size == 5000 and peaks(data, 0.1).size and area(data, 0.1) == 1
    assert all(rule(data) > 0 for rule in RULES.values())


NANOSECONDS = [1_700_000_000_000_000_000 + n for n in range(3)]


@pytest.mark.parametrize(
    "data",
    [NANOSECONDS, np.array(NANOSECONDS), [0.5, *NANOSECONDS], pd.Series([*NANOSECONDS, None], dtype="Int64")],
)
def test_whole_numbers_that_a_float_would_round_are_refused(data):
    with pytest.raises(ValueError, match="Subtract the smallest"):
        as_data(data)


def test_large_numbers_that_a_float_holds_are_kept():
    assert as_data([10**18, 2**60, 1e30]).tolist() == [1e18, 2.0**60, 1e30]


@pytest.mark.parametrize("rule", ["Sheather-Jones", "cross-validation"])
@pytest.mark.parametrize("far", [[], [1.0]])
def test_values_too_close_to_compute_with_are_refused(rule, far):
    with pytest.raises(ValueError, match="Change the units"):
        RULES[rule]([1e-320, 2e-320, 3e-320, 4e-320, 5e-320, *far])
