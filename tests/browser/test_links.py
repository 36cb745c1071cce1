"""A figure's address, and the browser's Back button."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kdeteach.plotting import Dots, Figure

#: Links that release 0.1.0 made, with each figure's description and the values that its sliders showed.
RELEASED = json.loads((Path(__file__).parent / "released-links.json").read_text("utf-8"))
DRAG = "#figure-drag-the-bumps"


def curve(page):
    return page.locator(f"{DRAG} path.kde-sum").get_attribute("d")


def values(figure):
    return figure.locator(".kde-slider .kde-value").all_text_contents()


def test_links_from_the_first_release_open_the_same_figure_at_the_same_setting(visit, address):
    page = visit(f"{address}/index.html")
    for link, (description, sliders) in RELEASED.items():
        page.goto(f"{address}/{link}")
        figure = page.locator("figure:focus")
        expect(figure.locator("svg"), link).to_have_attribute("aria-label", description)
        expect(figure).to_be_in_viewport()
        assert values(figure) == sliders, link


def test_a_copied_link_restores_controls_and_dots_and_a_damaged_one_gives_the_start(visit, address):
    page = visit(f"{address}/05-sum.html", permissions=["clipboard-read", "clipboard-write"])
    figure, start = page.locator(DRAG), curve(page)
    figure.get_by_label("bandwidth h").press("End")
    figure.get_by_label("dot 1").press("PageUp")
    figure.get_by_role("button", name="Copy link").click()
    expect(figure).to_contain_text("Link copied")
    link = page.evaluate("navigator.clipboard.readText()")
    assert DRAG in link
    restored = visit(link)
    assert curve(restored) == curve(page) != start
    expect(restored.locator(DRAG)).to_be_in_viewport()
    for damaged in [link[:-4], link + "e99", link.replace("h=", "h=x"), link.replace("+", "%"), link + "<b>"]:
        assert curve(visit(damaged)) == start, damaged


@pytest.mark.parametrize(
    ("typed", "shown"), [("0.502", "0.5 m"), ("1", "1 m"), ("2.0", "2 m"), ("99", "0.6 m"), ("", "0.6 m")]
)
def test_a_typed_value_goes_to_the_nearest_stop_unless_it_is_off_the_slider(visit, address, typed, shown):
    page = visit(f"{address}/05-sum.html#figure-sum-of-bumps?bandwidth_h={typed}")
    assert values(page.locator("#figure-sum-of-bumps")) == [shown]


def test_a_link_brings_the_keyboard_along_and_reset_clears_the_address(visit, site):
    plain = (site / "05-sum.html").as_uri()
    page = visit(f"{plain}#figure-stack-the-heights?place_x=7")
    figure = page.locator("#figure-stack-the-heights")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    assert values(figure) == ["7.1 m"]
    page.locator(DRAG).get_by_role("button", name="Reset").click()
    assert page.url != plain
    figure.get_by_role("button", name="Reset").click()
    assert page.url == plain and values(figure) == ["5 m"]


def test_a_saved_figure_answers_to_its_name_in_any_alphabet_and_to_its_number(show):
    page = show(Figure(Dots([1, 2]), alt="Two dots", name="Δύο τελείες"))
    for link in ("figure-δύο-τελείες", "figure-1?"):
        page.locator("figure").blur()
        page.goto(f"{page.url.partition('#')[0]}#{link}")
        expect(page.locator("figure")).to_be_focused()


@pytest.mark.parametrize("from_folder", [True, False])
@pytest.mark.parametrize("name", ["04-bandwidth", "12-histogram-or-kde"])
def test_after_back_the_controls_agree_with_the_picture(visit, site, address, name, from_folder):
    page = visit((site / f"{name}.html").as_uri() if from_folder else f"{address}/{name}.html")
    everything = """() => [
      [...document.querySelectorAll("figure input")].map((input) => [input.value, input.checked]),
      [...document.querySelectorAll("figure .kde-settings")].map((words) => words.textContent),
    ]"""
    before = page.evaluate(everything)
    for control in page.locator(
        "figure :is([type=checkbox], [type=range], label:last-child [type=radio])"
    ).all():
        control.press("End" if control.get_attribute("type") == "range" else "Space")
    after = page.evaluate(everything)
    assert after[0] != before[0] and after[1] != before[1]
    page.locator("[rel=next]").click()
    page.wait_for_url(lambda url: name not in url)
    page.go_back()
    page.wait_for_timeout(300)  # a browser refills inputs just after the page has loaded
    assert page.evaluate(everything) in (before, after)
