"""The reader's work: kept, shared between tabs, handed in, and cleared."""

import json
from pathlib import Path

import nbformat
import pytest
from drive import edit, run_cell
from marking import EXERCISES
from playwright.sync_api import expect

pytestmark = pytest.mark.usefixtures("python")
#: A store in the format's version 1, as the browser wrote it. It never changes.
SAMPLE = json.loads((Path(__file__).parent / "saved-work-1.json").read_text("utf-8"))
SOLUTION = EXERCISES["one_bump"].solution
EXERCISE = "04-exercise-one-bump"


@pytest.fixture
def page(visit, address):
    return visit(f"{address}/04-bandwidth.html")


def choose(page, option):
    page.get_by_role("button", name=option, exact=True).click()


def menu(page):
    return page.locator("#contents a", has_text="4. Bandwidth")


def second_tab(page, name="04-bandwidth"):
    (other := page.context.new_page()).goto(page.url.replace("04-bandwidth", name))
    return other


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the notebook").click()
    notebook = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(notebook)
    return {cell.id: cell for cell in notebook.cells}


def test_work_outlasts_a_reload_and_back_and_ticks_the_menu(page):
    choose(page, "near 0.6 m")
    choose(page, "It becomes needles")
    expect(menu(page)).to_contain_text("1 of 3 done")
    run_cell(page.locator(".kde-exercise"), SOLUTION)
    choose(page, "The same")
    page.locator("[rel=next]").click()
    expect(menu(page)).to_contain_text("(done)")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.get_by_text("The closer pair")).to_be_visible()
        expect(page.get_by_role("button", name="The same")).to_have_attribute("aria-pressed", "true")
        expect(page.locator(".kde-exercise .cell_input")).to_contain_text("u = (x - dot) / h")
    expect(run_cell(page.locator(".kde-exercise"))).to_contain_text("Right.")


def test_the_sample_of_version_1_opens_whole(page, address):
    page.evaluate(
        "(sample) => Object.entries(sample).forEach((pair) => localStorage.setItem(...pair))", SAMPLE
    )
    for key, text in SAMPLE.items():
        (*_, name, id), record = key.split("/"), json.loads(text)
        page.goto(f"{address}/{name}.html")
        cell = page.locator(f"#cell-{id}")
        if "aside" in record:
            expect(cell.get_by_role("button", name="Bring mine back")).to_be_visible()
        elif "code" in record:
            assert cell.locator(".cell_input pre").text_content().strip() == record["code"].strip()
        elif isinstance(record.get("answer"), list):
            expect(cell).to_contain_text("You misplaced")
        elif record.get("shown"):
            expect(cell.locator(".kde-open")).to_be_visible()
        elif cell.get_by_role("textbox").count():
            expect(cell.get_by_role("textbox")).to_have_value(record.get("draft") or record["answer"])
        else:
            assert record["answer"] in "".join(
                cell.locator("[aria-pressed=true], .kde-reply").all_inner_texts()
            )
    page.goto(f"{address}/04-bandwidth.html")
    expect(menu(page)).to_contain_text("(done)")
    expect(run_cell(page.locator("#cell-04-bandwidth-4"))).to_contain_text("Peaks: 2.")
    assert page.evaluate("({ ...localStorage })") == SAMPLE


def test_work_from_another_edition_and_a_damaged_record_do_no_harm(page):
    records = {
        "a-cell-that-has-gone": '{"code": "mine = 1"}',
        "04-question-more-say": '{"answer": "An option that has gone"}',
        "04-question-centimetres": "{not json",
        "04-guess-first-to-join": "null",
        EXERCISE: '{"code": 7, "ran": [], "done": "yes"}',
    }
    for id, text in records.items():
        page.evaluate("(pair) => localStorage.setItem(...pair)", [f"kdeteach-work/1/04-bandwidth/{id}", text])
    page.reload()
    assert page.locator(".kde-open, .kde-progress").count() == 0
    cells = downloaded(page)
    assert cells["a-cell-that-has-gone"].source == "mine = 1" and "return ..." in cells[EXERCISE].source
    assert "An option that has gone" in cells["answer-04-question-more-say"].source


