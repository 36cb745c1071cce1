import re
from urllib.parse import unquote, urldefrag

import pytest
from axe_playwright_python.sync_playwright import Axe
from drive import gzipped_sizes
from playwright.sync_api import expect

from kdeteach.site.places import BOOK

PAGES = sorted(page.stem for page in [*BOOK.glob("*.ipynb"), *BOOK.glob("*.md")])
every_page = pytest.mark.parametrize("name", [*PAGES, "search"])


def view(figure):
    return figure.evaluate(
        "f => [...f.querySelectorAll('svg, .kde-readout')].map(part => part.innerHTML).join()"
    )


@pytest.mark.parametrize("name", [name for name in PAGES if (BOOK / f"{name}.ipynb").exists()])
def test_every_control_changes_its_figure_from_the_keyboard_with_no_server(visit, site, name):
    page = visit((site / f"{name}.html").as_uri())
    assert page.locator("figure.kde-figure:not(.kde-live), .widget-slider").count() == 0
    assert "widget-state" not in page.content()
    assert page.locator("figure.kde-live, .cell_output > img").count() > 0
    for figure in page.locator("figure.kde-live").all():
        start = view(figure)
        assert len(figure.locator("svg").get_attribute("aria-label")) > 20
        for selector, keys in {
            "[type=range]": ["End", "Home"],
            "[type=radio]:not(:checked), [type=checkbox], .kde-button button": ["Space"],
            ".kde-handle": ["ArrowRight"],
        }.items():
            for control in figure.locator(selector).element_handles():
                seen = {start}
                for key in keys:
                    control.press(key)
                    seen.add(view(figure))
                assert len(seen) > 1, control.evaluate("control => control.parentElement.outerHTML")
                assert not any("NaN" in each for each in seen)
                figure.get_by_role("button", name="Reset").press("Enter")
                assert view(figure) == start


@every_page
def test_a_page_and_all_that_it_loads_weigh_under_200_kb(visit, address, name):
    page = visit(f"{address}/{name}.html")
    page.wait_for_load_state("networkidle")
    sizes = gzipped_sizes(page.requests)
    assert len(sizes) >= 5
    assert sum(sizes) < 200_000


def test_stills_are_fetched_only_if_the_figures_script_does_not_run(visit, address):
    page = visit(f"{address}/10-real-peaks.html")
    page.wait_for_load_state("networkidle")
    assert not [request.url for request in page.requests if "still-" in request.url]
    page.route("**/page.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.reload()
    expect(page.locator("figure .kde-still").first).to_be_visible()


@every_page
@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (1280, "dark"), (375, "dark")])
def test_axe_finds_nothing(visit, address, name, width, scheme):
    page = visit(f"{address}/{name}.html", width, color_scheme=scheme)
    page.evaluate(
        "document.querySelectorAll('details.hide, .kde-help, .kde-help *').forEach(it => it.open = true)"
    )
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


@every_page
def test_on_a_phone_nothing_overflows_and_figures_are_legible(visit, address, name):
    page = visit(f"{address}/{name}.html", 375)
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    faults = page.evaluate("""() => {
      const all = (selector) => [...document.querySelectorAll(selector)];
      const box = (element) => element.getBoundingClientRect();
      const letters = (text) => text.getScreenCTM().a * parseFloat(getComputedStyle(text).fontSize);
      return [
        ...all(".formula").filter((formula) => formula.scrollWidth > formula.clientWidth),
        ...all(".kde-figure text").filter((text) => box(text).left < 0 || box(text).right > 375),
        ...all(".kde-figure text").filter((text) => text.checkVisibility() && letters(text) < 12),
        ...all(".kde-handle, [type=range], button, summary, .kde-choice label, .kde-switch")
          .filter((it) => it.checkVisibility() && (box(it).height < 43.5 || box(it).width < 32)),
      ].map((element) => element.outerHTML);
    }""")
    assert faults == []


@pytest.mark.parametrize("name", PAGES)
def test_without_script_each_figure_is_its_still_with_no_dead_control(visit, address, name):
    page = visit(f"{address}/{name}.html", java_script_enabled=False)
    assert page.locator("figure .kde-still:visible").count() == page.locator("figure.kde-figure").count()
    assert page.locator("input:visible, textarea, button:visible, .kde-picture:visible").count() == 0
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")


@pytest.mark.parametrize("name", PAGES)
def test_print_shows_each_figure_as_it_stands_with_its_settings_in_words(visit, address, name):
    page = visit(f"{address}/{name}.html", color_scheme="dark")
    for slider in page.locator("[type=range]").all():
        slider.press("End")
    figures = page.locator("figure.kde-figure").all()
    words = [figure.locator("svg text, .kde-readout [aria-atomic]").all_text_contents() for figure in figures]
    values = [figure.locator(".kde-slider .kde-value").all_text_contents() for figure in figures]
    page.emulate_media(media="print")
    assert page.locator("input:visible, button:visible, .kde-still:visible").count() == 0
    for figure, on_screen, settings in zip(figures, words, values, strict=True):
        assert figure.locator(".kde-picture").is_visible()
        assert figure.locator("svg text, .kde-readout [aria-atomic]").all_text_contents() == on_screen
        assert all(setting in figure.inner_text() for setting in settings)
        assert figure.evaluate("figure => getComputedStyle(figure).color") == "rgb(31, 36, 44)"


def test_no_link_is_broken(site):
    for page in site.glob("*.html"):
        for link in re.findall(
            r'<(?:a|img|link|script)\b[^>]*? (?:href|src)="(?!https:|data:)(.*?)"', page.read_text()
        ):
            file, anchor = urldefrag(unquote(link))
            target = site / (file or page.name)
            assert target.is_file(), (page.name, link)
            assert not anchor or f'id="{anchor}"' in target.read_text(), (page.name, link)


def test_next_leads_through_every_page_and_previous_leads_back(visit, address):
    page, seen = visit(f"{address}/index.html"), ["index"]
    while page.locator("[rel=next]").count():
        page.goto(page.locator("[rel=next]").evaluate("link => link.href"))
        assert page.locator("[rel=prev]").get_attribute("href") == f"{seen[-1]}.html"
        seen.append(page.url.split("/")[-1].removesuffix(".html"))
    assert sorted(seen) == PAGES


@pytest.mark.parametrize("width", [1280, 375])
def test_the_contents_open_and_close(visit, address, width):
    page = visit(f"{address}/index.html", width)
    link = page.locator("#contents").get_by_role("link", name="5. The sum")
    assert link.is_visible() == (width == 1280)
    page.get_by_role("button", name="Contents").click()
    assert link.is_visible() == (width == 375)


def test_the_theme_switch_recolours_figures_and_formulas_alike_and_is_remembered(visit, address):
    page = visit(f"{address}/05-sum.html")
    colours = """() => [
      getComputedStyle(document.querySelector("path.kde-sum")).stroke,
      getComputedStyle(document.querySelector("math [style*=curve]")).color,
    ]"""
    light = page.evaluate(colours)
    page.get_by_role("button", name="Dark theme").click()
    page.reload()
    curve, formula = page.evaluate(colours)
    assert curve == formula and curve not in light


@pytest.mark.parametrize("from_folder", [True, False])
def test_search_finds_a_chapter(visit, site, address, from_folder):
    page = visit((site / "index.html").as_uri() if from_folder else f"{address}/index.html")
    page.get_by_label("Search the book").fill("mirror")
    page.keyboard.press("Enter")
    page.locator("#search-results").get_by_role("link", name="The boundary leak").first.click()
    expect(page.locator("h1")).to_contain_text("The boundary leak")
