"""Running cells in Chromium: the first result beside stock Pyodide's, later results, and the download."""

import gzip
import json
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

import drive
from notebooks import NOTEBOOKS
from timing import print_table

from kdeteach.site import toolbox
from kdeteach.site.places import PACKAGE

ROUNDS = 5
READING_MS = 1000  # between the first result and the next press
NUMPY_ALONE = "import numpy as np\nprint(np.mean([1, 2, 6]))"
#: A page, what is pressed in it, and what stock Pyodide runs beside it. It is spared the cells above.
FIRST_RESULTS = {
    "chapter 1's NumPy cell": ("01-dots", "#cell-01-dots-6", NUMPY_ALONE),
    "the front page's figure": (
        "index",
        "#cell-index-2",
        "from kdeteach import *\nprint(Figure(Sum(samples.six, 1), alt='A curve').html(still=False))",
    ),
    "chapter 7, with random numbers": (
        "07-seaborn",
        "#cell-07-seaborn-deviation",
        NUMPY_ALONE,
    ),
}
#: Known to no checker, so that every slip is tried before the picture is drawn.
UNKNOWN_MISTAKE = "\n_{name} = {name}\ndef {name}(*a): return 1.3 * np.array(_{name}(*a)) + 0.01"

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

STOCK_RUN = """async (code) => {
  const began = performance.now();
  if (!(await run(code))) throw new Error("Nothing was printed.");
  return performance.now() - began;
}"""
# From the press until the result is in the page, and laid out.
PRESS_RUN = """(cell) => new Promise((resolve, reject) => {
  const [output, began] = [cell.querySelector(".kde-output"), performance.now()];
  new MutationObserver((_, observer) => {
    observer.disconnect();
    output.getBoundingClientRect();
    if (output.querySelector(".kde-traceback")) reject(new Error(output.textContent));
    else resolve(performance.now() - began);
  }).observe(output, { childList: true });
  cell.querySelector(".kde-run").click();
})"""


def stock_site(box: Path, folder: Path) -> Path:
    """Pyodide and NumPy as they are published, kdeteach as source, and a page that has `run(code)`."""
    shutil.copytree(box / "node_modules" / "pyodide", folder)
    wheel = Path(shutil.copy(next((box / "wheels").glob("numpy-*")), folder))
    with tempfile.TemporaryDirectory() as scratch:
        unused = shutil.ignore_patterns("site", "scripts", "__pycache__")
        shutil.copytree(PACKAGE, Path(scratch, "kdeteach"), ignore=unused)
        shutil.make_archive(str(folder / "kdeteach"), "zip", scratch)
    (folder / "worker.js").write_text(STOCK_WORKER)
    drive.write_page(folder, STOCK_PAGE.replace("WHEEL", json.dumps(wheel.name)))
    return folder


def cold(browser, address, time_it):
    """With an empty cache: the milliseconds, and the files that were fetched meanwhile."""
    with browser.new_context() as context:
        page, fetched = context.new_page(), []
        page.goto(address, wait_until="networkidle")
        context.on("request", lambda request: fetched.append(request.url))
        return time_it(page), [url.split("/", 3)[3] for url in set(fetched) if url.startswith("http")]


def race(browser, stock: str, ours: str, name: str):
    """The two take turns, so that a busy moment of the machine slows both. Gives a row, and their files."""
    page_name, cell, code = FIRST_RESULTS[name]
    theirs, mine = [], []
    for _ in range(ROUNDS):
        theirs.append(cold(browser, stock, lambda page: page.evaluate(STOCK_RUN, code)))
        mine.append(
            cold(
                browser,
                f"{ours}/{page_name}.html",
                lambda page: drive.unfold(page.locator(cell)).evaluate(PRESS_RUN),
            )
        )
    slow, quick = (median(time for time, _ in rounds) for rounds in (theirs, mine))
    return [name, f"{slow:,.0f}", f"{quick:,.0f}", f"{slow / quick:.1f}"], theirs[0][1], mine[0][1]


def later_runs(browser, ours: str, name: str) -> list[str]:
    """Once Python has started: each cell for the first time, then each exercise wrong and right."""
    with browser.new_context() as context:
        (page := context.new_page()).goto(f"{ours}/{name}.html")
        cells = [drive.unfold(cell) for cell in page.locator(".kde-cell:not(.kde-exercise)").all()]
        cells[0].evaluate(PRESS_RUN)
        page.wait_for_timeout(READING_MS)
        times, marks = [cell.evaluate(PRESS_RUN) for cell in cells], {"right": [], "wrong": []}
        for cell in page.locator(".kde-exercise").all():
            solution = cell.locator(".kde-solution pre").text_content()
            function = solution.rpartition("def ")[2].partition("(")[0]
            for kind, more in [("right", ""), ("wrong", UNKNOWN_MISTAKE.format(name=function))]:
                drive.edit(cell, solution + more)
                marks[kind].append(cell.evaluate(PRESS_RUN))
    return [name, *(f"{time:.0f}" for time in [median(times), max(times), *map(max, marks.values())])]


def weight(name: str, files: list[Path]) -> list[str]:
    contents = [file.read_bytes() for file in files]
    raw, gzipped = sum(map(len, contents)), sum(len(gzip.compress(content)) for content in contents)
    return [name, f"{raw / 1e6:.1f}", f"{gzipped / 1e6:.1f}"]


def main() -> None:
    site = drive.built_site()
    with drive.chromium() as browser, tempfile.TemporaryDirectory() as scratch:
        if not browser:
            sys.exit(drive.NO_CHROMIUM)
        theirs = stock_site(toolbox.fetch(), Path(scratch, "stock"))
        with drive.served(theirs) as stock, drive.served(site) as ours:
            races = [race(browser, stock, ours, name) for name in FIRST_RESULTS]
            print_table(
                f"From Run to the first result, from localhost: ms, median of {ROUNDS}",
                ["cell", "stock Pyodide", "ours", "stock / ours"],
                (row for row, *_ in races),
            )
            _, their_files, my_files = races[0]
            downloads = {
                "stock Pyodide and NumPy": [theirs / name for name in their_files],
                "ours, at the first Run": [site / name for name in my_files],
                "ours, with the editor and the file readers": list(site.glob("_static/python/*.*.*")),
            }
            print_table(
                "The download: MB", ["", "raw", "gzipped"], (weight(*each) for each in downloads.items())
            )
            print_table(
                "Later runs: ms",
                ["page", "median cell", "slowest cell", "a right answer", "an unknown mistake"],
                (later_runs(browser, ours, name) for name in NOTEBOOKS if "01" <= name < "15"),
            )


if __name__ == "__main__":
    main()
