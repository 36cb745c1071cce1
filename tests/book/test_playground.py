"""The playground's scores, its game, and what its prose says."""

import gzip
import math

import numpy as np
import pytest
from scipy.stats import chisquare, gaussian_kde, norm

from kdeteach import gaussian, kde, scott
from kdeteach.kernels import KERNELS
from kdeteach.playground import Truth, experiment, game
from kdeteach.playground.bench import DRAWS
from kdeteach.playground.game import rounds
from kdeteach.playground.truth import STRIPS
from kdeteach.plotting.varying import states

NAME = "playground"
AT_ZERO, AT_BOTH = (True, False), (True, True)


def errors(names, truth, N, kernel=gaussian, mirrors=(False, False)):
    """Of the first figure's samples: a row for each h, and a column for each draw."""
    samples = np.array([truth.draw(N, [0, N, each]) for each in range(DRAWS)])
    return np.array([truth.misplaced(samples, h, kernel, mirrors) for h in names.h.values])


def own(density, low=0, high=10, N=50, seed=1):
    return experiment(density, low, high, N=N, seed=seed)


def test_the_figures_weigh_under_100_kb(chapter):
    figures = chapter(NAME).figures.values()
    assert sum(len(gzip.compress(figure.html(still=False).encode())) for figure in figures) < 100_000


def test_the_first_score_is_half_the_area_between_scipys_curve_and_the_truth(chapter, names):
    truth = names.truths["two hills"]
    data = np.repeat(truth.places, truth.draw(100, [0, 100, 0]))
    x = np.linspace(-10, 20, 6001)
    curve = gaussian_kde(data, 1 / data.std(ddof=1))(x)
    gap = abs(curve - 0.6 * norm.pdf(x, 3, 0.6) - 0.4 * norm.pdf(x, 6.5, 0.8))
    assert f"(red): {np.trapezoid(gap, x) / 2:.1%}" in repr(chapter(NAME).figures["misplaced-sand"])


@pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel.name)
@pytest.mark.parametrize("bounds", [(None, None), (0, None), (0, 10)])
@pytest.mark.parametrize("h", [0.1, 0.5, 2])
def test_the_score_is_that_of_the_books_kde(names, kernel, bounds, h):
    truth = names.truths["pile"]
    counts = truth.draw(100, 3)
    x = np.arange(-20, 30, 0.002) + 0.001
    heights = np.where((x > 0) & (x < 10), np.exp(-x.clip(0) / 1.6) / 1.6 / (1 - math.exp(-10 / 1.6)), 0)
    curve = kde(x, np.repeat(truth.places, counts), h, kernel=kernel, bounds=bounds)
    score = truth.misplaced(counts, h, kernel, (bounds[0] is not None, bounds[1] is not None))
    slack = 0.006 if kernel.name == "box" else 0.003  # a box's sides fall inside the strips
    assert score == pytest.approx(np.trapezoid(abs(curve - heights), x) / 2, abs=slack)


def test_samples_follow_the_density():
    truth = Truth(lambda x: 7 * x)
    counts = truth.draw(100_000, 0).reshape(10, -1).sum(axis=1)
    assert chisquare(counts, np.diff(np.arange(11) ** 2) * 1000).pvalue > 0.01


def test_more_data_saves_the_most_sand(names, text):
    hills = names.truths["two hills"]
    few, many = errors(names, hills, 100), errors(names, hills, 1000)
    assert many.min(axis=0).mean() < few.min(axis=0).mean() / 2 and "more than half" in text
    assert many.argmin(axis=0).mean() < few.argmin(axis=0).mean()
    for kernel in KERNELS:
        assert errors(names, hills, 100, kernel).min(axis=0) == pytest.approx(few.min(axis=0), abs=0.012)
    assert errors(names, hills, 100, mirrors=AT_ZERO).min(axis=0) == pytest.approx(few.min(axis=0), abs=1e-4)


