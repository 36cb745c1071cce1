"""What chapter 13 says of other libraries, held against those libraries."""

import json
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import seaborn as sns
from scipy.stats import gaussian_kde
from sklearn.neighbors import KernelDensity
from statsmodels.nonparametric.kde import KDEUnivariate

from kdeteach import box, epanechnikov, kde, peaks, rule_of_thumb, samples, scott, triangular

NOTEBOOK = Path(__file__).parents[2] / "book" / "13-libraries.ipynb"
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


@pytest.fixture
def text(prose):
    return prose(NOTEBOOK.stem)


@pytest.fixture(autouse=True)
def close_plots():
    yield
    plt.close("all")


def rules_for(data):
    """The table behind the chapter's second figure, worked out by its own cells for this data."""
    names = {}
    for cell in json.loads(NOTEBOOK.read_text("utf-8"))["cells"]:
        source = "".join(cell["source"])
        if "rules = {" in source:
            names.update(np=np, data=data, N=len(data), s=data.std(ddof=1))
            exec(source.partition("library = ")[0], names)
    return names["rules"]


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
def test_each_word_draws_the_figures_curve(library, word, sample):
    data = getattr(samples, sample)
    (row,) = (row for name, row in rules_for(data).items() if library in name)
    assert draws(library, data, word, h=row[word])


@pytest.mark.parametrize("sample", R_RULES)
def test_the_row_for_r_is_what_r_gave(sample):
    data = getattr(samples, sample)
    assert rules_for(data)["R"] == pytest.approx(R_RULES[sample], rel=1e-8)
    assert rule_of_thumb(data) == pytest.approx(R_RULES[sample]["nothing"], rel=1e-8)


def test_in_r_a_number_is_the_bumps_standard_deviation():
    assert kde(list(R_HEIGHTS), DELIVERIES, 0.5) == pytest.approx(list(R_HEIGHTS.values()), rel=1e-3)
    assert box.reach == pytest.approx(R_BOX_END, rel=1e-3)


def test_the_printed_table_is_the_figures_table(text):
    data = samples.waiting_times
    middle_half = np.ptp(np.percentile(data, [25, 75]))
    assert middle_half / 1.35 < data.std(ddof=1)
    for library, row in rules_for(data).items():
        (line,) = (line for line in text.splitlines() if line.startswith(f"| {library} |"))
        spreads = {"s": data.std(ddof=1), "A": middle_half / (1.34 if library == "R" else 1.349)}
        for word, entry in zip(["scott", "silverman"], line.split("|")[2:4], strict=True):
            value = np.prod([spreads.get(part) or float(part) for part in entry.strip(" $").split(r"\,")])
            assert value * len(data) ** (-1 / 5) == pytest.approx(row[word], rel=3e-4)


def test_scotts_rule_in_three_libraries(text):
    in_statsmodels = KDEUnivariate(DELIVERIES.copy()).fit(bw="scott").bw
    in_sklearn = KernelDensity(bandwidth="scott").fit(DELIVERIES[:, None]).bandwidth_
    in_scipy = gaussian_kde(DELIVERIES, "scott").factor * S
    assert f"{in_scipy:.2f} minutes in SciPy and {in_statsmodels:.2f} in statsmodels" in text
    assert f"it gives {in_sklearn:.3f}, and {len(peaks(DELIVERIES, in_sklearn))} peaks" in text


def test_scipy_follows_the_unit_and_scikit_learn_does_not(text):
    hours, same = DELIVERIES / 60, len(DELIVERIES) ** (-1 / 5)
    assert draws("SciPy", hours, "scott", h=scott(DELIVERIES) / 60)
    assert draws("scikit-learn", hours, "scott", h=same)
    assert f"{same:.3f} of whatever you measure in" in text
    rescaled = DELIVERIES / S
    assert draws("scikit-learn", rescaled, "scott", h=scott(rescaled))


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
        (box, "tophat", "uni", 3, "box"),
        (epanechnikov, "epanechnikov", "epa", 5, "Epanechnikov"),
        (triangular, "linear", "tri", 6, "triangle"),
    ],
)
def test_a_bump_that_ends_is_measured_to_its_end(kernel, in_sklearn, in_statsmodels, square, called, text):
    assert rf"$\sqrt{{{square}}}$ for the {called}" in text
    width = 1.5 * square**0.5
    model = KDEUnivariate(DELIVERIES.copy()).fit(kernel=in_statsmodels, bw=width, fft=False, gridsize=100)
    x = model.support
    ours = kde(x, DELIVERIES, 1.5, kernel=kernel)
    scores = (
        KernelDensity(kernel=in_sklearn, bandwidth=width).fit(DELIVERIES[:, None]).score_samples(x[:, None])
    )
    assert model.density == pytest.approx(ours, abs=1e-4 * ours.max())
    assert np.exp(scores) == pytest.approx(ours, abs=1e-4 * ours.max())
