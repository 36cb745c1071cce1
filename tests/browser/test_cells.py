"""Cells that run in the page, on the browser's own Python."""

import ast
import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from drive import edit, plain, run_cell
from marking import EXERCISES, right_answers
from notebooks import NOTEBOOKS
from playwright.sync_api import expect

from kdeteach.site.places import BOOK

pytestmark = pytest.mark.usefixtures("python")
RIGHT_BUMP = EXERCISES["one_bump"].solution


def stored(cell, kind):
    outputs = [each for each in cell["outputs"] if each["output_type"] == kind]
    return "".join("".join(each.get("text") or each["data"]["text/plain"]) for each in outputs)


def printed(output):
    assert output.locator(":scope > .kde-traceback").all_text_contents() == []
    return "".join(output.locator(".kde-printed").all_text_contents())


def with_its_value_printed(code):
    tree = ast.parse(code)
    last = ast.unparse(tree.body.pop())
    return f"{ast.unparse(tree)}\nprint(repr({last}))"


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_runnable_cell_gives_the_notebooks_stored_text(visit, address, name):
    page = visit(f"{address}/{name}.html")
    cells = json.loads((BOOK / f"{name}.ipynb").read_text("utf-8"))["cells"]
    runnable = 0
    for before, cell in zip(cells, cells[1:], strict=False):
        tags = " ".join(cell["metadata"].get("tags", []))
        marks = "exercise" in before["metadata"].get("tags", [])
        if cell["cell_type"] != "code" or marks or re.search("needs-|remove-input", tags):
            continue
        runnable += 1
        on_page, value = page.locator(f"#cell-{cell['id']}.kde-cell"), stored(cell, "execute_result")
        output = run_cell(on_page)
        if value.startswith("Figure:"):
            expect(output.locator("figure.kde-live .kde-picture > svg")).to_be_visible()
        if "exercise" in tags:
            expect(output).to_contain_text("Not started.")
        if value:  # a figure's text form holds its numbers
            output = run_cell(on_page, with_its_value_printed("".join(cell["source"])))
        assert printed(output).rstrip() == (stored(cell, "stream") + value).rstrip(), cell["id"]
    assert page.locator(".kde-cell").count() == runnable > 0
    assert len(page.workers) == 1


@pytest.mark.parametrize("name", EXERCISES)
def test_in_the_page_right_answers_pass_and_each_slip_gets_its_message(visit, address, name):
    exercise = EXERCISES[name]
    [book] = [file for file in BOOK.glob("*.ipynb") if f"{name}.mark(globals" in file.read_text("utf-8")]
    page = visit(f"{address}/{book.stem}.html")
    cell = page.locator(".kde-exercise").filter(has=page.locator(f"xpath=script[contains(., '{name}.mark')]"))
    cell.get_by_text("Hint", exact=True).click()
    cell.get_by_text("Solution", exact=True).click()
    for code in [cell.locator(".kde-solution pre").inner_text(), *right_answers(name)]:
        output = run_cell(cell, code)
        assert output.locator(".kde-feedback").text_content().startswith("Right.")
        expect(output.locator(".kde-picture > svg")).to_be_visible()
    for slip in exercise.slips:
        said = run_cell(cell, exercise.with_slips(slip)).locator(".kde-feedback").text_content()
        assert said.startswith("Not yet.") and plain(said).endswith(plain(slip.message))


@pytest.fixture
def page(visit, address):
    return visit(f"{address}/04-bandwidth.html")


@pytest.fixture
def cell(page):
    return page.locator("#cell-04-bandwidth-10")


def press(cell, name):
    cell.get_by_role("button", name=name, exact=True).click()


def test_nothing_is_fetched_until_asked_and_an_edit_fetches_only_the_editor(page, cell):
    def fetched():
        return {re.search(r"/python/(\w+)", each.url)[1] for each in page.requests if "/python/" in each.url}

    page.wait_for_load_state("networkidle")
    assert fetched() == set()
    edit(cell, "print(1)")
    assert fetched() == {"files", "editor"}
    page.reload()
    page.wait_for_load_state("networkidle")
    assert page.workers == [] and "print(1)" in cell.inner_text()


def test_by_keys_alone_a_cell_is_edited_run_and_left(page, cell):
    cell.locator(".cell_input pre").press("Enter")
    expect(cell.get_by_role("textbox")).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("three.sum().round(1).item()")
    page.keyboard.press("Shift+Enter")
    expect(cell.locator(".kde-output")).to_have_text("14.2", timeout=60_000)
    page.keyboard.press("Tab")
    expect(cell.get_by_role("button", name="Run")).to_be_focused()


def test_an_edit_above_reaches_a_live_figure_below_until_it_is_put_back(page):
    data, figure = page.locator("#cell-04-bandwidth-data"), page.locator("#cell-04-bandwidth-4")
    run_cell(data, "import numpy as np\nthree = np.array([3, 4, 5, 6, 7])")
    output = run_cell(figure)
    expect(output).to_contain_text("Peaks: 5.")
    output.get_by_role("slider").press("End")
    expect(output).to_contain_text("Peaks: 1.")
    press(data, "Put back")
    expect(run_cell(figure)).to_contain_text("Peaks: 3.")
    expect(page.locator("#figure-heaps-join").get_by_role("button", name="Copy link")).to_be_visible()
    page.reload()
    press(data, "Bring mine back")
    run_cell(data)
    expect(run_cell(figure)).to_contain_text("Peaks: 5.")


