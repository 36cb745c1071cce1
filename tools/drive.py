"""Starts Chromium, a web server and JupyterLab on this machine, for the tests and the benchmarks."""

import gzip
import os
import re
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from kdeteach.site.build import build
from kdeteach.site.places import BOOK
from kdeteach.site.serve import listen

NO_CHROMIUM = "No Chromium. Put one on PATH, or run: .venv/bin/playwright install chromium"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def built_site():
    return build(BOOK / "_build" / "html", reuse=True)


@contextmanager
def chromium():
    """The Chromium on PATH, or else Playwright's own, or else None."""
    with sync_playwright() as playwright:
        found = [*map(shutil.which, ["chromium", "chromium-browser"]), playwright.chromium.executable_path]
        path = next((path for path in found if path and Path(path).exists()), None)
        yield path and playwright.chromium.launch(executable_path=path, args=QUIET)


@contextmanager
def served(folder):
    with listen(folder, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def running(command, folder, pattern, seconds=120, **env):
    """Runs a server in the folder, and gives the first match of the pattern in what it prints."""
    log = Path(folder) / "server.log"
    with log.open("w") as file:
        process = subprocess.Popen(command, cwd=folder, stdout=file, stderr=file, env=os.environ | env)
    try:
        deadline = time.monotonic() + seconds
        while not (match := re.search(pattern, log.read_text())):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.1)
        yield match
    finally:
        process.terminate()
        process.wait(30)


@contextmanager
def jupyter_lab(folder, python=sys.executable):
    """`kdeteach lab` in the folder, with settings of its own. Gives a function from a path to its address."""
    settings = Path(folder) / "settings" / "@jupyterlab" / "notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    private = {
        "JUPYTERLAB_SETTINGS_DIR": str(settings.parents[1]),
        "JUPYTERLAB_WORKSPACES_DIR": str(settings),
    }
    command = [python, "-m", "kdeteach", "lab", "--no-browser"]
    with running(command, folder, r"(http://127\.0\.0\.1:\d+)/lab\S*(token=\w+)\s", **private) as match:
        _wait_until_listening(int(match[1].rpartition(":")[2]))  # Jupyter prints its address a moment early
        yield lambda path: f"{match[1]}/{path}?{match[2]}"


def _wait_until_listening(port, seconds=30):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.1)
    raise RuntimeError(f"Nothing listens on port {port}.")


def run_notebook(page, address, name):
    """Opens a notebook in JupyterLab, and runs every cell."""
    page.goto(address(f"lab/tree/{name}") + "&reset")
    page.get_by_text(re.compile(r"\| Idle")).wait_for(timeout=90_000)
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()


def write_page(folder, script):
    """An empty page with a script, which finds the browser's Python in python/."""
    (folder / "index.html").write_text(
        '<!doctype html><html lang="en" data-python="python/"><meta charset="utf-8"><title>Python</title>'
        f'<link rel="icon" href="data:,"><main><h1>Python</h1></main><script>{script}</script></html>',
        "utf-8",
    )


def plain(text):
    """An author's words, or the page's, without the marks and curls that tell them apart."""
    return re.sub(r"[`$*]", "", text).replace("’", "'")


def unfold(cell):
    cell.evaluate("cell => cell.querySelector('details.hide')?.setAttribute('open', '')")
    return cell


def edit(cell, code):
    """Types the code into a cell of the site, in place of what is there."""
    code_box = unfold(cell).locator(".cell_input")
    if not code_box.get_by_role("textbox").count():
        code_box.locator("pre").click()
    code_box.get_by_role("textbox").press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(code)


def run_cell(cell, code=None):
    """Presses Run, after typing any code. Gives the cell's output, once it has come."""
    if code is not None:
        edit(cell, code)
    unfold(cell).get_by_role("button", name="Run", exact=True).click()
    expect(cell.locator(".kde-output")).to_have_attribute("aria-busy", "false", timeout=120_000)
    return cell.locator(".kde-output")


def gzipped_sizes(requests):
    """The bytes of each file that a page fetched, as a web server would send it."""
    return [len(gzip.compress(each.response().body())) for each in requests if each.url.startswith("http")]


# Moves a slider one stop, and gives the milliseconds that script, style and layout took.
STEP = """(input, stop) => {
  const began = performance.now();
  input.value = stop;
  input.dispatchEvent(new Event("input"));
  document.body.getBoundingClientRect();
  return performance.now() - began;
}"""
