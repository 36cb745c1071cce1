"""Fingers on a phone."""

import numpy as np
import pytest


class Phone:
    def __init__(self, page):
        self.page, self.session = page, page.context.new_cdp_session(page)

    def swipe(self, starts, moves, steps=10):
        """Puts a finger on each start, moves them all at once, and lifts them."""
        for step in range(steps + 1):
            places = np.add(starts, np.multiply(moves, step / max(steps, 1))).tolist()
            fingers = [{"id": i, "x": x, "y": y} for i, (x, y) in enumerate(places)]
            self.send("touchMove" if step else "touchStart", fingers)
        self.send("touchEnd", [])

    def send(self, kind, fingers):
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        self.page.evaluate("new Promise(requestAnimationFrame)")


@pytest.fixture
def phone(visit, address):
    return Phone(visit(f"{address}/index.html", 375, has_touch=True, is_mobile=True))


def place(locator, share=0.5):
    box = locator.bounding_box()
    return box["x"] + share * box["width"], box["y"] + box["height"] / 2


def dots(page):
    return [float(dot.get_attribute("aria-valuenow")) for dot in page.locator(".kde-handle").all()]


@pytest.mark.parametrize("share", [0.35, 0.9], ids=["on the thumb", "on the track"])
@pytest.mark.parametrize("drift", [0, 40])
def test_a_scroll_that_starts_on_a_slider_leaves_it_alone(phone, share, drift):
    slider, value = phone.page.get_by_label("bandwidth h"), phone.page.locator(".kde-value")
    before = slider.input_value(), value.text_content()
    phone.swipe([place(slider, share)], [(-drift, -200)])
    assert phone.page.evaluate("scrollY") > 100
    assert (slider.input_value(), value.text_content()) == before


@pytest.mark.parametrize(("start", "steps"), [(0.35, 10), (0.8, 0)], ids=["slide", "tap"])
def test_a_slide_or_a_tap_sets_a_slider(phone, start, steps):
    slider = phone.page.get_by_label("bandwidth h")
    phone.swipe([place(slider, start)], [np.subtract(place(slider, 0.8), place(slider, start))], steps)
    assert int(slider.input_value()) / int(slider.get_attribute("max")) == pytest.approx(0.82, abs=0.03)
    assert (
        phone.page.locator(".kde-value").text_content() == slider.get_attribute("aria-valuetext") != "0.6 m"
    )


def test_a_finger_drags_the_nearest_dot_and_does_not_scroll_the_page(phone):
    phone.swipe([place(phone.page.get_by_label("dot 3"))], [(100, -100)])
    assert dots(phone.page) == pytest.approx([1.5, 4, 8.8, 5.4, 7.5, 9], abs=0.15)
    assert phone.page.evaluate("scrollY") == 0


def test_two_fingers_move_their_own_dots(phone):
    fingers = [place(phone.page.get_by_label(f"dot {i}")) for i in (1, 6)]
    phone.swipe(fingers, [(25, 0), (-25, 0)])
    assert dots(phone.page) == pytest.approx([2.5, 4, 4.8, 5.4, 7.5, 8], abs=0.15)


def test_the_page_behind_the_open_menu_holds_still(phone):
    page = phone.page
    page.evaluate("scrollTo(0, 300)")
    phone.swipe([place(page.get_by_role("button", name="Contents"))], [(0, 0)], steps=0)
    for start, move in [(700, -600), (700, -600), (700, -600), (30, 600)]:
        phone.swipe([(200, start)], [(0, move)])
    assert page.evaluate("document.getElementById('contents').scrollTop") > 0
    page.keyboard.press("Escape")
    assert page.evaluate("scrollY") == 300
