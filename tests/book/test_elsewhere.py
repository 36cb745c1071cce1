"""What chapter 14 says, held against seaborn and SciPy."""

import numpy as np
import pytest
import seaborn as sns
from scipy.ndimage import maximum_filter
from scipy.stats import gaussian_kde, kstest, multivariate_normal, norm

from kdeteach import datasets, kde, peaks, scott
from kdeteach.exercises.elsewhere import wind_energy
from kdeteach.samples import six

NAME = "14-elsewhere"
SPECIES = ["Adelie", "Chinstrap", "Gentoo"]


def violin(data, ax, **options):
    """The places along seaborn's violin, and its widths there to the left and to the right."""
    across, along = (
        sns.violinplot(y=data, inner=None, ax=ax, **options).collections[-1].get_paths()[0].vertices.T
    )
    places = np.unique(along)
    return places, *np.array([(-across[along == y].min(), across[along == y].max()) for y in places]).T


def flippers(names, species):
    return names.flipper[names.penguins["species"] == species]


@pytest.mark.parametrize("species", SPECIES)
def test_a_violin_is_scotts_curve_mirrored_out_to_2h(names, species, ax):
    data = flippers(names, species)
    h, (places, left, right) = scott(data), violin(data, ax)
    heights = kde(places, data, h)
    assert left == pytest.approx(right)
    assert right / right.max() == pytest.approx(heights / heights.max(), abs=1e-4)
    assert places[[0, -1]] == pytest.approx([data.min() - 2 * h, data.max() + 2 * h])


@pytest.mark.parametrize("species", SPECIES)
def test_a_narrow_violin_grows_peaks(names, species, ax, text):
    assert "`bw_adjust=0.3`" in text
    _, _, width = violin(flippers(names, species), ax, bw_adjust=0.3)
    assert np.sum((width[1:-1] > width[:-2]) & (width[1:-1] > width[2:])) > 3


def test_cut_0_trims_a_violin_and_keeps_its_shape(ax):
    places, _, width = violin(six, ax, cut=0)
    heights = kde(places, six, scott(six))
    assert places[[0, -1]] == pytest.approx([six.min(), six.max()])
    assert width / width.max() == pytest.approx(heights / heights.max())


def test_a_weight_of_two_is_the_dot_twice_at_the_same_h(names):
    twice = norm.pdf(7.5, np.repeat(six, names.w), 0.6).mean()
    assert [names.by_hand, names.by_kde, names.curve.height(7.5).at({})] == pytest.approx([twice] * 3)
    assert names.its_share.at({}) == pytest.approx(2 / 7)


def test_seaborn_does_not_count_weights_when_it_picks_h(ax):
    x, y = sns.kdeplot(x=six, weights=np.full(6, 100), ax=ax).lines[0].get_data()
    assert y == pytest.approx(kde(x, six, scott(six)))
    assert scott(np.repeat(six, 100)) < scott(six) / 2


def test_a_dot_plus_noise_follows_the_curve(names):
    def below(h):
        return lambda x: norm.cdf(x[:, None], six, h).mean(axis=1)

    _, new = names.grains(10_000, 0)
    assert kstest(new, below(0.6)).pvalue > 0.01
    assert kstest(new, below(0.4)).pvalue < 0.01


def test_the_landscape_is_a_sum_of_round_bumps_with_volume_1(names):
    land, east, north = names.landscape(2.2), names.east, names.north
    dots = np.column_stack([names.flipper, names.bill])
    for row, column in [(65, 120), (112, 147), (100, 220)]:
        height = multivariate_normal([east[column], north[row]], 2.2**2).pdf(dots).mean()
        assert land[row, column] == pytest.approx(height)
    assert np.trapezoid(np.trapezoid(land, east), north) == pytest.approx(1, abs=1e-4)


