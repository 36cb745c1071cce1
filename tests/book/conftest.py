"""For a test file about one chapter, which it names in NAME."""

import matplotlib.pyplot as plt
import pytest


@pytest.fixture
def names(chapter, request):
    return chapter(request.module.NAME).names


@pytest.fixture
def text(chapter, request):
    return chapter(request.module.NAME).prose


@pytest.fixture
def ax():
    yield plt.figure().gca()
    plt.close()
