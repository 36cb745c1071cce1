"""In Chromium: each page's weight, one slider step beside stock `interact`, and figures of large data."""

import gzip
import sys
import tempfile
from pathlib import Path
from statistics import median

import drive
import numpy as np
from timing import ms, print_table, seconds

from kdeteach import Dots, Figure, Slider, Sum, rule_of_thumb

# From a key press on the stock slider until its new picture has arrived.
INTERACT_STEP = """async (handle, key) => {
  const picture = () => document.querySelector(".widget-interact img");
  const [before, began] = [picture().src, performance.now()];
  handle.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  while (!picture()?.complete || picture().src === before) await new Promise((go) => setTimeout(go));
  return performance.now() - began;
}"""


def steps(page) -> list[float]:
    """Seconds for each stop of each slider on the page: the best of three sweeps."""
    times = []
    for slider in page.locator("figure.kde-live [type=range]").all():
        slider.scroll_into_view_if_needed()
        start, stops = slider.input_value(), range(int(slider.get_attribute("max")) + 1)
        times += list(np.min([[slider.evaluate(drive.STEP, stop) for stop in stops] for _ in range(3)], 0))
        slider.evaluate(drive.STEP, start)
    return [time / 1000 for time in times]


def pages(browser) -> list[float]:
    site, rows, every_step = drive.built_site(), [], []
    with drive.served(site) as address:
        for file in sorted(site.glob("*.html")):
            page, requests = browser.new_page(), []
            page.on("request", lambda request, requests=requests: requests.append(request))
            page.goto(f"{address}/{file.name}", wait_until="networkidle")
            weight = sum(drive.gzipped_sizes(requests))
            times = steps(page)
            slowest = ms(max(times)) if times else ""
            rows.append([file.stem, f"{weight / 1000:.0f}", str(page.locator(".kde-live").count()), slowest])
            every_step += times
            page.close()
    print_table("The site", ["page", "kB, gzipped", "figures", "slowest slider step, ms"], rows)
    return every_step


def beside_interact(browser, folder: Path, on_the_site: list[float]) -> None:
    with drive.jupyter_lab(folder) as address:
        page = browser.new_page()
        page.set_default_timeout(90_000)
        drive.run_notebook(page, address, "07-seaborn.ipynb")
        page.locator(".widget-interact img").wait_for()
        page.wait_for_timeout(5000)  # for the cells below it
        handle = page.locator(".widget-interact .noUi-handle")
        stock = [handle.evaluate(INTERACT_STEP, key) / 1000 for key in ["ArrowRight", "ArrowLeft"] * 10]
        in_jupyter = steps(page)
        page.close()
    sliders = {
        "stock `interact`, chapter 7": stock,
        "ours in JupyterLab, chapter 7": in_jupyter,
        "ours on the site, every slider": on_the_site,
    }
    print_table(
        "One slider step",
        ["", "median, ms", "slowest, ms", "median `interact` / slowest"],
        (
            [name, ms(median(times)), ms(max(times)), f"{median(stock) / max(times):.0f}" * (times != stock)]
            for name, times in sliders.items()
        ),
    )


def large(browser, folder: Path, draw: str, n: int) -> list[str]:
    data = getattr(np.random.default_rng(n), draw)(size=n)
    usual, xlim = rule_of_thumb(data), tuple(np.percentile(data, [0.5, 99.5]))

    def describe() -> Figure:
        h = Slider("h", usual / 10, usual * 10, value=usual, log=True)
        return Figure(Sum(data, h), Dots(data), alt="A curve", xlim=xlim)

    file, page = folder / "figure.html", browser.new_page()
    in_python = [seconds(describe), seconds(lambda: describe().save(file))]
    appearing = seconds(lambda: (page.goto(file.as_uri()), page.locator("path.kde-sum").wait_for()))
    times = [*in_python, appearing, max(steps(page))]
    page.close()
    return [f"{n:,} {draw}", *map(ms, times), f"{len(gzip.compress(file.read_bytes())) / 1000:.0f}"]


def main() -> None:
    with drive.chromium() as browser, tempfile.TemporaryDirectory() as scratch:
        if not browser:
            sys.exit(drive.NO_CHROMIUM)
        beside_interact(browser, Path(scratch), pages(browser))
        draws = ["normal", "lognormal", "standard_cauchy", "poisson"]
        cases = [("normal", 6), ("normal", 1_000), *((draw, 1_000_000) for draw in draws)]
        print_table(
            "A curve, a rug and a slider, saved as HTML: ms",
            ["values", "`Figure()`", "with `save`", "page appears", "slowest step", "kB, gzipped"],
            (large(browser, Path(scratch), *case) for case in cases),
        )


if __name__ == "__main__":
    main()
