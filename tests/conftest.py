from functools import cache

import matplotlib
import pytest
from notebooks import Chapter

matplotlib.use("agg")


@pytest.fixture(scope="session")
def chapter():
    """chapter("05-sum") has that notebook's `prose`, `names`, `printed` text and `figures` by name."""
    return cache(Chapter)
