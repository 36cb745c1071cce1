"""In Chromium, with an empty cache: the time to Python's first result, beside stock Pyodide's."""

import gzip
import json
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

import drive
from timing import ms, print_table

from kdeteach.plotting.joiner import join
from kdeteach.site import archives, runtime, toolbox
from kdeteach.site.places import PACKAGE

ROUNDS = 5
#: Each piece of code, and what its output holds.
CODE = {
    "NumPy alone": ("import numpy as np\nprint(np.mean([1, 2, 6]))", "3.0"),
    "a figure": (
        "from kdeteach import Dots, Figure, Sum, samples\n"
        "print(Figure(Sum(samples.six, 1), Dots(samples.six), alt='A curve').html(still=False))",
        "kde-figure",
    ),
}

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

STOCK_WORKER = """
import { loadPyodide } from "./pyodide.mjs";

self.onmessage = async ({ data: { code, wheel } }) => {
  const printed = [];
  const source = code.includes("kdeteach") && fetch("kdeteach.zip").then((answer) => answer.arrayBuffer());
  const python = await loadPyodide({ packages: [new URL(wheel, location).href] });
  if (source) python.unpackArchive(await source, "zip");
  python.setStdout({ batched: (line) => printed.push(line) });
  python.runPython(code);
  postMessage(printed.join("\\n"));
};
"""
STOCK_PAGE = """
const run = (code) => new Promise((resolve) => {
  const worker = new Worker("worker.js", { type: "module" });
  worker.onmessage = ({ data }) => resolve(data);
  worker.postMessage({ code, wheel: WHEEL });
});
"""

#: Opens a page and puts the code in place. What it gives back presses Run, and waits for the output.
Contender = Callable[[object, str], Callable[[], str]]


def write_page(folder: Path, script: str) -> None:
    (folder / "index.html").write_text(
        '<!doctype html><html lang="en" data-python="python/"><meta charset="utf-8"><title>Python</title>'
        f'<link rel="icon" href="data:,"><main><h1>Python</h1></main><script>{script}</script></html>',
        "utf-8",
    )


def bare_site(box: Path, folder: Path) -> Path:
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


def stock_site(box: Path, folder: Path) -> Path:
    """Pyodide and NumPy as they are published, kdeteach as source, and a page that has `run(code)`."""
    shutil.copytree(box / "node_modules" / "pyodide", folder)
    wheel = Path(shutil.copy(next((box / "wheels").glob("numpy-*")), folder))
    with tempfile.TemporaryDirectory() as scratch:
        unused = shutil.ignore_patterns("site", "scripts", "__pycache__")
        shutil.copytree(PACKAGE, Path(scratch, "kdeteach"), ignore=unused)
        shutil.make_archive(str(folder / "kdeteach"), "zip", scratch)
    (folder / "worker.js").write_text(STOCK_WORKER)
    write_page(folder, STOCK_PAGE.replace("WHEEL", json.dumps(wheel.name)))
    return folder


def by_script(address: str) -> Contender:
    """A page that has `run(code)`."""

    def prepare(page, code: str) -> Callable[[], str]:
        page.goto(address)
        return lambda: page.evaluate("(code) => run(code)", code)

    return prepare


def first_result(browser, contender: Contender, code: str, wanted: str) -> tuple[float, list[str]]:
    """The seconds from Run to the output, and the addresses that were fetched meanwhile."""
    with browser.new_context() as context:
        press_run, addresses = contender(context.new_page(), code), []
        context.on("request", lambda request: addresses.append(request.url))
        began = time.perf_counter()
        output = press_run()
        elapsed = time.perf_counter() - began
    if wanted not in output:
        raise RuntimeError(f"The code did not run: {output}")
    return elapsed, addresses


def race(browser, name: str, stock: Contender, ours: Contender) -> list[str]:
    """The two take turns, so that a busy moment of the machine slows both."""
    rounds = [[first_result(browser, each, *CODE[name])[0] for each in (stock, ours)] for _ in range(ROUNDS)]
    theirs, mine = map(min, zip(*rounds, strict=True))
    return [name, ms(theirs), ms(mine), f"{theirs / mine:.1f}"]


def fetched(browser, contender: Contender, site: Path) -> list[Path]:
    _, addresses = first_result(browser, contender, *CODE["a figure"])
    return [site / address.split("/", 3)[3] for address in addresses if address.startswith("http")]


def weight(name: str, files: list[Path]) -> list[str]:
    contents = [file.read_bytes() for file in set(files)]
    raw, gzipped = sum(map(len, contents)), sum(len(gzip.compress(content)) for content in contents)
    return [name, f"{raw / 1e6:.2f}", f"{gzipped / 1e6:.2f}"]


def main() -> None:
    with drive.chromium() as browser, tempfile.TemporaryDirectory() as scratch:
        if not browser:
            sys.exit(drive.NO_CHROMIUM)
        box = toolbox.fetch()
        theirs, mine = stock_site(box, Path(scratch, "stock")), bare_site(box, Path(scratch, "ours"))
        with drive.served(theirs) as their_address, drive.served(mine) as my_address:
            stock, ours = by_script(their_address), by_script(my_address)
            print_table(
                f"From Run to the first result, from localhost: ms, best of {ROUNDS}",
                ["code", "stock Pyodide", "ours", "stock / ours"],
                (race(browser, name, stock, ours) for name in CODE),
            )
            downloads = {
                "stock Pyodide, for a figure": fetched(browser, stock, theirs),
                "ours, for a figure": fetched(browser, ours, mine),
                "ours, with the editor and the file readers": list(mine.glob("python/*.*.*")),
            }
            print_table(
                "The download: MB", ["", "raw", "gzipped"], map(weight, downloads, downloads.values())
            )


if __name__ == "__main__":
    main()
