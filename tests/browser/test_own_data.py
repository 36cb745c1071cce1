import json
import os
import shutil

import drive
import numpy as np
import openpyxl
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from kdeteach import samples
from kdeteach.cli import main
from kdeteach.report import check_column
from kdeteach.tables import PAGE_LIMIT, read_text

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture
def page(visit, site, address):
    if not (site / "_static" / "python").is_dir():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Pyodide needs npm and a network.")
    return visit(f"{address}/15-your-data.html")


def test_the_pages_report_equals_the_commands_and_no_data_leaves(page, tmp_path, capsys):
    def compare(file, *options):
        expect(page.get_by_role("status")).to_contain_text("The report is below", timeout=180_000)
        capsys.readouterr()
        assert main(["check", str(file), "--json", *options]) == 0
        wanted = json.loads(capsys.readouterr().out)
        assert wanted["findings"]
        shown = page.locator(".kde-result li").all_text_contents()
        assert shown == [f"{found['kind']} {found['message']}" for found in wanted["findings"]]
        facts = page.locator(".kde-report").first.text_content()
        assert f"{wanted['used']:,} values used, {wanted['skipped']} skipped" in facts
        assert wanted["column"] in facts and f"{wanted['h']:.4g}" in facts
        assert page.locator(".kde-result pre").text_content().endswith(wanted["code"].split("\n\n", 1)[1])
        expect(page.locator(".kde-result svg")).to_be_visible()

    assert not any("/python/" in request.url for request in page.requests)
    expect(page.locator(".kde-result")).to_contain_text("A worked example")

    pasted = "\n".join(f"{value:.3f}".replace(".", ",") for value in samples.waiting_times) + "\nNA\n2,5"
    (tmp_path / "pasted.txt").write_text(pasted)
    page.locator("textarea").fill(pasted)
    page.get_by_label("Lowest possible").fill("0")
    page.get_by_role("button", name="Check").click()
    expect(page.locator("progress")).to_be_visible()
    compare(tmp_path / "pasted.txt", "--min", "0")
    page.get_by_label("Lowest possible").fill("")

    rows = [["row", HOSTILE, "é"], *([i, value, 1] for i, value in enumerate(samples.spike.tolist()))]
    (tmp_path / "a.csv").write_text("\n".join(";".join(map(str, row)) for row in rows), "cp1252")
    book = openpyxl.Workbook()
    for row in [*rows, [0, -999, 1]]:
        book.active.append(row)
    book.save(tmp_path / "b.xlsx")
    for file in (tmp_path / "a.csv", tmp_path / "b.xlsx"):
        page.get_by_label("Pick a sample").check()
        page.get_by_label("Open a file").check()
        page.locator("[type=file]").set_input_files(file)
        expect(page.get_by_role("status")).to_contain_text("3 numeric columns", timeout=60_000)
        page.get_by_role("combobox", name="Column").select_option(HOSTILE)
        compare(file, "--column", HOSTILE)
        assert page.locator(".kde-own img").count() == 0
    assert Axe().run(page).violations_count == 0

    page.get_by_label("Paste numbers").check()
    page.locator("textarea").fill("no numbers here")
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".kde-error")).to_contain_text("no column of numbers")
    assert page.locator(".kde-result").text_content() == ""
    assert all(request.method == "GET" and "?" not in request.url for request in page.requests)


def test_a_file_past_the_limit_is_refused_before_python_is_fetched(page, tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(PAGE_LIMIT + 1)
    page.get_by_label("Open a file").check()
    page.locator("[type=file]").set_input_files(tmp_path / "big.csv")
    expect(page.locator(".kde-error")).to_contain_text("50 MB")
    assert not any("/python/" in request.url for request in page.requests)


def test_a_site_without_the_runtime_offers_the_notebook_and_the_command(visit, site, tmp_path):
    shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("python"))
    file = tmp_path / "site" / "15-your-data.html"
    file.write_text(file.read_text().replace(' data-python="_static/python/"', ""))
    with drive.served(tmp_path / "site") as address:
        page = visit(f"{address}/15-your-data.html")
    expect(page.locator(".kde-own")).to_contain_text("kdeteach check FILE")
    assert page.locator("textarea").count() == 0


def test_a_saved_report_is_live_and_its_header_stays_text(show):
    columns = read_text("\n".join([HOSTILE, *map(str, np.round(samples.waiting_times, 3))]))
    page = show(check_column(columns, None, (None, None), "a.csv"))
    expect(page.locator(".kde-report").first).to_contain_text(HOSTILE)
    assert page.locator("img").count() == 1
    before = page.locator("path.kde-sum").first.get_attribute("d")
    page.get_by_role("button", name="Sheather-Jones").click()
    assert page.locator("path.kde-sum").first.get_attribute("d") != before
    assert Axe().run(page).violations_count == 0
