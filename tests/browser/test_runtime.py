"""python.js, the worker and the editor, on an empty page whose cell runner only runs code and prints."""

import os
import shutil
import socket
import tempfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unittest.mock import patch

import pytest
from axe_playwright_python.sync_playwright import Axe
from drive import write_page
from playwright.sync_api import expect

from kdeteach.plotting import palette
from kdeteach.plotting.joiner import join
from kdeteach.site import archives, runtime, toolbox
from kdeteach.site.places import PACKAGE

OUTCOME = "(code) => run(code).catch((error) => error.name + ': ' + error.message)"
# Takes code and gives what it prints, so that the runtime can be tried without the book's cells.
PLAIN_RUNNER = """
import contextlib, io

names = {}

def answer(code):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            exec(code, names)
        except Exception as error:
            print(repr(error))
    return printed.getvalue()
"""


def bare_site(box, folder):
    """The book's runtime, with the plain runner, and an empty page that has python.js and `run(code)`."""
    with tempfile.TemporaryDirectory() as scratch:
        package = shutil.copytree(
            PACKAGE, Path(scratch, "kdeteach"), ignore=shutil.ignore_patterns("practice")
        )
        (package / "practice").mkdir()
        (package / "practice" / "runner.py").write_text(PLAIN_RUNNER)
        with patch.object(archives, "PACKAGE", package):
            runtime.install(box, folder / "python")
    run = 'const run = (code) => askPython("cell", code, () => {});'
    write_page(folder, join(toolbox.SCRIPTS / "python.js") + run)
    return folder


class Handler(SimpleHTTPRequestHandler):
    """Gives no advice on caching. It notes what it sends, and cuts short the parts that it is told to."""

    def copyfile(self, source, target):
        self.server.sent.append(part := self.path.rpartition("/")[2].partition(".")[0])
        target.write(source.read(100 if part in self.server.cut else -1))

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not (box := runtime.fetch()):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Pyodide needs a network.")
    return bare_site(box, tmp_path_factory.mktemp("bare"))


@pytest.fixture
def server(folder, tmp_path):
    site = shutil.copytree(folder, tmp_path / "site", copy_function=shutil.copy)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server:
        server.site, server.sent, server.cut = site, [], set()
        server.address = f"http://127.0.0.1:{server.server_port}/index.html"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def page(browser, server):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(server.address)
        yield page


def run(page, code):
    return page.evaluate(OUTCOME, code)


def test_calls_queue_on_one_python_and_each_hears_its_own_start(page, server):
    assert page.evaluate("whyNoPython()") == "" and server.sent == ["index"]
    replies, heard = page.evaluate("""async () => {
      const heard = [];
      const ask = (code, i) => askPython("cell", code, (text, share) => heard.push([i, text, share ?? null]));
      return [await Promise.all(["x = 6; print(x)", "print(7 * x)"].map(ask)), heard];
    }""")
    assert replies == ["6\n", "42\n"]
    assert heard[-2:] == [[0, "Running…", None], [1, "Running…", None]]
    assert [0, "Starting Python…", None] in heard
    assert heard[0][1].startswith("Fetching Python") and 0 < heard[0][2] < 1
    assert not {"editor", "chardet", "openpyxl"} & set(server.sent)


def test_what_a_student_might_import_is_there(page):
    modules = """array ast asyncio bisect calendar cmath collections copy csv dataclasses datetime decimal
        difflib doctest enum fractions functools heapq itertools json logging math operator pathlib pickle
        pprint random re statistics string textwrap time timeit typing unittest urllib.request numpy.fft
        numpy.linalg numpy.ma numpy.polynomial numpy.random numpy.testing"""
    assert run(page, f"import {', '.join(modules.split())}") == ""
    assert (
        run(page, "print(numpy.linalg.det([[2, 0], [0, 1]]), numpy.fft.fft([1, 1]).real)") == "2.0 [2. 0.]\n"
    )
    assert "arithmetic mean" in run(page, "help(numpy.mean)")
    assert "EOFError" in run(page, "time.sleep(0.01); input()")


def test_stop_works_at_any_stage_and_nothing_is_downloaded_twice(page, server):
    stop_at = """async (stage) => {
      const progress = (text) => text.startsWith(stage) && stopPython();
      const calls = [askPython("cell", "while True: pass", progress), run("print(1)")];
      if (!stage) stopPython();
      return Promise.all(calls.map((call) => call.catch((error) => error.name)));
    }"""
    for stage in ["", "Fetching", "Starting"]:
        assert page.evaluate(stop_at, stage) == ["AbortError"] * 2
    assert run(page, "x = 1") == ""
    server.sent.clear()
    assert page.evaluate(stop_at, "Running") == ["AbortError"] * 2
    assert "NameError" in run(page, "x")
    second = page.context.new_page()
    second.goto(server.address)
    assert run(second, "print(2)") == "2\n"
    assert set(server.sent) <= {"index", "files"}


def test_a_long_run_is_never_timed_out(page):
    page.clock.install()
    page.evaluate("""() => new Promise((running) => {
      const progress = (text) => text === "Running…" && running();
      window.reply = askPython("cell", "import time; time.sleep(1)", progress);
    })""")
    page.clock.fast_forward("30:00")
    assert page.evaluate("reply") == ""


def test_a_python_that_dies_says_so_and_the_next_call_starts_afresh(page):
    assert run(page, "import os; os._exit(1)") == "Error: Python was told to exit."
    assert run(page, "import os; os.abort()").startswith("Error: Python had to stop")
    assert run(page, "print(1)") == "1\n"


