import json
from functools import cache

import matplotlib
import pytest
from notebooks import Chapter

from kdeteach.site.places import BOOK

matplotlib.use("agg")


@pytest.fixture(scope="session")
def chapter():
    """chapter("05-sum") has that notebook's `prose`, `names`, `printed` text and `figures` by name."""
    return cache(Chapter)


@pytest.fixture(scope="session")
def prose():
    """prose("05-sum") is that chapter's text, without its code."""

    def read(chapter):
        cells = json.loads((BOOK / f"{chapter}.ipynb").read_text("utf-8"))["cells"]
        return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")

    return read
