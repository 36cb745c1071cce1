"""The y axis holds still while every mark fits, and makes room when one does not."""

import re

import numpy as np
import pytest
from drive import STEP
from notebooks import NOTEBOOKS
from scipy.stats import norm

from kdeteach import samples
from kdeteach.plotting import Dots, Figure, Guide, Line, Panel, Points, Region, Slider, Sum

# Sets a figure's controls in every way. Gives how many ways, and those at which a mark leaves its frame.
SWEEP = """(figure) => {
  const all = (selector, root = figure) => [...root.querySelectorAll(selector)];
  const upTo = (count) => [...Array(count).keys()];
  const slide = (input) => (stop) => () => { input.value = stop; input.dispatchEvent(new Event("input")); };
  const controls = [
    ...all("[type=range]").map((input) => upTo(Number(input.max) + 1).map(slide(input))),
    ...all("[role=radiogroup]").map((group) => all("input", group).map((radio) => () => radio.click())),
    ...all("[type=checkbox]").map((box) => upTo(2).map(() => () => box.click())),
    ...all(".kde-button").map((counter) => {
      const presses = Number(counter.textContent.split(" of ").at(-1));
      return upTo(presses).map(() => () => counter.querySelector("button").click());
    }),
  ];
  const isCut = (panel) => {
    const frame = panel.querySelector("clipPath rect");
    const [left, top, width, height] = ["x", "y", "width", "height"].map((name) => +frame.getAttribute(name));
    const out = (y) => y < top - 0.5 || y > top + height;
    return all("path[class]", panel).some(({ attributes: { d } }) => {
      for (const [, x, y, barTop] of d.value.matchAll(/[ML](-?[\\d.]+),(-?[\\d.]+)(?:V(-?[\\d.]+))?/g)) {
        if (left <= x && x <= left + width && (out(+y) || out(+barTop))) return true;
      }
    });
  };
  const result = { ways: 0, cut: [] };
  (function sweep(depth, stops) {
    if (depth < controls.length) {
      return controls[depth].forEach((set, stop) => { set(); sweep(depth + 1, [...stops, stop]); });
    }
    result.ways++;
    if (all(".kde-picture > svg > g").some(isCut)) result.cut.push(stops);
  })(0, []);
  return result;
}"""


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_no_figure_of_the_book_is_cut_at_any_stop_or_with_its_dots_piled_up(visit, address, name):
    page = visit(f"{address}/{name}.html")
    for figure in page.locator("figure.kde-live").all():
        link, dots = figure.get_attribute("id"), figure.locator(".kde-handle")
        swept = figure.evaluate(SWEEP)
        assert swept["cut"] == [] and swept["ways"] >= 2 ** figure.locator(".kde-controls > *").count(), link
        if dots.count():
            page.goto(f"{address}/{name}.html#{link}?dots={'+'.join(['5'] * dots.count())}")
            assert dots.first.get_attribute("aria-valuenow") == "5"
            assert figure.evaluate(SWEEP)["cut"] == [], link


def y_ticks(picture):
    """The value and the pixel of each tick."""
    ticks = picture.locator(".kde-y-tick").all()
    values = [float(tick.text_content().replace(",", "").replace("−", "-")) for tick in ticks]
    return values, [float(tick.get_attribute("y")) - 4.5 for tick in ticks]


def drawn_heights(picture, selector):
    """What a reader would get by holding the path against the y axis's ticks."""
    values, pixels = y_ticks(picture)
    y = np.array(re.findall(r"[ML]-?[\d.]+,(-?[\d.]+)", picture.locator(selector).get_attribute("d")), float)
    return np.polyval(np.polyfit(pixels, values, 1), y)


def test_the_axis_holds_still_while_the_curve_fits_and_its_ticks_stay_true_when_it_stretches(show):
    h = Slider("h", 0.0001, 2, value=1, log=True)
    page = show(Figure(Sum([5], h), alt="One bump", xlim=(0, 10), ylim=(0, 0.8)))
    usual = y_ticks(page)
    for stop, width in enumerate(h.values):
        page.get_by_role("slider").evaluate(STEP, stop)
        peak = norm.pdf(0, scale=width)
        assert drawn_heights(page, "path.kde-sum").max() == pytest.approx(peak, rel=2e-3)
        assert (y_ticks(page) == usual) == (page.locator(".kde-stretched").count() == 0) == (peak <= 0.8)
        assert 3 <= len(y_ticks(page)[0]) <= 10


def test_panels_on_one_scale_stretch_together_and_others_do_not(show):
    h = Slider("h", 0.05, 1, value=1)
    tall, low = Sum(samples.six, h), Sum(samples.six, 1)
    panels = Panel(tall, ylim=(0, 0.3)), Panel(low, ylim=(0, 0.3)), Panel(low, ylim=(0, 0.4))
    page = show(Figure(panels, alt="Three panels"))
    page.get_by_role("slider").press("Home")
    first, second, third = (y_ticks(panel)[0] for panel in page.locator("svg > g").all())
    assert first == second and max(first) >= 1 and max(third) == 0.4


@pytest.mark.parametrize("height", [-50, 50])
def test_the_axis_gives_way_at_either_end_while_guides_and_bands_still_span_the_frame(show, height):
    level = Slider("level", -50, 50, value=0.5)
    marks = [Line(lambda x, level: level + 0 * x, level), Points(1, level), Guide(x=2), Region(above=3)]
    page = show(Figure(marks, Dots([1]), alt="A level line", xlim=(0, 4), ylim=(0, 1)))
    assert page.locator("figure").evaluate(SWEEP)["cut"] == []
    page.get_by_role("slider").press("End" if height > 0 else "Home")
    assert drawn_heights(page, "path.kde-shapes >> nth=0") == pytest.approx(height, abs=0.01)
    frame = float(page.locator("clipPath rect").get_attribute("height")) - 2
    for spanning in page.locator("[clip-path] path.kde-shapes").all()[1:]:
        assert spanning.evaluate("path => path.getBBox().height") == pytest.approx(frame, abs=0.1)


def test_ticks_in_the_authors_own_words_keep_them_on_a_stretched_axis(show):
    axes = {"ylim": (0, 0.2), "yticks": {0: "0%", 0.2: "20%"}}
    page = show(Figure(Sum(samples.six, Slider("h", 0.1, 2, value=2)), alt="A curve", **axes))
    page.get_by_role("slider").press("Home")
    assert page.locator(".kde-stretched").count() == 1
    assert page.locator(".kde-y-tick").all_text_contents() == ["0%", "20%"]


def test_a_log_axis_stretches_too(show):
    power = Slider("power", 0, 6, step=1)
    page = show(Figure(Points(1, 10**power), alt="A point", xlim=(0, 2), ylim=(0.5, 20), ylog=True))
    page.get_by_role("slider").press("End")
    values, pixels = y_ticks(page)
    y = float(re.search(r",([\d.]+)", page.locator("path.kde-shapes").get_attribute("d"))[1])
    assert np.polyval(np.polyfit(pixels, np.log10(values), 1), y) == pytest.approx(6, abs=0.01)