def test_a_download_that_is_cut_short_is_said_and_tried_afresh(page, server):
    for part in ["files", "worker", "emscripten", "interpreter", "stdlib", "kdeteach"]:
        with page.context.browser.new_context() as context:
            (fresh := context.new_page()).goto(server.address)
            server.cut = {part}
            assert "download did not finish" in run(fresh, "print(1)"), part
            if part in ("emscripten", "kdeteach"):
                server.cut = set()
                assert run(fresh, "print(1)") == "1\n"


def test_a_page_that_outlives_its_edition_finds_the_new_files(page, server):
    page.evaluate("loadEditor().then(() => {})")
    old, listing = next(server.site.glob("python/kdeteach.*")), server.site / "python" / "files.json"
    old.rename(old.with_name("kdeteach.new.bin"))
    listing.write_text(listing.read_text().replace(old.name, "kdeteach.new.bin"))
    os.utime(listing, (later := listing.stat().st_mtime + 60, later))
    assert "download did not finish" in run(page, "print(1)")
    assert run(page, "print(1)") == "1\n"


def test_the_readers_code_reaches_no_server(page):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        url = f"http://127.0.0.1:{port}/a.whl"
        for code in [
            f"import js; js.fetch('{url}')",
            f"from js import XMLHttpRequest as X; r = X.new(); r.open('GET', '{url}'); r.send()",
            f"from pyodide.code import run_js; run_js('fetch(\"{url}\")')",
            f"from pyodide.http import open_url; open_url('{url}')",
            f"from pyodide.http import pyfetch; pyfetch('{url}').send(None)",
            f"import pyodide_js; pyodide_js.loadPackage('{url}')",
            f"from urllib.request import urlopen; urlopen('{url}', timeout=1)",
            f"import socket; socket.create_connection(('127.0.0.1', {port}), 1).send(b'data')",
        ]:
            assert "Error(" in run(page, code), code
        listener.settimeout(0.5)
        with pytest.raises(TimeoutError):
            listener.accept()


def test_where_python_cannot_start_the_cause_is_given(page, server):
    page.evaluate("delete window.WebAssembly")
    assert "WebAssembly" in page.evaluate("whyNoPython()") and "WebAssembly" in run(page, "1")
    page.goto((server.site / "index.html").as_uri())
    assert "kdeteach serve" in page.evaluate("whyNoPython()")
    page.evaluate("delete document.documentElement.dataset.python")
    assert "built without Python" in page.evaluate("whyNoPython()")


def open_editor(page, code):
    """An editor in a code block of the book, above a link. `heard` lists what it tells the page."""
    page.add_style_tag(content=palette.css() + (PACKAGE / "site/theme/static/book.css").read_text("utf-8"))
    page.evaluate(
        """async (code) => {
          const main = document.querySelector("main");
          main.innerHTML += '<div class="highlight"></div><a href="#">Next</a><pre>x</pre>';
          window.heard = [];
          const changed = (code) => heard.push(code);
          const options = { code, label: "Code", changed, run: () => heard.push("run") };
          window.editor = (await loadEditor())(main.querySelector("div"), options);
        }""",
        code,
    )
    return page.get_by_role("textbox", name="Code")


def test_the_editor_indents_runs_undoes_and_lets_tab_go(page, server):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 12})  # a slow phone
    box, last = open_editor(page, "def f(x):"), partial(page.evaluate, "heard.at(-1)")
    page.evaluate("editor.focus(9)")
    page.keyboard.type('\nreturn ("a')
    assert last() == 'def f(x):\n    return ("a'
    page.keyboard.type('")\n')
    page.keyboard.type("if x:\n")
    indented = last()
    page.keyboard.press("Backspace")
    assert indented == last() + "    "
    typed = last()

    page.evaluate("heard.length = 0; editor.setCode('y = 1')")
    page.keyboard.press("Shift+Enter")
    expect(box).to_have_text("y = 1")
    assert page.evaluate("heard") == ["run"]
    page.keyboard.press("ControlOrMeta+z")
    assert last() == typed
    page.keyboard.press("Tab")
    expect(page.get_by_role("link")).to_be_focused()
    assert set(server.sent) == {"index", "files", "editor"}


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_editor_looks_like_the_books_code_and_passes_axe(page, theme):
    page.evaluate("(theme) => document.documentElement.dataset.theme = theme", theme)
    box = open_editor(page, "def f(x):  # a comment\n    return 'a', 1.5, None")
    box.click()
    font = "(element) => getComputedStyle(element).font"
    assert box.evaluate(font) == page.locator("pre").evaluate(font)
    expect(page.locator(".cm-editor")).to_have_css("outline-style", "solid")
    assert Axe().run(page).violations_count == 0


def test_on_a_phone_the_editor_takes_a_tap_wraps_and_is_not_zoomed(browser, server):
    with browser.new_context(viewport={"width": 375, "height": 700}, has_touch=True) as context:
        (page := context.new_page()).goto(server.address)
        box = open_editor(page, "x = " + "1 + " * 40 + "1")
        box.tap()
        expect(box).to_be_focused()
        expect(box).to_have_css("font-size", "16px")
        expect(box).to_have_attribute("autocapitalize", "off")
        assert box.bounding_box()["width"] < 375


def test_an_editor_that_did_not_arrive_can_be_asked_for_again(page, server):
    server.cut = {"editor"}
    assert "could not be fetched" in page.evaluate("loadEditor().catch((error) => error.message)")
    server.cut = set()
    assert page.evaluate("loadEditor().then((make) => typeof make)") == "function"
