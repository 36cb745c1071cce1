"""A curve over its truth, with every control that the playground offers."""

from collections.abc import Callable, Mapping

import numpy as np

from ..kernels import KERNELS, Kernel, gaussian
from ..numerics.checks import Floats
from ..plotting import Button, Choice, Figure, Follow, Points, Readout, Region, Slider, Sum, Trace
from ..plotting.varying import Varies
from .truth import NO_MIRRORS, Counts, Density, Mirrors, Truth, values_of, whole_number

DRAWS = 8
LARGEST_N = 10**12
LARGEST_LIST = 1000
LARGEST_RUG = 300


def _with_mirror_images(truth: Truth, counts: Counts, mirrors: Mirrors) -> tuple[Floats, Counts | None]:
    """The values to pour sand on. A large sample is given as one value for each strip, with weights."""
    places, held = truth.places[counts > 0], counts[counts > 0]
    images = [2 * end - places for end, on in zip((truth.low, truth.high), mirrors, strict=True) if on]
    places, held = np.concatenate([places, *images]), np.tile(held, 1 + len(images))
    return (places, held) if counts.sum() > LARGEST_LIST else (np.repeat(places, held.astype(np.intp)), None)


def curve_of(
    truth: Varies[Truth],
    counts: Varies[Counts],
    h: Varies[float],
    kernel: Varies[Kernel] = gaussian,
    mirrors: Varies[Mirrors] = NO_MIRRORS,
) -> Callable[..., Sum]:
    """Makes the sample's curve, in any style."""
    places, weights = Follow(_with_mirror_images, truth, counts, mirrors)
    low = Follow(lambda truth, mirrors: truth.low if mirrors[0] else -np.inf, truth, mirrors)
    high = Follow(lambda truth, mirrors: truth.high if mirrors[1] else np.inf, truth, mirrors)
    scale = 1 + Follow(sum, mirrors)
    return lambda **style: Sum(
        places, h, kernel=kernel, weights=weights, scale=scale, low=low, high=high, **style
    )


def against(truth: Varies[Truth], curve: Callable[..., Sum]) -> list[object]:
    """The truth in red, with the curve painted out of it. What stays red is the sand that the curve lacks."""
    x, y = Follow(Truth.outline, truth)
    return [
        Trace(x, y, role="trouble", width=0, fill=0.35),
        curve(role="paper", width=0, fill=1),
        Trace(x, y, dash=True),
    ]


def _rug(truth: Truth, counts: Counts) -> Floats:
    return values_of(truth, counts) if counts.sum() <= LARGEST_RUG else np.empty(0)


def bench(
    truth: Varies[Truth],
    N: Varies[int],
    h: Slider,
    limits: Mapping[str, Mirrors],
    seed: int = 0,
) -> tuple[list[object], list[object]]:
    """The marks of a curve over its truth, and then the controls and read-outs that go with them."""
    draw = Button("Draw again", DRAWS)
    kernel = Choice("kernel", {kernel.name: kernel for kernel in KERNELS})
    mirrors = Choice("limit", limits)

    def all_draws(truth: Truth, N: int) -> Counts:
        return np.array([truth.draw(N, [seed, N, each]) for each in range(DRAWS)])

    def all_errors(truth: Truth, samples: Counts, kernel: Kernel, mirrors: Mirrors) -> Floats:
        """One row for each draw, and one column for each h."""
        return np.transpose([truth.misplaced(samples, width, kernel, mirrors) for width in h.values])

    def least(errors: Floats) -> str:
        at_an_end = errors.argmin() in (0, errors.size - 1)
        return f"Least: {errors.min():.1%}, at h = {h.texts[errors.argmin()]}" + " (the slider's end)" * bool(
            at_an_end
        )

    samples = Follow(all_draws, truth, N)
    errors = Follow(all_errors, truth, samples, kernel, mirrors)[draw]
    curve = curve_of(truth, samples[draw], h, kernel, mirrors)
    rug = Follow(_rug, truth, samples[draw])
    marks = [against(truth, curve), curve(width=2.5, fill=0), Points(rug, glyph="tick", size=4, opacity=0.6)]
    return marks, [
        [h, draw],
        [each for each in (truth, N) if isinstance(each, Choice)],
        [kernel, mirrors],
        Readout("Misplaced sand (red): {:.1%}", errors[Follow(h.values.index, h)]),
        Readout("{}", least, errors),
    ]


def experiment(density: Density, low: float, high: float, *, N: int, seed: int, name: str = "") -> Figure:
    """Samples of N from `density`, which takes one x at a time and need not have an area of 1."""
    N, seed = whole_number("N", N, 1, LARGEST_N), whole_number("seed", seed, 0, np.inf)
    truth, span = Truth(density, low, high), high - low
    h = Slider("bandwidth h", _short(span / 125), _short(span / 5), _short(span / 25), log=True, stops=15)
    limits = {"ignore": NO_MIRRORS, f"reflect at {low:g}": (True, False), "at both ends": (True, True)}
    marks, controls = bench(truth, N, h, limits, seed)
    return Figure(
        Region(below=low),
        Region(above=high),
        marks,
        controls,
        name=name,
        alt="Your density, dashed, and the curve of a sample from it. The sand that the curve lacks is red.",
        xlabel="x",
        ylabel="density",
        xlim=(low - span / 10, high + span / 10),
        ylim=(0, 1.3 * truth.sand.max() / truth.strip),
        height=210,
    )


def _short(value: float) -> float:
    return float(f"{value:.2g}")
