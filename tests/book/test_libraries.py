"""What chapter 13 says of other libraries, held against those libraries."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import seaborn as sns
from scipy.stats import beta, expon, gaussian_kde, norm, uniform
from sklearn.neighbors import KernelDensity
from statsmodels.nonparametric.bandwidths import bw_silverman
from statsmodels.nonparametric.kde import KDEUnivariate

from kdeteach import box, datasets, epanechnikov, kde, peaks, rule_of_thumb, samples, scott, triangular
from kdeteach.exercises.libraries import colleagues_h

NAME = "13-libraries"
DELIVERIES = samples.delivery_times
S = DELIVERIES.std(ddof=1)

# R 4.2.2 (Debian's r-base-core 4.2.2.20221110-2), on each sample written out to 17 digits:
# density(data, bw = "nrd")$bw, density(data, bw = "nrd0")$bw and density(data)$bw.
R_RULES = {
    "delivery_times": {"scott": 2.269847090, "silverman": 1.927228661, "nothing": 1.927228661},
    "waiting_times": {"scott": 1.1066593760, "silverman": 0.9396164513, "nothing": 0.9396164513},
}
# The same R: density(delivery_times, bw = 0.5, from = 10, to = 65, n = 1101)$y at four places.
R_HEIGHTS = {25: 0.03454484408, 30: 0.08012880321, 37.5: 0.01386520514, 45: 0.04587424496}
# The same R: density(0, bw = 1, kernel = "rectangular", n = 4096) is above 0.1 out to here.
R_BOX_END = 1.732600733


@pytest.fixture(autouse=True)
def close_plots():
    yield
    plt.close("all")


@pytest.fixture
def rules_for(chapter):
    """Gives the table behind the chapter's second figure, for any data."""
    return chapter(NAME).names.rules


def curve(library, data, setting):
    """The x and y that the library gives for this bandwidth setting; "nothing" leaves its default."""
    name = {"statsmodels": "bw", "scikit-learn": "bandwidth"}.get(library, "bw_method")
    options = {} if setting == "nothing" else {name: setting}
    x = np.linspace(data.min(), data.max(), 200)
    match library:
        case "seaborn":
            return sns.kdeplot(x=data, **options).lines[-1].get_data()
        case "pandas":
            return pd.Series(data).plot.kde(ind=x, **options).lines[-1].get_data()
        case "SciPy":
            return x, gaussian_kde(data, **options)(x)
        case "statsmodels":
            return x, KDEUnivariate(data.copy()).fit(fft=False, **options).evaluate(x)
        case "scikit-learn":
            return x, np.exp(KernelDensity(**options).fit(data[:, None]).score_samples(x[:, None]))


def draws(library, data, setting, h):
    x, y = curve(library, data, setting)
    return np.abs(y - kde(x, data, h)).max() < 1e-4 * y.max()


@pytest.mark.parametrize("library", ["seaborn", "SciPy", "pandas"])
def test_a_number_is_a_factor(library, text):
    assert draws(library, DELIVERIES, 0.5, h=0.5 * S)
    assert f"here is {0.5 * S:.2f} minutes" in text
    assert f"takes a factor of {0.5 / S:.3f}" in text


@pytest.mark.parametrize("library", ["statsmodels", "scikit-learn"])
def test_a_number_is_h(library):
    assert draws(library, DELIVERIES, 0.5, h=0.5)


# The waiting times are lopsided, so there A is less than s.
@pytest.mark.parametrize("sample", R_RULES)
@pytest.mark.parametrize("word", ["scott", "silverman", "nothing"])
@pytest.mark.parametrize("library", ["seaborn", "SciPy", "pandas", "statsmodels", "scikit-learn"])
def test_each_word_draws_the_figures_curve(library, word, sample, rules_for):
    data = getattr(samples, sample)
    (row,) = (row for name, row in rules_for(data).items() if library in name)
    assert draws(library, data, word, h=row[word])


@pytest.mark.parametrize("sample", R_RULES)
def test_the_row_for_r_is_what_r_gave(sample, rules_for):
    data = getattr(samples, sample)
    assert rules_for(data)["R"] == pytest.approx(R_RULES[sample], rel=1e-8)
    assert rule_of_thumb(data) == pytest.approx(R_RULES[sample]["nothing"], rel=1e-8)


def test_in_r_a_number_is_the_bumps_standard_deviation():
    assert kde(list(R_HEIGHTS), DELIVERIES, 0.5) == pytest.approx(list(R_HEIGHTS.values()), rel=1e-3)
    assert box.reach == pytest.approx(R_BOX_END, rel=1e-3)


