"""The playground's bench: a known truth, samples from it, and the sand that their curves misplace."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from ..bandwidth import scott
from ..kernels import KERNELS, Kernel, gaussian
from ..numerics.checks import Floats
from ..plotting import (
    Button,
    Choice,
    Dots,
    Figure,
    Follow,
    Panel,
    Points,
    Readout,
    Region,
    Slider,
    Sum,
    Trace,
    When,
)
from ..plotting.varying import Varies

Counts = NDArray[np.int64]
Density = Callable[[float], object]
#: Whether a mirror stands at the low end, and whether one stands at the high end.
Mirrors = tuple[bool, bool]
NO_MIRRORS = (False, False)
STRIPS = 250
DRAWS = 8
LARGEST_N = 10**12
LARGEST_LIST = 1000
LARGEST_RUG = 300


class Truth:
    """A density from `low` to `high`, cut into thin strips. A sample is a count of values in each strip."""

    def __init__(self, density: Density, low: float = 0, high: float = 10) -> None:
        if not (_is_number(low) and _is_number(high) and -np.inf < low < high < np.inf):
            raise ValueError(f"Give two finite numbers, with low below high, and not {low!r} and {high!r}.")
        self.low, self.high, self.strip = low, high, (high - low) / STRIPS
        self.places: Floats = low + self.strip * (np.arange(STRIPS) + 0.5)
        if not callable(density):
            raise ValueError("Give the function itself, with no brackets after its name.")
        with np.errstate(all="ignore"):
            heights = np.array([_height(density, x) for x in self.places.tolist()])
        if not heights.any():
            raise ValueError(f"Your density is zero from {low:g} to {high:g}, so there is no sand to draw.")
        heights /= heights.max()  # or the sum could overflow
        self.sand: Floats = heights / heights.sum()

    def draw(self, N: int, seed: int | Sequence[int]) -> Counts:
        return np.random.default_rng(seed).multinomial(N, self.sand)

    def misplaced(self, samples: Counts, h: float, kernel: Kernel, mirrors: Mirrors = NO_MIRRORS) -> Floats:
        """For each row of counts, the sand that its curve lacks. It has just as much too much elsewhere."""
        shares = samples / samples.sum(axis=-1, keepdims=True)
        mirrored = shares[..., ::-1]
        row = np.concatenate([mirrors[0] * mirrored, shares, mirrors[1] * mirrored], axis=-1)
        # One bump on every strip, all added at once by Fourier's short cut.
        spread = np.fft.irfft(np.multiply(np.fft.rfft(row), _bump_spectrum(h / self.strip, kernel)))
        curve = spread[..., STRIPS : 2 * STRIPS]
        return np.asarray(np.maximum(self.sand - curve, 0).sum(axis=-1))

    def outline(self) -> tuple[Floats, Floats]:
        return np.r_[self.low, self.places, self.high], np.r_[0, self.sand / self.strip, 0]


def _is_number(value: object) -> bool:
    return isinstance(value, Real)


def _height(density: Density, x: float) -> float:
    given = density(x)
    height = np.asarray(given)
    if not (_is_number(given) or (height.size == 1 and height.dtype.kind in "biuf")):
        raise ValueError(f"At x = {x:g} your density gives {given!r:.40}. It must return one real number.")
    value = float(height.item())
    if not np.isfinite(value):
        raise ValueError(f"At x = {x:g} your density is {value}. It must be finite from low to high.")
    if value < 0:
        raise ValueError(f"At x = {x:g} your density is {value:.3g}. Sand cannot be negative.")
    return value


@cache
def _bump_spectrum(h: float, kernel: Kernel) -> NDArray[np.complex128]:
    """Of the sand that a bump puts on each strip, with h counted in strips."""
    distances = np.fft.fftfreq(3 * STRIPS) * 3 * STRIPS
    return np.fft.rfft(kernel.area((distances - 0.5) / h, (distances + 0.5) / h))


def _with_mirror_images(truth: Truth, counts: Counts, mirrors: Mirrors) -> tuple[Floats, Counts | None]:
    """The values to pour sand on. A large sample is given as one value for each strip, with weights."""
    places, held = truth.places[counts > 0], counts[counts > 0]
    images = [2 * end - places for end, on in zip((truth.low, truth.high), mirrors, strict=True) if on]
    places, held = np.concatenate([places, *images]), np.tile(held, 1 + len(images))
    return (places, held) if counts.sum() > LARGEST_LIST else (np.repeat(places, held.astype(np.intp)), None)


def _curve(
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


def _against(truth: Varies[Truth], curve: Callable[..., Sum]) -> list[object]:
    """The truth in red, with the curve painted out of it. What stays red is the sand that the curve lacks."""
    x, y = Follow(Truth.outline, truth)
    return [
        Trace(x, y, role="trouble", width=0, fill=0.35),
        curve(role="paper", width=0, fill=1),
        Trace(x, y, dash=True),
    ]


def _values(truth: Truth, counts: Counts) -> Floats:
    return np.repeat(truth.places, counts.astype(np.intp))  # in a browser, repeat takes only 32-bit counts


def _rug(truth: Truth, counts: Counts) -> Floats:
    return _values(truth, counts) if counts.sum() <= LARGEST_RUG else np.empty(0)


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

    samples = Follow(all_draws, truth, N)
    errors = Follow(all_errors, truth, samples, kernel, mirrors)[draw]
    curve = _curve(truth, samples[draw], h, kernel, mirrors)
    rug = Follow(_rug, truth, samples[draw])
    marks = [_against(truth, curve), curve(width=2.5, fill=0), Points(rug, glyph="tick", size=4, opacity=0.6)]
    return marks, [
        [h, draw],
        [each for each in (truth, N) if isinstance(each, Choice)],
        [kernel, mirrors],
        Readout("Misplaced sand (red): {:.1%}", errors[Follow(h.values.index, h)]),
        Readout("Least: {:.1%}, at h = {}", lambda errors: (errors.min(), h.texts[errors.argmin()]), errors),
    ]


def experiment(density: Density, low: float, high: float, *, N: int, seed: int, name: str = "") -> Figure:
    """Samples of N from `density`, which takes one x at a time and need not have an area of 1."""
    N, seed = _whole("N", N, 1, LARGEST_N), _whole("seed", seed, 0, np.inf)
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


def _whole(name: str, value: float, least: float, most: float) -> int:
    if not (_is_number(value) and least <= value <= most and value % 1 == 0):
        reach = f"{least} or more" if most == np.inf else f"from {least} to {most:,}"
        raise ValueError(f"{name} must be a whole number, {reach}, and not {value!r:.40}.")
    return int(value)


def _short(value: float) -> float:
    return float(f"{value:.2g}")


#: The game's rounds, each with its N and its hills. A hill has a share of the sand, a centre and a width.
ROUNDS = [
    (60, [(1, 5, 1.3)]),
    (200, [(0.5, 2.2, 0.4), (0.5, 7.6, 0.5)]),
    (300, [(1, 5, 1.4)]),
    (300, [(0.2, 1.8, 0.3), (0.2, 3.4, 0.3), (0.2, 5, 0.3), (0.2, 6.6, 0.3), (0.2, 8.2, 0.3)]),
    (40, [(0.55, 3.2, 0.9), (0.45, 6.9, 0.9)]),
    (250, [(0.45, 2.2, 0.45), (0.35, 3.6, 0.9), (0.2, 6, 1.2)]),
]


def rounds(seed: int) -> list[tuple[Truth, Counts]]:
    """Each seed shuffles the rounds, and nudges their hills."""
    rng = np.random.default_rng(_whole("seed", seed, 0, np.inf))

    def one(N: int, hills: Sequence[tuple[float, float, float]]) -> tuple[Truth, Counts]:
        shares, centres, widths = np.transpose(hills)
        centres = centres + rng.uniform(-0.25, 0.25, len(hills))
        widths = widths * rng.uniform(0.85, 1.15, len(hills))
        truth = Truth(lambda x: np.sum(shares * gaussian((x - centres) / widths) / widths))
        return truth, rng.multinomial(N, truth.sand)

    return [one(*ROUNDS[each]) for each in rng.permutation(len(ROUNDS))]


def game(seed: int, name: str = "") -> Figure:
    """Rounds of guessing h. One button shows the truth, and then hides it to deal the next round."""
    dealt = rounds(seed)
    h = Slider("bandwidth h", 0.08, 2, value=0.1, log=True, stops=29)
    go = Button("Show the truth, then go on", 2 * len(dealt))
    go.texts = [f"round {i + 1}{end}" for i in range(len(dealt)) for end in (f" of {len(dealt)}", ", shown")]
    truth, counts = Follow(dealt.__getitem__, go // 2)
    values, shown = Follow(_values, truth, counts), go % 2 == 1

    def error(truth: Truth, counts: Counts, h: float) -> float:
        return float(truth.misplaced(counts, h, gaussian))

    def best_h(truth: Truth, counts: Counts) -> float:
        tried = [*h.values, scott(_values(truth, counts))]
        return min(tried, key=lambda width: error(truth, counts, width))

    def verdict(shown: bool, N: int, yours: float, least: float, scotts: float) -> str:
        if not shown:
            return f"N = {N}. Set h, and then ask for the truth."
        against_scott = "less than" if yours < scotts else "more than"
        if f"{yours:.1%}" == f"{scotts:.1%}":
            against_scott = "as much as"
        return f"You misplace {yours / least:.2f} times the least, and {against_scott} Scott."

    widths = {"Yours": h, "Best, in violet": Follow(best_h, truth, counts), "Scott's": Follow(scott, values)}
    errors = {who: Follow(error, truth, counts, width) for who, width in widths.items()}
    scores = [Readout(who + ": h = {:.2f}, {:.1%} misplaced", widths[who], errors[who]) for who in widths]
    curve, best = _curve(truth, counts, h), _curve(truth, counts, widths["Best, in violet"])
    return Figure(
        h,
        go,
        Panel(
            When(shown, True, _against(truth, curve), best(role="accent", width=1.5, fill=0)),
            curve(width=2.5, fill=0),
            Dots(values),
            xlabel="x",
            ylabel="density",
            xlim=(0, 10),
            ylim=(0, 0.6),
            height=210,
        ),
        Readout("{}", verdict, shown, Follow(len, values), *errors.values()),
        When(shown, True, scores),
        name=name,
        alt="A sample and its curve. The truth, the best curve and the scores stay hidden until you ask.",
    )
