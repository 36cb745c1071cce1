import subprocess
import sys
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
from scipy.stats import gaussian_kde

from kdeteach import (
    Bumps,
    Choice,
    Dots,
    Figure,
    Follow,
    Histogram,
    Line,
    Panel,
    Peaks,
    Points,
    Readout,
    Slider,
    Sum,
    When,
    samples,
)

six = samples.six


@pytest.fixture(autouse=True)
def close_pictures():
    yield
    plt.close("all")


def test_importing_and_describing_a_figure_loads_no_heavy_library():
    code = "import sys; from kdeteach import *; repr(Figure(Sum([1, 2], 1), alt='a')); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"matplotlib", "ipywidgets", "scipy", "pandas", "openpyxl"} & set(loaded.split())


def test_the_still_draws_scipys_curve_on_your_own_axes():
    ax = plt.figure().gca()
    assert Figure(Sum(six, Slider("h", 0.1, 2, value=0.6)), alt="A curve").plot(ax) is ax
    x, y = ax.lines[0].get_data()
    assert y == pytest.approx(gaussian_kde(six, 0.6 / six.std(ddof=1))(x), abs=1e-12)
    assert y.max() < ax.get_ylim()[1] < 1.25 * y.max()


def test_the_bumps_add_up_to_the_sum():
    *bumps, total = Figure(Bumps(six, 0.6), Sum(six, 0.6), alt="Bumps").plot().lines
    x, y = total.get_data()
    assert sum(np.interp(x, *bump.get_data()) for bump in bumps) == pytest.approx(y, abs=2e-4)


def test_only_what_shows_at_the_start_is_in_the_still():
    pick = Choice("pick", ["a", "b"], value="b")
    panels = [When(pick, name, Panel(Dots(six), title=name)) for name in "ab"]
    assert Figure(*panels, alt="One of two").plot().get_title("left") == "b"


@pytest.mark.parametrize("seed", range(30))
def test_a_sliders_stops_ascend_and_hold_its_ends_start_and_marks_exactly(seed):
    rng = np.random.default_rng(seed)
    low, value, mark, high = np.sort(rng.lognormal(size=4)) * 10.0 ** rng.integers(-12, 12) + 1e3 * (
        seed % 3 == 0
    )
    slider = Slider("h", low, high, value, log=seed % 2 == 0, marks={"rule": mark})
    assert np.all(np.diff(slider.values) > 0) and len(slider.values) > 40
    assert (slider.values[0], slider.values[slider.start], slider.values[-1]) == (low, value, high)
    assert mark in slider.values


@pytest.mark.parametrize(
    ("slider", "round_values"),
    [
        (Slider("h", 0.25, 2.5, value=0.6, log=True), [0.3, 0.4, 0.5, 1, 1.5, 2]),
        (Slider("h", 3e-7, 0.002, log=True), [5e-7, 1e-6, 2e-5, 0.001]),
        (Slider("h", 0.13, 2.1), [0.2, 0.6, 1, 2]),
    ],
)
def test_round_values_are_among_the_stops(slider, round_values):
    assert set(round_values) <= set(slider.values)
    assert len(set(slider.texts)) == len(slider.texts) <= 51 * 4 / 3 + 1


def test_limits_that_would_cut_the_starting_view_make_room_for_it():
    ax = Figure(Sum(six, 0.6), Points(5, -0.1), alt="A curve", ylim=(0, 0.1)).plot()
    bottom, top = ax.get_ylim()
    assert bottom < -0.1 and ax.lines[0].get_ydata().max() < top < 0.3


def test_what_lies_beside_the_frame_does_not_move_the_y_axis():
    marks = [Histogram([0, 0, 0, 5.5], 1), Sum([0, 0, 0, 5], 0.5), Points(0, 9)]
    assert Figure(marks, alt="A close-up", xlim=(4, 7), ylim=(0, 0.3)).plot().get_ylim() == (0, 0.3)


def test_a_figure_with_no_name_takes_the_first_words_of_its_description():
    assert Figure(Dots(six), alt="Six dots, on a line from 0 to 10.").name == "six-dots-on-a-line-from"
    assert Figure(Dots(six), alt="Six dots", name="../My <b>dots").name == "my-b-dots"


def test_stepped_stops_are_the_numbers_that_a_reader_would_type():
    assert Slider("x", 0, 0.4, step=0.1).values == [0, 0.1, 0.2, 0.3, 0.4]
    assert Slider("year", 2020, 2022, step=1).values == [2020, 2021, 2022]


dots, h = Dots(six, draggable=True), Slider("h", 0.1, 2)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Slider("h", 0.1, 2, value=3), "outside the range.*widen"),
        (lambda: Slider("h", 0.1, 2, marks={"rule": 9}), "outside the range"),
        (lambda: Slider("h", 0, 2, log=True), "above zero"),
        (lambda: Choice("pick", ["a"], value="b"), "no option 'b'"),
        (lambda: Dots([]), "empty"),
        (lambda: Figure(Sum([1, np.nan], 1), alt="a"), "NaN"),
        (lambda: Figure(Sum(six, Slider("h", 0, 1, value=0.5)), alt="a"), "h must be positive"),
        (lambda: Figure(Dots(six), alt=" "), "alt is empty"),
        (lambda: Figure(Dots(six), h, alt="a"), "would change nothing"),
        (lambda: Figure(Sum(six, h), Sum(six, Slider("h", 1, 2)), alt="a"), "same label"),
        (lambda: Figure(Line(np.sin), alt="a"), "Give xlim"),
        (lambda: Figure(Dots(six, role="pink"), alt="a"), "no colour role"),
        (lambda: Figure(Points(h, Slider("y", 0, 1, stops=400)), alt="a"), "fewer stops"),
        (lambda: Figure(dots, Histogram(dots), alt="a"), "Give the Histogram a width"),
        (lambda: Figure(Sum(dots, h), alt="a"), "List it once"),
        (lambda: Figure(Dots(six), alt="a").save("figure.gif"), "End the name with"),
    ],
)
def test_a_mistake_names_its_cause(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize(
    "stale",
    [
        Readout("{}", len, dots),
        Line(np.sin),
        Peaks(dots, h),
        Sum(six, h),
        Points(dots),
        Sum(dots, Follow(np.std, dots)),
    ],
)
def test_a_precomputed_mark_cannot_follow_dragged_dots(stale):
    with pytest.raises(ValueError, match="cannot follow dragged dots"):
        Figure(dots, stale, alt="a")


def test_controls_are_traits_that_refuse_values_out_of_range():
    widget, seen = Figure(Sum(dots, h), dots, alt="a").widget, []
    widget.observe(lambda change: seen.append(change.new), "h")
    widget.h = 1.5
    assert seen == [1.5] and widget.dots == list(six)
    with pytest.raises(ValueError, match="outside the range"):
        widget.h = 3
    with pytest.raises(ValueError, match="Give 6 values"):
        widget.dots = [1]


@pytest.mark.parametrize("text", ["</script>", "$5 to $10", r"$\broken{$"])
def test_labels_stay_text_in_every_still(tmp_path, text):
    figure = Figure(Sum(six, Slider(text, 1, 2), label=text), alt=text, xlabel=text, ylabel=text, title=text)
    for name, start in {"a.png": b"\x89PNG", "a.PDF": b"%PDF", "a.svg": b"<?xml"}.items():
        figure.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    words = [element.text for element in ElementTree.parse(tmp_path / "a.svg").iterfind(".//{*}text")]
    assert words.count(text) == 4
