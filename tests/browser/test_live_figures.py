import gzip
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from drive import STEP
from playwright.sync_api import expect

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
    figure = visit(f"{address}/04-bandwidth.html").locator("#figure-2")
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


def test_a_finger_drags_the_nearest_dot_and_does_not_scroll_the_page(visit, address):
    page = visit(f"{address}/index.html", 375, has_touch=True, is_mobile=True)
    dot, touch = page.get_by_label("dot 3"), page.context.new_cdp_session(page)
    x, y = centre(dot)
    for i, kind in enumerate(["touchStart", *["touchMove"] * 5]):
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x + 20 * i, "y": y - 20 * i}]}
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(dot).to_have_attribute("aria-valuenow", re.compile(r"^[89]"))
    assert page.evaluate("scrollY") == 0


def test_a_copied_link_restores_controls_and_dots_and_a_damaged_one_gives_the_start(visit, address):
    def shown(page):
        return [path.get_attribute("d") for path in page.locator("#figure-3 path.kde-sum").all()]

    page = visit(f"{address}/05-sum.html", permissions=["clipboard-read", "clipboard-write"])
    figure, start = page.locator("#figure-3"), shown(page)
    figure.get_by_label("bandwidth h").press("End")
    figure.get_by_label("dot 1").press("PageUp")
    figure.get_by_role("button", name="Copy link").click()
    expect(figure).to_contain_text("Link copied")
    link = page.evaluate("navigator.clipboard.readText()")
    restored = visit(link)
    assert shown(restored) == shown(page) != start
    expect(restored.locator("#figure-3")).to_be_in_viewport()
    for damaged in [link[:-4], link + "e99", link.replace("h=", "h=x"), link.replace("+", "%"), link + "<b>"]:
        assert shown(visit(damaged)) == start, damaged


def test_download_gives_the_present_view_as_an_svg_that_stands_alone(visit, address, tmp_path):
    page = visit(f"{address}/04-bandwidth.html", color_scheme="dark")
    page.locator("#figure-2").get_by_role("slider").press("End")
    with page.expect_download() as download:
        page.locator("#figure-2").get_by_role("button", name="Download").click()
    download.value.save_as(file := tmp_path / "figure.svg")
    assert "Peaks: 1." in "".join(ElementTree.parse(file).getroot().itertext())
    assert "var(" not in file.read_text()
    curve = visit(file.as_uri()).locator("path.kde-sum")
    assert curve.evaluate("path => getComputedStyle(path).stroke") == "rgb(217, 119, 6)"


def test_full_screen_enlarges_the_words(show, six_bumps):
    page = show(six_bumps)
    size = "document.querySelector('svg text').getScreenCTM().a"
    before = page.evaluate(size)
    page.get_by_role("button", name="Full screen").click()
    page.wait_for_function(f"{size} > {1.2 * before}")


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