def test_each_species_has_a_hill_and_the_chinstraps_lose_theirs_first(names):
    def owners(h):
        """The species of the penguin nearest to each hilltop."""
        tops = zip(*names.hilltops(names.landscape(h)), strict=True)
        nearest = [np.hypot(names.flipper - x, names.bill - y).argmin() for x, y in tops]
        return sorted(names.penguins["species"][nearest])

    stops, start = names.h.values, names.h.start
    assert len(peaks(names.flipper, scott(names.flipper))) == 2
    assert min(SPECIES, key=lambda species: len(flippers(names, species))) == "Chinstrap"
    assert owners(stops[start]) == SPECIES
    assert owners(stops[start + 2]) == owners(stops[-1]) == ["Adelie", "Gentoo"]
    assert len(owners(stops[0])) > 10


def test_a_finer_grid_counts_the_same_hilltops(names):
    east, north = np.arange(170, 236, 0.05), np.arange(30, 60, 0.05)
    for h in names.h.values:
        land = norm.pdf(north[:, None], names.bill, h) @ norm.pdf(east[:, None], names.flipper, h).T
        tops = (land == maximum_filter(land, 3)) & (land > 0.1 * land.max())
        assert len(names.hilltops(names.landscape(h))[0]) == tops.sum(), h


def test_seaborns_bumps_are_tilted_like_the_cloud(names, ax):
    dots = np.array([names.flipper, names.bill])
    tilted = gaussian_kde(dots)
    assert tilted.covariance == pytest.approx(tilted.factor**2 * np.cov(dots))
    contours = sns.kdeplot(x=dots[0], y=dots[1], levels=[0.5], gridsize=100, ax=ax).collections[0]
    assert tilted(contours.allsegs[0][0].T) == pytest.approx(contours.levels[0], rel=0.01)


def test_each_contour_runs_at_the_height_on_its_label(names, text):
    assert "10%, 40% and 70% of the highest point" in text
    dots, top = np.column_stack([names.flipper, names.bill]), names.landscape(2.2).max()
    for level in (0.1, 0.4, 0.7):
        line = names.contour(names.landscape(2.2), level).T
        places = line[~np.isnan(line[:, 0])][::10]
        heights = [multivariate_normal(place, 2.2**2).pdf(dots).mean() for place in places]
        assert np.divide(heights, top) == pytest.approx(level, abs=0.005)


@pytest.mark.parametrize("level", [0.1, 0.4, 0.7])
def test_the_walk_finds_matplotlibs_contours_at_every_h(names, ax, level):
    for h in names.h.values:
        land = names.landscape(h)
        (loops,) = ax.contour(names.east[::2], names.north[::2], land[::2, ::2] / land.max(), [level]).allsegs
        x, y = names.contour(land, level)
        length = sum(np.hypot(*np.diff(loop, axis=0).T).sum() for loop in loops)
        assert np.isnan(x).sum() == len(loops), h
        assert np.nansum(np.hypot(np.diff(x), np.diff(y))) == pytest.approx(length, rel=1e-3), h


def test_a_few_windy_days_bring_half_of_the_energy():
    wind, praise = datasets.seattle_weather()["wind"], wind_energy.praise
    assert f"is {peaks(wind, 0.4).item():.1f} m/s" in praise
    assert f"{np.mean(wind > 5):.0%} of the days blow harder than 5 m/s, and they bring half" in praise
    assert np.average(wind > 5, weights=wind**3) == pytest.approx(0.5, abs=0.005)
    curve = gaussian_kde(wind, weights=wind**3)
    assert wind_energy.right(4, wind, curve.covariance.item() ** 0.5) == pytest.approx(curve(4).item())


def test_on_a_map_scotts_power_is_a_sixth(names, text):
    assert "$N^{-1/5}$ becomes $N^{-1/6}$" in text
    assert gaussian_kde([names.flipper, names.bill]).factor == pytest.approx(len(names.bill) ** (-1 / 6))


@pytest.mark.parametrize(("h", "hills"), [(0.70, 3), (0.72, 4)])
def test_on_a_map_widening_can_make_a_peak(h, hills, text):
    assert f"{h:.2f}" in text
    angles, grid = np.radians([0, 120, 240]), np.linspace(-1.5, 1.5, 601)
    land = norm.pdf(grid[:, None], np.sin(angles), h) @ norm.pdf(grid[:, None], np.cos(angles), h).T
    tops = land == maximum_filter(land, 3)
    assert tops.sum() == hills
    assert tops[300, 300] == (hills == 4)
