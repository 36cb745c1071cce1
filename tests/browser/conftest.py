import os

import drive
import pytest


@pytest.fixture(scope="session")
def browser():
    with drive.chromium() as browser:
        if not browser:
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(drive.NO_CHROMIUM)
        yield browser


@pytest.fixture(scope="session")
def site(browser):
    return drive.built_site()


@pytest.fixture(scope="session")
def address(site):
    """The site under a sub-path, as GitHub Pages serves it."""
    with drive.served(site.parent) as root:
        yield f"{root}/{site.name}"


@pytest.fixture(scope="session")
def python(site):
    """For the tests that need Python in the page."""
    if not (site / "_static" / "python").is_dir():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Pyodide needs a network.")


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails if the page logs an error, or asks anything of another host."""
    contexts, faults = [], []

    def open_page(url, width=1280, height=800, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.requests = []
        home = ("/".join(url.split("/")[:3]) + "/", "data:", "blob:")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.context.on("request", lambda request: page.requests.append(request))
        page.context.on("request", lambda request: request.url.startswith(home) or faults.append(request.url))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def show(visit, tmp_path):
    """Saves a figure or a report as one HTML file, and opens it."""

    def save_and_open(figure, **options):
        figure.save(tmp_path / "saved.html")
        return visit((tmp_path / "saved.html").as_uri(), **options)

    return save_and_open
