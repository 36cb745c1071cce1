"""What chapter 14 says, held against seaborn and SciPy."""

import json
import re
from pathlib import Path
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pytest
import seaborn as sns
from scipy.ndimage import maximum_filter
from scipy.stats import gaussian_kde, kstest, multivariate_normal, norm

from kdeteach import kde, peaks, scott
from kdeteach.samples import six

NOTEBOOK = Path(__file__).parents[2] / "book" / "14-elsewhere.ipynb"
SPECIES = ["Adelie", "Chinstrap", "Gentoo"]


@pytest.fixture(scope="module")
def chapter():
    """The names that the chapter's cells define."""
    names = {}
    with plt.rc_context():
        for cell in json.loads(NOTEBOOK.read_text("utf-8"))["cells"]:
            if cell["cell_type"] == "code":
                source = re.sub(r"(?m)^%.*|^plt\.show\(\)", "", "".join(cell["source"]))
                exec(source, names)
    plt.close("all")
    return SimpleNamespace(**names)


@pytest.fixture
def ax():
    yield plt.figure().gca()
    plt.close()


def violin(data, ax, **options):
    """The places along seaborn's violin, and its widths there to the left and to the right."""
    across, along = (
        sns.violinplot(y=data, inner=None, ax=ax, **options).collections[-1].get_paths()[0].vertices.T
    )
    places = np.unique(along)
    return places, *np.array([(-across[along == y].min(), across[along == y].max()) for y in places]).T


def flippers(chapter, species):
    return chapter.flipper[chapter.penguins.species == species]


@pytest.mark.parametrize("species", SPECIES)
def test_a_violin_is_scotts_curve_mirrored_out_to_2h(chapter, species, ax):
    data = flippers(chapter, species)
    h, (places, left, right) = scott(data), violin(data, ax)
    heights = kde(places, data, h)
    assert left == pytest.approx(right)
    assert right / right.max() == pytest.approx(heights / heights.max(), abs=1e-4)
    assert places[[0, -1]] == pytest.approx([data.min() - 2 * h, data.max() + 2 * h])


@pytest.mark.parametrize("species", SPECIES)
def test_a_narrow_violin_grows_peaks(chapter, species, ax, prose):
    assert "`bw_adjust=0.3`" in prose(NOTEBOOK.stem)
    _, _, width = violin(flippers(chapter, species), ax, bw_adjust=0.3)
    assert np.sum((width[1:-1] > width[:-2]) & (width[1:-1] > width[2:])) > 3


def test_cut_0_trims_a_violin_and_keeps_its_shape(ax):
    places, _, width = violin(six, ax, cut=0)
    heights = kde(places, six, scott(six))
    assert places[[0, -1]] == pytest.approx([six.min(), six.max()])
    assert width / width.max() == pytest.approx(heights / heights.max())


def test_a_weight_of_two_is_the_dot_twice_at_the_same_h(chapter):
    assert chapter.plain == pytest.approx(kde(7.5, six, 0.6))
    assert chapter.weighted == pytest.approx(kde(7.5, np.repeat(six, chapter.w), 0.6))
    assert chapter.shares.at({}) == pytest.approx(np.divide(chapter.w, sum(chapter.w)))


def test_seaborn_does_not_count_weights_when_it_picks_h(ax):
    x, y = sns.kdeplot(x=six, weights=np.full(6, 100), ax=ax).lines[0].get_data()
    assert y == pytest.approx(kde(x, six, scott(six)))
    assert scott(np.repeat(six, 100)) < scott(six) / 2


def test_a_dot_plus_noise_follows_the_curve(chapter):
    def below(h):
        return lambda x: norm.cdf(x[:, None], six, h).mean(axis=1)

    _, new = chapter.grains(10_000, 0)
    assert kstest(new, below(0.6)).pvalue > 0.01
    assert kstest(new, below(0.4)).pvalue < 0.01


def test_the_landscape_is_a_sum_of_round_bumps_with_volume_1(chapter):
    land, east, north = chapter.landscape(2.2), chapter.east, chapter.north
    dots = np.column_stack([chapter.flipper, chapter.bill])
    for row, column in [(130, 240), (225, 295), (200, 440)]:
        height = multivariate_normal([east[column], north[row]], 2.2**2).pdf(dots).mean()
        assert land[row, column] == pytest.approx(height)
    assert np.trapezoid(np.trapezoid(land, east), north) == pytest.approx(1, abs=1e-4)


def test_each_species_has_a_hill_and_the_chinstraps_lose_theirs_first(chapter):
    def owners(h):
        """The species of the penguin nearest to each hilltop."""
        tops = zip(*chapter.hilltops(h), strict=True)
        nearest = [np.hypot(chapter.flipper - x, chapter.bill - y).argmin() for x, y in tops]
        return sorted(chapter.penguins.species.iloc[nearest])

    stops, start = chapter.h.values, chapter.h.start
    assert len(peaks(chapter.flipper, scott(chapter.flipper))) == 2
    assert chapter.penguins.species.value_counts().idxmin() == "Chinstrap"
    assert owners(stops[start]) == SPECIES
    assert owners(stops[start + 2]) == owners(stops[-1]) == ["Adelie", "Gentoo"]
    assert len(owners(stops[0])) > 10


def test_a_finer_grid_counts_the_same_hilltops(chapter):
    east, north = np.arange(170, 236, 0.05), np.arange(30, 60, 0.05)
    for h in chapter.h.values:
        land = norm.pdf(north[:, None], chapter.bill, h) @ norm.pdf(east[:, None], chapter.flipper, h).T
        tops = (land == maximum_filter(land, 3)) & (land > 0.1 * land.max())
        assert len(chapter.hilltops(h)[0]) == tops.sum(), h


def test_seaborns_bumps_are_tilted_like_the_cloud(chapter, ax):
    dots = np.array([chapter.flipper, chapter.bill])
    tilted = gaussian_kde(dots)
    assert tilted.covariance == pytest.approx(tilted.factor**2 * np.cov(dots))
    contours = sns.kdeplot(x=dots[0], y=dots[1], levels=[0.5], gridsize=100, ax=ax).collections[0]
    assert tilted(contours.allsegs[0][0].T) == pytest.approx(contours.levels[0], rel=0.01)
