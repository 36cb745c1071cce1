"""What chapter 15 says of the report, and of what to do about it."""

import numpy as np
import pytest
from scipy.stats import expon, gamma, gaussian_kde, halfnorm, lognorm

from kdeteach import check, samples

NAME = "15-your-data"


def test_few_values_is_given_to_short_columns_and_to_star_ratings(text):
    assert "400 ratings of one to five stars" in text
    stars = np.random.default_rng(0).integers(1, 6, 400)
    for data in (samples.six, stars):
        assert [finding.kind for finding in check(data).findings] == ["few-values"]


@pytest.mark.parametrize("h", [0.3, 0.5, 1, 2, 4])
def test_the_false_peak_beside_the_limit_lasts(h, text):
    assert "A peak that lasts can still be false" in text
    waits, x = samples.waiting_times, np.linspace(0, 10, 201)
    assert 0.5 < x[gaussian_kde(waits, h / waits.std(ddof=1))(x).argmax()] < 3.5  # the truth's top is at 0


@pytest.mark.parametrize(
    ("shape", "piles_up"),
    [(expon(), True), (halfnorm(), True), (gamma(2), False), (gamma(3), False), (lognorm(0.7), False)],
)
@pytest.mark.parametrize("size", [100, 500])
def test_reflection_helps_a_pile_and_usually_harms_data_that_falls_away(shape, piles_up, size, text):
    assert "reflect only if the bars pile against the limit" in text
    x, helped = np.linspace(0, 6, 121), []
    for seed in range(20):
        curve = gaussian_kde(shape.rvs(size, random_state=seed))
        gap = curve(x) - shape.pdf(x)
        helped.append(np.trapezoid((gap + curve(-x)) ** 2) < np.trapezoid(gap**2))
    assert helped.count(piles_up) >= 16
