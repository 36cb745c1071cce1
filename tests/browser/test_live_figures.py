import gzip
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from drive import STEP
from playwright.sync_api import expect
from scipy.stats import gaussian_kde, norm

from kdeteach import Bumps, Choice, Dots, Figure, Histogram, Label, Readout, Slider, Sum, gaussian, samples
from kdeteach.estimate import plain_sum
from kdeteach.kernels import KERNELS


def points(figure, selector, xlim, ylim):
    """What the script drew, in the data's units: one array of (x, y) for each path."""
    frame = figure.locator("clipPath rect").first
    left, top, width, height = (float(frame.get_attribute(name)) for name in ("x", "y", "width", "height"))
    height -= 2  # the frame leaves room for a line that lies on the axis
    for path in figure.locator(selector).all():
        x, y = np.array(re.findall(r"(-?[\d.]+),(-?[\d.]+)", path.get_attribute("d")), float).T
        yield xlim[0] + (x - left) / width * np.ptp(xlim), ylim[1] - (y - top) / height * np.ptp(ylim)


@pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel.name)
@pytest.mark.parametrize(
    ("data", "h"), [(samples.six, 0.6), (samples.six, 0.01), (samples.delivery_times, 2)]
)
def test_the_scripts_curve_equals_pythons(show, kernel, data, h):
    xlim = (data.min() - 2, data.max() + 2)
    peak = plain_sum(data, data, h, kernel).max()
    page = show(Figure(Sum(data, h, kernel=kernel), alt="A curve", xlim=xlim, ylim=(0, 2 * peak)))
    [(x, y)] = points(page, "path.kde-sum", xlim, (0, 2 * peak))
    # The page holds x to a hundredth of a pixel, and on a box's wall that is the whole wall.
    blur = np.ptp(xlim) / 70_000 + h / 2000 * (data.size > 6)
    near = np.array([plain_sum(x + shift, data, h, kernel) for shift in np.linspace(-blur, blur, 9)])
    assert np.all((near.min(axis=0) - 1e-3 * peak <= y) & (y <= near.max(axis=0) + 1e-3 * peak))
    assert y.max() >= 0.99 * peak


@pytest.mark.parametrize("draw", ["normal", "lognormal", "standard_cauchy"])
def test_a_million_values_give_a_small_figure_and_the_right_curve(show, tmp_path, draw):
    data = getattr(np.random.default_rng(5), draw)(size=1_000_000)
    h, axes = Slider("h", 0.01, 1, value=0.1, log=True), {"xlim": (-6, 12), "ylim": (0, 0.8)}
    page = show(Figure(Sum(data, h), Dots(data), alt="A million values", **axes))
    assert len(gzip.compress((tmp_path / "saved.html").read_bytes())) < 100_000
    expect(page.locator("svg")).to_contain_text("1,000 of 1,000,000")
    [(x, y)] = points(page, "path.kde-sum", *axes.values())
    exact = [gaussian((place - data) / 0.1).mean() / 0.1 for place in x[::60]]
    assert abs(y[::60] - exact).max() < 1e-3 * y.max()


@pytest.mark.parametrize(("width", "start"), [(0.1, 0), (0.3, 0.1), (2.5, 0), (1, -0.5)])
def test_the_scripts_counts_equal_numpys_with_dots_on_edges(show, width, start):
    data = [0, 0.1, 0.3, 0.3, 0.4, 0.5, 0.7, 1.0, 2.5, 2.5, 4.99, 5]
    dots = Dots(data, draggable=True)
    page = show(Figure(Histogram(dots, width, start=start, counts=True), dots, alt="Bars", xlim=(0, 5)))
    counts = np.histogram(data, np.round(start + width * np.arange(-5, 60), 10))[0]
    assert page.locator(".kde-label").all_text_contents() == [str(count) for count in counts if count]


def test_in_chapter_4_three_peaks_become_one_while_the_area_reads_1(visit, address):
    figure = visit(f"{address}/04-bandwidth.html").locator("#figure-heaps-join")
    slider, seen = figure.get_by_role("slider"), []
    for stop in range(int(slider.get_attribute("max")) + 1):
        slider.evaluate(STEP, stop)
        seen.append(figure.locator(".kde-readout [aria-live=polite]").text_content())
    assert list(dict.fromkeys(seen)) == [f"Peaks: {count}. Area: 1.00." for count in (3, 2, 1)]


@pytest.fixture
def six_bumps():
    dots, h = Dots(samples.six, draggable=True), Slider("bandwidth h", 0.1, 2, value=0.6, log=True)
    return Figure(Bumps(dots, h), Sum(dots, h), dots, alt="Six bumps", xlim=(0, 10), ylim=(0, 0.5))


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_dragged_dot_moves_its_bump_and_the_sum(show, six_bumps):
    page = show(six_bumps)
    page.get_by_label("dot 1").hover()
    page.mouse.down()
    page.mouse.move(*centre(page.get_by_label("dot 5")), steps=5)
    page.mouse.up()
    x, y = next(points(page, "path.kde-bumps", (0, 10), (0, 0.5)))
    assert x[y.argmax()] == pytest.approx(7.5, abs=0.01)
    [(x, y)] = points(page, "path.kde-sum", (0, 10), (0, 0.5))
    assert y == pytest.approx(plain_sum(x, [7.5, *samples.six[1:]], 0.6), abs=3e-4)