def test_the_mirror_widens_the_piles_best_h_and_saves_sand(names):
    plain, folded = (errors(names, names.truths["pile"], 1000, mirrors=m) for m in [(False, False), AT_ZERO])
    assert (folded.argmin(axis=0) > plain.argmin(axis=0)).all()
    assert (folded.min(axis=0) < plain.min(axis=0)).all()


def test_the_ideas_for_a_truth_of_ones_own(names, text):
    level, climb = Truth(lambda x: 1), Truth(lambda x: x * np.exp(-x))
    assert errors(names, level, 200, mirrors=AT_BOTH).min() < errors(names, level, 200).min()
    plain, folded = (errors(names, climb, 2000, mirrors=m).min(axis=0) for m in [(False, False), AT_ZERO])
    assert abs(plain - folded).max() < 0.01
    assert f"{STRIPS} strips" in text and DRAWS == 8


@pytest.mark.parametrize(
    "density",
    [lambda x: 1, lambda x: x > 5, lambda x: 1e308, lambda x: math.exp(-x) if x > 2 else 0, np.sqrt],
)
@pytest.mark.parametrize("N", [1, 2, 1000, 1001, 1e6, 10**12])
def test_any_density_and_any_n_can_be_drawn(density, N):
    assert "area 1.000" in repr(own(density, N=N))


@pytest.mark.parametrize(("low", "high"), [(-3, 3), (0, 1e-3), (1900, 2025), (0, 1e9)])
def test_the_score_is_the_same_in_any_unit(low, high):
    def least(figure):
        return float(repr(figure).split("Least: ")[1].split("%")[0])

    moved = own(lambda x: (x - low) / (high - low), low, high)
    assert least(moved) == pytest.approx(least(own(lambda x: x)), abs=0.3)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (dict(density=np.sin), "cannot be negative"),
        (dict(density=lambda x: 0), "no sand"),
        (dict(density=lambda x: np.log(x - 5)), "must be finite"),
        (dict(density=lambda x: np.inf), "must be finite"),
        (dict(density=lambda x: None), "one real number"),
        (dict(density=lambda x: ...), "one real number"),
        (dict(density=lambda x: [x, x]), "one real number"),
        (dict(density=lambda x: (x - 5) ** 0.5), "one real number"),
        (dict(density=0.3), "no brackets"),
        (dict(low=10), "low below high"),
        (dict(high=np.inf), "finite numbers"),
        (dict(N=0), "N must be a whole number"),
        (dict(N=2.5), "N must be a whole number"),
        (dict(N="100"), "N must be a whole number"),
        (dict(seed=-1), "seed must be a whole number"),
    ],
)
def test_a_bad_density_or_setting_is_named(settings, message):
    with pytest.raises(ValueError, match=message):
        own(**{"density": lambda x: 1} | settings)


def test_each_round_of_the_game_starts_with_the_truth_hidden():
    scene = game(1)._scene
    h, go = scene.controls
    for state in states([h, go]):
        marks = [type(mark.item).__name__ for mark in scene.panels[0].item.marks if mark.shows(state)]
        words = " ".join(each.item.text.at(state) for each in scene.readouts if each.shows(state))
        if state[go] % 2 == 0:
            assert marks == ["Sum", "Dots"] and "misplace" not in words
        else:
            assert "Trace" in marks and "Best" in words and "Scott's" in words
            assert float(words.split()[2]) >= 1
    assert len(go.values) == 12 and go.start == 0


def test_scott_is_near_the_best_on_a_bell_and_far_behind_on_thin_hills():
    widths, behind = np.geomspace(0.08, 2, 29), {"bell": [], "thin hills": []}
    for seed in range(10):
        for truth, counts in rounds(seed):
            data = np.repeat(truth.places, counts)
            scores = [truth.misplaced(counts, h, gaussian) for h in widths]
            assert 0 < np.argmin(scores) < len(widths) - 1
            ratio = truth.misplaced(counts, scott(data), gaussian) / min(scores)
            if data.size in (60, 200):
                behind["bell" if data.size == 60 else "thin hills"].append(ratio)
    assert np.median(behind["bell"]) < 1.2 and min(behind["thin hills"]) > 3
