import json
from pathlib import Path

import matplotlib
import pytest

matplotlib.use("agg")
BOOK = Path(__file__).parents[1] / "book"


@pytest.fixture(scope="session")
def prose():
    """prose("05-sum") is that chapter's text, without its code."""

    def read(chapter):
        cells = json.loads((BOOK / f"{chapter}.ipynb").read_text("utf-8"))["cells"]
        return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")

    return read