def test_download_gives_the_present_view_as_an_svg_that_stands_alone(visit, address, tmp_path):
    page = visit(f"{address}/04-bandwidth.html", color_scheme="dark")
    page.locator("#figure-heaps-join").get_by_role("slider").press("End")
    with page.expect_download() as download:
        page.locator("#figure-heaps-join").get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == "heaps-join.svg"
    download.value.save_as(file := tmp_path / "figure.svg")
    assert "Peaks: 1." in "".join(ElementTree.parse(file).getroot().itertext())
    assert "var(" not in file.read_text()
    curve = visit(file.as_uri()).locator("path.kde-sum")
    assert curve.evaluate("path => getComputedStyle(path).stroke") == "rgb(217, 119, 6)"


def test_a_block_of_code_has_a_button_that_copies_what_it_now_shows(visit, address):
    page = visit(f"{address}/07-seaborn.html", permissions=["clipboard-read", "clipboard-write"])
    figure = page.locator("#figure-bw-adjust")
    figure.get_by_role("button", name="double").click()
    figure.get_by_role("button", name="Copy", exact=True).click()
    expect(figure).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == "sns.kdeplot(times, bw_adjust=2)"


@pytest.mark.parametrize("width", [1280, 700, 375, 320])
def test_the_five_rule_names_stand_apart_and_a_line_joins_each_to_its_stop(visit, address, width):
    figure = visit(f"{address}/15-your-data.html", width).locator("figure.kde-live")
    slider, right_of_last = figure.get_by_role("slider"), 0
    names, leaders = figure.locator(".kde-marks button").all(), figure.locator(".kde-marks i").all()
    assert len(names) == 5
    for name, leader in zip(names, leaders, strict=True):
        name.click()
        track, words, line = slider.bounding_box(), name.bounding_box(), leader.bounding_box()
        share = int(slider.input_value()) / int(slider.get_attribute("max"))
        ends = sorted([track["x"] + 12 + share * (track["width"] - 24), centre(name)[0]])
        assert [line["x"], line["x"] + line["width"]] == pytest.approx(ends, abs=2)
        assert words["x"] >= right_of_last - 1
        right_of_last = words["x"] + words["width"]
    assert right_of_last <= width


@pytest.mark.parametrize("dots", ["5+5+5+5+5+5", "0+0+0.1+10+10+9.9"])
def test_the_names_of_piled_dots_do_not_overprint(visit, address, dots):
    page = visit(f"{address}/01-dots.html#figure-move-the-dots?dots={dots}", 375)
    names = page.locator("#figure-move-the-dots .kde-label").all()
    ends = "name => [name.getStartPositionOfChar(0).x, name.getEndPositionOfChar(1).x]"
    edges = np.ravel(sorted(name.evaluate(ends) for name in names))
    assert len(names) == 6 and np.all(np.diff(edges) > 0)


@pytest.mark.parametrize("draggable", [False, True])
def test_the_scripts_weighted_curve_and_bumps_equal_scipys(show, draggable):
    data, weight = [1.5, 4, 4, 5.4, 7.5, 9], Slider("weight", 0, 5, value=1, step=1)
    dots, weights = Dots(data, draggable=draggable), [1, 0.25, weight, 0, 2, 1]
    axes = {"xlim": (0, 10), "ylim": (0, 0.5)}
    marks = [Bumps(dots, 0.6, weights=weights), Sum(dots, 0.6, weights=weights), dots]
    page = show(Figure(marks, alt="Weighted bumps", **axes))
    page.get_by_label("weight", exact=True).press("End")
    reference = gaussian_kde(data, weights=[1, 0.25, 5, 0, 2, 1])
    reference.set_bandwidth(0.6 * reference.factor / reference.covariance.item() ** 0.5)
    [(x, y)] = points(page, "path.kde-sum", *axes.values())
    assert y == pytest.approx(reference(x), abs=3e-4)
    bumps = [np.interp(x, *bump) for bump in points(page, "path.kde-bumps", *axes.values())]
    assert len(bumps) == 6 and sum(bumps) == pytest.approx(reference(x), abs=3e-4)


@pytest.mark.parametrize("size", [1000, 100_000])
def test_the_script_draws_many_weighted_values_as_numpy_sums_them(show, size):
    data = np.random.default_rng(size).normal(size=size).round(3)
    weights, axes = np.exp(2 * data), {"xlim": (-4, 6), "ylim": (0, 0.9)}
    page = show(Figure(Sum(data, 0.3, weights=weights), alt="A weighted curve", **axes))
    [(x, y)] = points(page, "path.kde-sum", *axes.values())
    exact = [np.average(norm.pdf(place, data, 0.3), weights=weights) for place in x[::10]]
    assert y[::10] == pytest.approx(exact, abs=1e-3 * y.max())


def test_read_outs_do_not_make_the_layout_jump(show):
    words = Slider("words", 1, 40, step=1)
    page = show(
        Figure(Dots([1]), Readout("{}", lambda count: "word " * count, words), alt="Words"), width=375
    )
    before = page.locator("figure").bounding_box()
    page.get_by_role("slider").press("End")
    assert page.locator("figure").bounding_box() == before


@pytest.mark.parametrize("text", ["</script><img src=x onerror=alert(1)>", "$5 to $10", '"><!-- {x} & \\n'])
def test_labels_stay_text_in_a_saved_page(show, text):
    readout = Readout("{}", lambda option: option, Choice(text, [text, "other"]))
    page = show(Figure(Dots([1, 2]), Label(text, 1.5), readout, alt=text, xlabel=text, title=text))
    assert page.locator("svg text").all_text_contents().count(text) == 3
    assert page.locator(".kde-readout [aria-live]").text_content() == page.title() == text
    assert page.locator("img").count() == 1 and page.locator("img").evaluate("still => still.naturalWidth")