def test_the_downloaded_notebook_holds_edits_and_answers_and_no_stale_output(page):
    untouched = downloaded(page)
    edit(page.locator(".kde-exercise"), SOLUTION)
    edit(page.locator("#cell-04-bandwidth-10"), "print('é \\\\ </script>')")
    choose(page, "Less")
    cells = downloaded(page)
    assert (
        cells[EXERCISE].source == SOLUTION and cells["04-bandwidth-10"].source == "print('é \\\\ </script>')"
    )
    assert cells["04-mark-one-bump"].outputs == cells["04-bandwidth-10"].outputs == []
    answer = cells["answer-04-question-more-say"]
    assert (answer.cell_type, answer.source) == ("raw", "My answer: Less")
    changed = {id for id in cells if cells[id] != untouched.get(id)}
    assert changed == {EXERCISE, "04-mark-one-bump", "04-bandwidth-10", answer.id}


def test_two_tabs_keep_each_others_work_and_follow_it(page):
    other = second_tab(page)
    edit(page.locator(".kde-exercise"), "first = 1")
    edit(other.locator("#cell-04-bandwidth-10"), "second = 2")
    choose(other, "The same")
    expect(other.locator(".kde-exercise")).to_contain_text("first = 1")
    edit(other.locator(".kde-exercise"), "third = 3")
    for look in (lambda: None, page.reload):
        look()
        expect(page.locator(".kde-exercise")).to_contain_text("third = 3")
        expect(page.locator("#cell-04-bandwidth-10")).to_contain_text("second = 2")
        expect(menu(page)).to_contain_text("1 of 3 done")


def test_clearing_asks_first_and_takes_only_our_own_keys(page):
    page.evaluate("localStorage.setItem('other', 'kept')")
    other = second_tab(page, "01-dots")
    other.get_by_role("button", name="Show me").last.click()
    choose(page, "The same")
    edit(page.locator(".kde-exercise"), "mine = 1")
    choose(page, "Clear this page")  # and the question is dismissed
    assert page.evaluate("localStorage.length") == 4
    page.on("dialog", lambda dialog: dialog.accept())
    choose(page, "Clear this page")
    expect(page.locator(".kde-exercise")).to_contain_text("return ...")
    assert page.locator(".kde-open, .kde-progress").count() == 0 and other.locator(".kde-open").count() == 1
    choose(page, "Clear the whole book")
    expect(other.locator(".kde-open")).to_have_count(0)
    assert page.evaluate("({ ...localStorage })") == {"other": "kept"}


FILL = """for (let size = 2 ** 22, i = 0; size >= 1; i++)
  try { localStorage.setItem(`${i}`, "x".repeat(size)); } catch { size /= 2; }"""
REFUSE = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('Refused'); } })"


@pytest.mark.parametrize(("script", "cause"), [(FILL, "full"), (REFUSE, "switched off")])
def test_a_store_that_is_full_or_refused_is_said_and_the_download_still_has_the_work(page, script, cause):
    page.add_init_script(script)
    page.reload()
    choose(page, "The same")
    expect(page.get_by_role("alert")).to_contain_text(f"storage is {cause}")
    expect(page.get_by_text("it holds the same sand")).to_be_visible()
    edit(page.locator(".kde-exercise"), "mine = 1")
    assert downloaded(page)[EXERCISE].source == "mine = 1"


def test_once_there_is_room_again_the_waiting_work_is_saved(page):
    page.evaluate(f"() => {{ {FILL} }}")
    choose(page, "The same")
    page.evaluate("localStorage.removeItem('0')")
    choose(page, "near 0.6 m")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.reload()
    expect(page.locator(".kde-open")).to_have_count(2)
