"""Guesses, questions and sketches, which need no Python."""

import json
import re

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from drive import plain
from notebooks import NOTEBOOKS
from playwright.sync_api import expect
from scipy.stats import norm

from kdeteach.plotting import Dots, Figure
from kdeteach.plotting.page import document, page_script
from kdeteach.practice import Guess, Question, Sketch
from kdeteach.practice.shown import practice_style
from kdeteach.site.extension import SCRIPTS


@pytest.fixture
def ask(visit, tmp_path):
    """Opens a page that holds one question, and a held paragraph."""

    def open_page(asked, **options):
        body = f'<div class="cell" id="cell-a">{asked.html(still=False)}</div>'
        body += '<details class="held"><summary>Show me</summary>Held</details>'
        page = document("Asked", body, practice_style()).replace(
            page_script(), page_script(SCRIPTS / "main.js")
        )
        (tmp_path / "asked.html").write_text(page, "utf-8")
        return visit((tmp_path / "asked.html").as_uri(), **options)

    return open_page


def give(question, answer):
    if isinstance(answer, str):
        question.get_by_role("button", name=plain(answer).replace("'", "’"), exact=True).press("Enter")
    else:
        question.get_by_role("textbox").fill(str(answer))
        question.get_by_role("textbox").press("Enter")


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_by_keys_on_a_phone_every_question_replies_and_every_guess_opens_its_paragraph(
    visit, address, chapter, name
):
    page = visit(f"{address}/{name}.html", 375)
    held = iter(page.locator("details.held").all())
    for id, asked in chapter(name).asked.items():
        question = page.locator(f"#cell-{id} .kde-question")
        hidden = (next(held) if isinstance(asked, Guess) else question.locator("details")).locator("p").last
        expect(hidden).to_be_hidden()
        if isinstance(asked, Sketch):
            question.get_by_role("slider").press("PageUp")
            give(question, "Compare")
        elif isinstance(asked, Guess):
            give(question, "Guess here" if asked.on else asked.options[0] if asked.options else 1)
        elif not asked.replies:
            question.get_by_role("textbox").fill("Because.")
            give(question, "Compare")
        for answer, reply in sorted(getattr(asked, "replies", []), key=lambda pair: pair[1] is True):
            assert reply is True or hidden.is_hidden()
            give(question, answer)
            wanted = "Right." if reply is True else f"Not quite. {plain(reply)}"
            assert plain(question.locator(".kde-reply").text_content()) == wanted
        expect(hidden).to_be_visible()
    assert not any("/python/" in request.url for request in page.requests)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    if chapter(name).asked:
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()


def test_show_me_skips_a_guess_or_a_question_from_either_end(visit, address):
    page = visit(f"{address}/04-bandwidth.html")
    page.get_by_role("button", name="Show me").first.press("Enter")
    expect(page.get_by_text("The closer pair")).to_be_visible()
    expect(page.locator(".kde-question").first).to_be_focused()
    page.locator("details.held summary").nth(1).click()
    expect(page.get_by_text("near the top.")).to_be_visible()
    page.get_by_role("button", name="Show me").last.click()
    expect(page.get_by_text("it holds the same sand")).to_be_visible()
    assert page.locator(".kde-progress").count() == 0


def test_without_script_and_in_print_an_answer_is_a_fold(visit, address):
    page = visit(f"{address}/04-bandwidth.html", java_script_enabled=False)
    for summary, words in [("Answer", "a row of needles"), ("Show me", "The closer pair")]:
        expect(page.get_by_text(words)).to_be_hidden()
        page.get_by_text(summary, exact=True).first.click()
        expect(page.get_by_text(words)).to_be_visible()
    page = visit(f"{address}/04-bandwidth.html")
    page.emulate_media(media="print")
    text = page.locator("main").inner_text()
    assert "The closer pair" in text and "Answer" in text
    assert "a row of needles" not in text and "Show me" not in text


TYPED = {
    "Right.": ["0.25", ".25", "0,25", " 1/4 ", "0.25 m", "h = 0.25", "about 0.252.", "2.5e-1", "+0.25"],
    "A thousand": ["1000", "1,000", "1 000", "1,000.0"],
    "Negative": ["-2", "−2", "- 2"],
    "It is more": ["0", "0,125"],
    "It is less": ["0.3", "25%"],
    "Type one number": ["a quarter", "1/0", "1, 2, 3", "0.2-0.3", "Infinity", "0x10"],
}


def test_a_number_is_read_as_people_type_it(ask):
    page = ask(Question("How far?", {0.25: True, 1000: "A thousand", -2: "Negative"}, answer="So."))
    for reply, texts in TYPED.items():
        for text in texts:
            page.get_by_role("textbox").fill(text)
            page.keyboard.press("Enter")
            assert reply in page.locator(".kde-reply").inner_text(), text


@pytest.mark.parametrize(("within", "near_miss"), [(None, "It is more"), (10, "Right.")])
def test_a_listed_wrong_number_is_never_right_and_a_whole_one_must_be_exact(ask, within, near_miss):
    page = ask(Question("When?", {1956: True, 1962: "Later"}, answer="So.", within=within))
    for number, reply in [(1962, "Later"), (1955, near_miss), (1956, "Right.")]:
        give(page, number)
        expect(page.locator(".kde-reply")).to_contain_text(reply)


