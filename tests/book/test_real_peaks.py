"""The numbers in chapter 10. Its own cells supply the samples and the error curve; SciPy checks them."""

import contextlib
import io
from pathlib import Path
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest
from scipy.stats import gaussian_kde, kstest, norm

import kdeteach
from kdeteach import cross_validated, gaussian, kde, peaks, samples, scott, sheather_jones

x = np.linspace(0, 75, 301)
truth = 0.6 * norm.pdf(x, 30, 4) + 0.4 * norm.pdf(x, 45, 4)


@pytest.fixture
def text(prose):
    return prose("10-real-peaks")


@pytest.fixture(scope="module")
def chapter():
    """What the chapter's cells define. Its figures are not built, which keeps this quick."""
    names = {}
    with pytest.MonkeyPatch.context() as patch, contextlib.redirect_stdout(io.StringIO()):
        patch.setattr(kdeteach, "Figure", lambda *items, **options: None)
        for cell in nbformat.read(Path(__file__).parents[2] / "book/10-real-peaks.ipynb", 4).cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
    return SimpleNamespace(**names)


def test_the_samples_come_from_the_dashed_truth(chapter):
    assert chapter.truth(x) == pytest.approx(truth)
    fit = kstest(
        np.ravel(chapter.twenty[1000]), lambda x: 0.6 * norm.cdf(x, 30, 4) + 0.4 * norm.cdf(x, 45, 4)
    )
    assert fit.pvalue > 0.01


@pytest.mark.parametrize("h", [0.75, 2, 6])
def test_wobble_and_blur_match_many_of_scipys_curves(chapter, h):
    drawn = [chapter.draw(100, seed) for seed in range(400)]
    curves = np.array([gaussian_kde(data, h / data.std(ddof=1))(x) for data in drawn])
    wobble, blur = np.trapezoid(curves.var(axis=0), x), np.trapezoid((curves.mean(axis=0) - truth) ** 2, x)
    assert chapter.wobble(h, 100) == pytest.approx(wobble, rel=0.1)
    assert chapter.blur(h) == pytest.approx(blur, rel=0.1, abs=3e-5)
    assert chapter.total(h, 100) == pytest.approx(np.trapezoid((curves - truth) ** 2, x).mean(), rel=0.05)


def test_ten_times_the_data_does_not_halve_the_best_h(chapter, text):
    best = chapter.best
    assert f"With 100 values the best $h$ is {best[100]:.1f}." in text
    assert f"the best is now {best[1000]:.1f}." in text
    assert best[100] / 2 < best[1000] < best[300] < best[100]


def test_the_error_is_a_u_with_a_flat_bottom(chapter):
    best = chapter.best[100]
    errors = chapter.total(best * np.array([0.4, 0.85, 1.15, 2.5]), 100) / chapter.total(best, 100)
    assert all(errors[[0, 3]] > 2) and all(errors[[1, 2]] > 1) and all(errors[[1, 2]] < 1.07)


@pytest.mark.parametrize("N", [30, 100, 300, 1000])
def test_the_rules_land_where_the_chapter_says(chapter, N):
    wide, close, scattered = (
        np.array([rule(data) for data in chapter.twenty[N]])
        for rule in (scott, sheather_jones, cross_validated)
    )
    assert wide.min() > chapter.best[N]
    assert np.median([close, scattered], axis=1) == pytest.approx(chapter.best[N], rel=0.2)
    assert np.log(wide).std() < np.log(close).std() < np.log(scattered).std()
    assert 0.5 < np.min([wide, close, scattered]) < np.max([wide, close, scattered]) < 8, (
        "a dot is off the axis"
    )


def test_the_kernel_matters_far_less_than_h(chapter, text):
    def error(h, kernel):
        return np.mean([chapter.error(data, h, kernel) for data in chapter.twenty[1000]])

    usual = error(1.2, gaussian)
    change = max(abs(error(1.2, kernel) / usual - 1) for kernel in chapter.kernels.values())
    assert f"by less than {np.ceil(100 * change):.0f}%" in text
    assert 1.7 < error(0.6, gaussian) / usual < 2 < error(2.4, gaussian) / usual


@pytest.mark.parametrize("seed", range(8))
def test_no_shuffle_fills_the_valley_but_a_wide_h_does(chapter, seed):
    halves = chapter.halves(samples.delivery_times, seed)
    assert np.array_equal(np.sort(np.ravel(halves)), np.sort(samples.delivery_times))
    one, other = (kde(x, half, 0.5) for half in halves)
    gap = abs(one - other)[(x > 25) & (x < 50)].mean()
    for y in (one, other):
        assert y[(x > 42) & (x < 48)].max() - y[(x > 35) & (x < 41)].min() > 3 * gap
    tops = [peaks(half, 6) for half in halves]
    assert [top.size for top in tops] == [1, 1]
    assert tops[0] == pytest.approx(tops[1], abs=1.5)


def test_every_sample_of_thirty_shows_three_peaks_or_more(chapter, text):
    assert "At $h = 1$, every one of our twenty samples of 30" in text
    assert min(peaks(data, 1).size for data in chapter.twenty[30]) >= 3
