"""Full screen, on projectors and on a phone."""

import pytest
from notebooks import NOTEBOOKS

SCREENS = [(1920, 1080), (1280, 720), (1024, 768), (844, 390), (640, 360)]
SETTLED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(done))))"
# What is off the screen or too small, as the figure stands and at each option of its choices.
FAULTS = """(figure) => {
  const all = (selector) => [...figure.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const outside = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  };
  const faults = () => [
    ...[figure].filter(() => figure.scrollHeight > innerHeight || figure.scrollWidth > innerWidth),
    ...all("svg, text, input, button, label, .kde-readout").filter(outside),
    ...all("text").filter((text) => text.getScreenCTM().a * 13 < 12),
    ...[...figure.querySelectorAll("clipPath rect")].filter((frame) => frame.getAttribute("height") < 48),
  ];
  const found = [...faults(), ...all("[type=radio]").flatMap((radio) => (radio.click(), faults()))];
  return found.map((element) => element.outerHTML.slice(0, 80));
}"""


@pytest.mark.parametrize("name", NOTEBOOKS)
@pytest.mark.parametrize(("width", "height"), SCREENS)
def test_every_figure_fits_with_its_controls_and_the_way_out(visit, address, name, width, height):
    phone = height < 500
    page = visit(f"{address}/{name}.html", width, height, has_touch=phone, is_mobile=phone)
    for figure in page.locator("figure.kde-live").all():
        figure.get_by_role("button", name="Full screen").press("Enter")
        way_out = figure.get_by_role("button", name="Exit full screen")
        way_out.wait_for()
        page.evaluate(SETTLED)
        assert figure.evaluate(FAULTS) == [], figure.get_attribute("id")
        way_out.press("Enter")
        way_out.wait_for(state="hidden")


def test_the_words_grow_on_a_projector_and_the_figure_comes_back_as_it_was(visit, address):
    page = visit(f"{address}/index.html", 1920, 1080)
    figure, zoom = page.locator("figure"), "document.querySelector('figure text').getScreenCTM().a"
    before = figure.bounding_box()
    figure.get_by_role("button", name="Full screen").click()
    page.wait_for_function(f"{zoom} > 1.5")
    figure.get_by_role("button", name="Exit full screen").click()
    page.wait_for_function(f"{zoom} < 1.01")
    page.evaluate(SETTLED)
    assert figure.bounding_box() == before
