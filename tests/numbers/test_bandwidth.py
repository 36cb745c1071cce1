"""The five rules. The fixed figures are R 4.5.3's, with nb=1e6 and a tight tolerance."""

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.stats import gaussian_kde, norm

from kdeteach import samples
from kdeteach.bandwidth import RULES, cross_validated, rule_of_thumb, scott, sheather_jones, silverman
from kdeteach.kernels import gaussian
from kdeteach.numerics.pairs import Pairs

every_rule = pytest.mark.parametrize("rule", RULES.values(), ids=list(RULES))


@pytest.mark.parametrize(
    ("rule", "name", "expected", "tolerance"),
    [
        (scott, "delivery_times", 2.141365, 1e-6),
        (scott, "waiting_times", 1.292946, 1e-6),
        (scott, "spike", 3.863459, 1e-6),
        (silverman, "delivery_times", 2.268185, 1e-6),
        (rule_of_thumb, "delivery_times", 1.9272287, 1e-6),
        (rule_of_thumb, "waiting_times", 0.9396165, 1e-6),
        (rule_of_thumb, "spike", 3.4771131, 1e-6),
        (sheather_jones, "delivery_times", 1.0885244, 1e-4),
        (sheather_jones, "waiting_times", 0.3842800, 1e-4),
        (sheather_jones, "spike", 1.4654947, 1e-4),
        (cross_validated, "delivery_times", 0.7957344, 1e-4),
        (cross_validated, "spike", 0.4647709, 1e-4),
    ],
)
def test_rule_gives_the_reference_value(rule, name, expected, tolerance):
    assert rule(getattr(samples, name)) == pytest.approx(expected, rel=tolerance)


@pytest.mark.parametrize("rule", [scott, silverman])
def test_closed_forms_match_scipy(rule):
    theirs = gaussian_kde(samples.six, rule.__name__).factor * samples.six.std(ddof=1)
    assert rule(samples.six) == pytest.approx(theirs, rel=1e-14)


def plain_score(data, h):
    gaps = np.subtract.outer(data, data)
    others = norm.pdf(gaps, scale=h).sum() - data.size * norm.pdf(0, scale=h)
    return norm.pdf(gaps, scale=np.sqrt(2) * h).sum() - 2 * others


def plain_equation(data):
    """Sheather and Jones's equation, summed over every pair."""
    n, gaps = data.size, np.subtract.outer(data, data)
    spread = min(data.std(ddof=1), np.ptp(np.percentile(data, [25, 75])) / 1.349)

    def roughness(order, g):
        shape = np.polynomial.HermiteE.basis(order)(gaps / g) * norm.pdf(gaps / g)
        return abs(shape.sum()) / (n * (n - 1) * g ** (order + 1))

    ratio = roughness(4, 1.24 * spread * n ** (-1 / 7)) / roughness(6, 1.23 * spread * n ** (-1 / 9))
    alpha = 1.357 * ratio ** (1 / 7)
    return lambda h: (2 * np.sqrt(np.pi) * n * roughness(4, alpha * h ** (5 / 7))) ** -0.2 - h


SHAPES = {
    "two values": lambda rng: np.array([1.0, 2.0]),
    "six values": lambda rng: samples.six,
    "heavy tails": lambda rng: rng.standard_cauchy(200),
    "skewed": lambda rng: rng.lognormal(0, 2, 200),
    "an outlier": lambda rng: np.append(rng.normal(size=200), 1e9),
    "far groups": lambda rng: np.append(rng.normal(0, 1, 100), rng.normal(1000, 1, 100)),
    "finely rounded": lambda rng: rng.normal(0, 30, 200).round(),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_sheather_jones_is_the_largest_root(shape):
    data = SHAPES[shape](np.random.default_rng(0))
    h, equation = sheather_jones(data), plain_equation(data)
    assert h == pytest.approx(brentq(equation, 0.9 * h, 1.1 * h), rel=1e-5)
    assert all(equation(wider) < 0 for wider in h * np.geomspace(1.02, 100, 25))


@pytest.mark.parametrize("shape", SHAPES)
def test_cross_validation_is_a_true_minimum(shape):
    data = SHAPES[shape](np.random.default_rng(0))
    h = cross_validated(data)
    assert all(plain_score(data, h) < plain_score(data, h * k) for k in [0.5, 0.9999, 1.0001, 2])


def test_cross_validation_looks_past_the_end_of_the_usual_range():
    waits = samples.waiting_times
    h = cross_validated(waits)
    assert h < 0.14  # R stops at 0.148, the end of its range
    assert plain_score(waits, h) < min(plain_score(waits, h * k) for k in [0.5, 0.999, 1.001, 1.09])


def test_rounding_and_an_outlier_barely_move_sheather_jones():
    data = samples.delivery_times
    assert sheather_jones(data.round()) == pytest.approx(sheather_jones(data), rel=0.05)
    normal = np.random.default_rng(1).normal(size=1000)
    assert sheather_jones(np.append(normal, 1e9)) == pytest.approx(sheather_jones(normal), rel=0.05)


@pytest.mark.parametrize("rule", [sheather_jones, cross_validated])
@pytest.mark.parametrize("kind", ["ratings", "whole numbers", "a third zeros"])
def test_repeats_that_drive_h_to_zero_are_an_error(kind, rule):
    rng = np.random.default_rng(2)
    data = {
        "ratings": rng.integers(1, 6, 500),
        "whole numbers": rng.normal(0, 1, 100_000).round(),
        "a third zeros": rng.exponential(size=3000) * (rng.random(3000) < 2 / 3),
    }[kind]
    with pytest.raises(ValueError, match="values repeat.*give h yourself"):
        rule(data)


@every_rule
@pytest.mark.parametrize("data", [[3], [0, 0], [0.1] * 50, [0.3, 0.1 + 0.2]])
def test_data_without_spread_is_an_error(data, rule):
    with pytest.raises(ValueError, match="no rule can choose h. Give h"):
        rule(data)


def test_equal_quartiles_fall_back_to_the_standard_deviation():
    data = [0] * 9 + [4]
    assert rule_of_thumb(data) == pytest.approx(0.9 * np.std(data, ddof=1) * 10**-0.2)
    assert sheather_jones(data) > 0.1


@every_rule
def test_changing_units_scales_h_and_a_shift_keeps_it(rule):
    data = samples.delivery_times
    h = rule(data)
    assert rule(data[::-1] + 1e9) == pytest.approx(h, rel=1e-5)
    for unit in 1e-200, 1e-12, 1e6, 1e200:
        assert rule(data * unit) / unit == pytest.approx(h, rel=1e-5)


@pytest.mark.parametrize("width", [0.003, 0.4, 30])
def test_pair_sums_over_several_blocks_equal_the_plain_ones(width):
    rng = np.random.default_rng(3)
    values, counts = rng.standard_cauchy(2500), rng.integers(1, 20, 2500)
    pairs = Pairs(np.sort(values.repeat(counts)), gaussian)
    plain = counts @ norm.pdf(np.subtract.outer(values, values) / width) @ counts
    assert pairs.sum(width) == pytest.approx(plain, rel=1e-8)
    assert pairs.ties == counts @ (counts - 1)