def test_the_printed_table_is_the_figures_table(text, rules_for):
    data = samples.waiting_times
    middle_half = np.ptp(np.percentile(data, [25, 75]))
    assert middle_half / 1.35 < data.std(ddof=1)
    for library, row in rules_for(data).items():
        (line,) = (line for line in text.splitlines() if line.startswith(f"| {library} |"))
        spreads = {"s": data.std(ddof=1), "A": middle_half / (1.34 if library == "R" else 1.349)}
        for word, entry in zip(["scott", "silverman"], line.split("|")[2:4], strict=True):
            recipe, minutes = entry.split("<br>")
            spreads["N^{-1/5}"] = len(data) ** (-1 / 5)
            value = np.prod([spreads.get(part) or float(part) for part in recipe.strip(" $").split(r"\,")])
            assert value == pytest.approx(row[word], rel=3e-4)
            assert minutes.strip() == f"= {rules_for(DELIVERIES)[library][word]:.3g} min"


def test_scikit_learns_scott_is_ragged(text):
    h = KernelDensity(bandwidth="scott").fit(DELIVERIES[:, None]).bandwidth_
    assert f"scikit-learn, with {len(peaks(DELIVERIES, h))} peaks" in text


def cautious_spread(data):
    """A, as statsmodels works it out."""
    return bw_silverman(data) / (0.9 * len(data) ** (-1 / 5))


def test_a_slip_raises_a_but_far_less_than_s(text):
    slipped = np.append(DELIVERIES, 3000)
    assert cautious_spread(DELIVERIES) == pytest.approx(S)
    assert f"are both {S:.1f}" in text
    assert f"leaps to {slipped.std(ddof=1):.0f}, while $A$ stops at {cautious_spread(slipped):.1f}" in text


@pytest.mark.parametrize("shape", [norm(), expon(), uniform(), beta(0.3, 0.3)])
@pytest.mark.parametrize("size", [10, 100, 1000])
def test_past_its_cap_a_wilder_value_does_no_more_to_a(shape, size):
    for seed in range(10):
        data = shape.rvs(size, random_state=seed)
        assert cautious_spread(np.append(data, 1e3)) == pytest.approx(cautious_spread(np.append(data, 1e9)))


def test_scipy_follows_the_unit_and_scikit_learn_does_not(text):
    hours, same = DELIVERIES / 60, len(DELIVERIES) ** (-1 / 5)
    assert draws("SciPy", hours, "scott", h=scott(DELIVERIES) / 60)
    assert draws("scikit-learn", hours, "scott", h=same)
    assert f"{same:.3f} of whatever you measure in" in text
    rescaled = DELIVERIES / S
    assert draws("scikit-learn", rescaled, "scott", h=scott(rescaled))


def test_the_colleagues_curve_is_redrawn_in_kilograms_and_parts_the_sexes(text):
    penguins = datasets.penguins()
    gentoos = penguins[penguins["species"] == "Gentoo"]
    grams, praise = gentoos["body_mass_g"], colleagues_h.praise
    kilograms, h = grams / 1000, colleagues_h.right(grams, 0.25)
    assert "`bw_method=0.25`" in text and f"{h:.3f} kg" in praise
    assert draws("seaborn", grams, 0.25, h=1000 * h)
    assert draws("scikit-learn", kilograms, h, h=h)
    females, males = (kilograms[gentoos["sex"] == sex].mean() for sex in ("female", "male"))
    assert f"females average {females:.1f} kg, and the males {males:.1f}" in praise
    assert peaks(kilograms, h) == pytest.approx([females, males], abs=0.15)
    assert len(peaks(kilograms, 0.25)) == 1


def test_histplot_takes_the_factor_inside_kde_kws(text):
    factor = round(1.5 / S, 3)
    assert f'kde_kws={{"bw_method": {factor}}}' in text
    x, y = (
        sns.histplot(DELIVERIES, kde=True, stat="density", kde_kws={"bw_method": factor}).lines[0].get_data()
    )
    assert y == pytest.approx(kde(x, DELIVERIES, 1.5), abs=1e-3 * y.max())


@pytest.mark.parametrize(
    ("kernel", "in_sklearn", "in_statsmodels", "square", "called"),
    [
        (box, "tophat", "uni", 3, "box ends"),
        (epanechnikov, "epanechnikov", "epa", 5, "Epanechnikov"),
        (triangular, "linear", "tri", 6, "triangle"),
    ],
)
def test_a_bump_that_ends_is_measured_to_its_end(kernel, in_sklearn, in_statsmodels, square, called, text):
    assert f"{called} {square**0.5:.2f}" in text
    assert f"for this box, type {1.5 * box.reach:.1f}" in text
    width = 1.5 * square**0.5
    model = KDEUnivariate(DELIVERIES.copy()).fit(kernel=in_statsmodels, bw=width, fft=False, gridsize=100)
    x = model.support
    ours = kde(x, DELIVERIES, 1.5, kernel=kernel)
    scores = (
        KernelDensity(kernel=in_sklearn, bandwidth=width).fit(DELIVERIES[:, None]).score_samples(x[:, None])
    )
    assert model.density == pytest.approx(ours, abs=1e-4 * ours.max())
    assert np.exp(scores) == pytest.approx(ours, abs=1e-4 * ours.max())