def test_a_teachers_words_and_a_readers_stay_text(ask):
    hostile = "</script><img src=x onerror=alert(1)>"
    page = ask(Question(hostile, {hostile: hostile, "b": True}, answer=hostile))
    page.get_by_role("button", name=hostile).click()
    page.get_by_role("button", name="Show me").click()
    assert page.locator("main").inner_text().count(hostile) == 4 and page.locator("img").count() == 0


def test_a_place_is_guessed_by_moving_a_dot_and_is_kept(ask):
    page = ask(Guess("Where?", on=Figure(Dots([5], draggable=True), alt="A dot", xlim=(0, 10)), unit="m"))
    page.get_by_role("slider").press("PageUp")
    page.get_by_role("button", name="Guess here").click()
    page.reload()
    expect(page.locator(".kde-reply")).to_have_text("Your guess: 6 m")
    expect(page.get_by_text("Held")).to_be_visible()
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuenow", "6")


DOTS, H = [2, 3, 7], 0.8


def trace(page, curve, touch):
    """Draws the graph of a function across the pad, in the pixels of the picture's own frame."""
    scene = json.loads(page.locator(".kde-figure script").first.text_content())["panels"][0]
    box, picture = (
        page.locator("clipPath rect").first,
        page.locator(".kde-picture > svg").first.bounding_box(),
    )
    left, top, width, height = (float(box.get_attribute(key)) for key in ("x", "y", "width", "height"))
    shares = np.linspace(0, 1, 97)
    heights = curve(scene["x"]["low"] + shares * (scene["x"]["high"] - scene["x"]["low"]))
    across = picture["x"] + left + shares * width
    down = picture["y"] + top + (height - 2) * (1 - heights / scene["y"]["high"])
    session = page.context.new_cdp_session(page)
    for i, (x, y) in enumerate(zip(across, down, strict=True)):
        if touch:
            kind = "touchMove" if i else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        else:
            page.mouse.move(x, y)
            i or page.mouse.down()
    if touch:
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    else:
        page.mouse.up()


def score(page):
    page.get_by_role("button", name="Compare").click()
    misplaced, area = re.search(
        r"(\d+)% .*? holds ([\d.]+) b", page.locator(".kde-reply").inner_text()
    ).groups()
    return int(misplaced) / 100, float(area)


@pytest.mark.parametrize("touch", [False, True])
def test_a_sketch_is_scored_as_scipy_would_score_it(ask, touch):
    page = ask(Sketch("Draw.", DOTS, H, answer="So."), width=375 if touch else 1280, has_touch=touch)
    x = np.linspace(-5, 15, 2001)
    truth = norm.pdf(x[:, None], DOTS, H).mean(axis=1)
    for curve in [lambda x: norm.pdf(x[:, None], DOTS, H).mean(axis=1), lambda x: 1.3 * norm.pdf(x, 4, 1.6)]:
        expect(page.get_by_role("button", name="Compare")).to_be_disabled()
        trace(page, curve, touch)
        area = np.trapezoid(curve(x), x)
        wanted = (np.trapezoid(abs(curve(x) - truth), x) + abs(area - 1)) / 2, area
        assert score(page) == pytest.approx(wanted, abs=0.04)
        expect(page.locator("path.kde-sum")).to_be_visible()
        page.get_by_role("button", name="Start again").click()
        expect(page.locator("path.kde-sum")).to_be_hidden()


def test_a_sketch_by_keys_carries_the_pen_and_outlasts_a_reload(ask):
    page = ask(Sketch("Draw.", DOTS, H, answer="So."))
    for key in ["PageUp"] + ["ArrowRight"] * 60:
        page.get_by_role("slider").press(key)
    level = float(page.get_by_role("slider").get_attribute("aria-valuenow"))
    page.reload()
    assert score(page)[1] == pytest.approx(level * (5 + 7 * H), abs=0.01) and level > 0


SECRETS = ["lifted", "centimetres, and the automatic", "were late"]


def test_the_mysteries_are_not_given_away_by_keys_by_the_code_or_by_search(visit, address):
    page = visit(f"{address}/12-histogram-or-kde.html")
    figure = page.locator("#figure-exam")
    figure.get_by_label("none").focus()
    for _ in range(3):
        page.keyboard.press("ArrowRight")
        expect(figure).to_contain_text("under wraps")
    page.keyboard.press("Space")
    expect(figure.get_by_label("ECDF")).to_be_checked()
    page.evaluate("document.querySelectorAll('details.hide').forEach(fold => fold.open = true)")
    assert all(secret in page.content() for secret in SECRETS)
    assert not any(secret in page.locator("main").inner_text() for secret in SECRETS)
    for words, finds in [("lifted", False), ("tampered", True), ("exam", True), ("clinic", True)]:
        page.goto(f"{address}/search.html?q={words}")
        expect(page.locator(".search-summary")).to_contain_text(re.compile("finished|did not match"))
        page.wait_for_load_state("networkidle")
        results = page.locator("#search-results").inner_text()
        assert ("Histogram or KDE" in results) == finds
        assert not any(secret in results for secret in SECRETS)