def test_typing_in_an_untouched_exercise_replaces_its_three_dots(page):
    press(cell := page.locator(".kde-exercise"), "Edit")
    expect(cell.get_by_role("textbox")).to_be_focused()
    page.keyboard.type("my_K((x - dot) / h) / h")
    expect(run_cell(cell)).to_contain_text("Right.")


def test_put_back_restores_the_code_and_its_output(cell):
    output = cell.locator(".kde-output").inner_text()
    expect(run_cell(cell, "a = 1\nb = c")).to_contain_text("Line 2: b = c\nNameError")
    press(cell, "Put back")
    expect(cell.get_by_role("textbox")).to_contain_text("def K(u):")
    assert cell.locator(".kde-output").inner_text() == output


def test_an_endless_loop_is_stopped_keeps_its_edit_and_spoils_no_other_cell(page, cell):
    above = page.locator("#cell-04-bandwidth-data")
    edit(above, "while True: print('again')")
    press(above, "Run")
    expect(above).to_contain_text("Running", timeout=60_000)
    press(above, "Stop")
    expect(above).to_contain_text("Stopped.")
    expect(above.get_by_role("textbox")).to_have_text("while True: print('again')")
    assert "h 0.25  peak 1.60" in printed(run_cell(cell))
    press(above, "Run")
    expect(above).to_contain_text("Running")
    assert printed(run_cell(above, "print('mended')")) == "mended\n"


def test_output_stays_text_and_a_flood_is_cut(page, cell):
    hostile = "<img src=x onerror=alert(1)>"
    for code in [f"print({hostile!r})", repr(hostile), f"raise ValueError({hostile!r})"]:
        expect(run_cell(cell, code)).to_contain_text(hostile)
    figure = f"Figure(Dots(three), Label({hostile!r}, 5), Readout('{{}}', {hostile!r}), alt={hostile!r})"
    expect(run_cell(cell, figure).locator("svg")).to_contain_text(hostile)
    assert cell.locator("img").count() == 0
    lines = printed(run_cell(cell, "for i in range(10**5): print(i)")).splitlines()
    assert len(lines) == 201 and "cut" in lines[-1]


def test_one_worker_serves_a_cell_and_the_form(visit, address):
    page = visit(f"{address}/15-your-data.html")
    report = run_cell(page.locator("#cell-15-your-data-4"), "from kdeteach import *\ncheck(samples.spike)")
    expect(report.locator(".kde-report").last).to_contain_text("spike")
    expect(run_cell(page.locator("#cell-15-your-data-2"))).to_contain_text("A worked example")
    page.get_by_label("Pick a sample").check()
    expect(page.get_by_role("status")).to_contain_text("The report is below", timeout=60_000)
    assert len(page.workers) == 1


def test_a_cell_that_needs_seaborn_says_where_it_runs(visit, address):
    cell = visit(f"{address}/07-seaborn.html").locator("#cell-07-seaborn-17")
    expect(cell).to_contain_text("This cell needs seaborn. It runs in the notebook")
    assert cell.get_by_role("button", name="Run").count() == 0


def test_from_a_folder_the_page_says_why_no_code_runs_and_has_no_dead_button(visit, site):
    page = visit((site / "04-bandwidth.html").as_uri())
    expect(page.locator(".kde-exercise")).to_contain_text("opened from a folder")
    assert page.get_by_role("button", name="Run").count() == 0
    expect(page.locator("#cell-04-bandwidth-10")).to_contain_text("peak 1.60")
    page.get_by_role("link", name="Download the notebook").click()
    expect(page.get_by_role("alert")).to_contain_text("_sources/04-bandwidth.ipynb")


def test_if_python_does_not_arrive_the_cell_says_so_and_keeps_its_output(browser, address):
    with browser.new_context() as context:
        (page := context.new_page()).goto(f"{address}/04-bandwidth.html")
        context.route("**/python/**", lambda route: route.abort())
        cell = page.locator("#cell-04-bandwidth-10")
        expect(run_cell(cell)).to_contain_text("peak 1.60")
        expect(cell).to_contain_text("Python could not start")
        context.unroute("**/python/**")
        assert printed(run_cell(cell, "print(1)")) == "1\n"


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_on_a_phone_an_exercise_fits_and_passes_axe_at_every_stage(visit, address, scheme):
    page = visit(f"{address}/04-bandwidth.html", 375, color_scheme=scheme, has_touch=True)
    cell = page.locator(".kde-exercise")
    cell.locator(".cell_input pre").tap()
    for code in ["print('long ' * 99); 1 / 0", RIGHT_BUMP.replace("(u) / h", "(u)"), RIGHT_BUMP]:
        cell.get_by_role("textbox").wait_for()
        run_cell(cell, code)
        page.keyboard.press("Shift+Tab")
        page.keyboard.type(" ")  # the output is now stale
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") == 375
