"""The package as a stranger gets it: in a new environment, outside the checkout."""

import json
import subprocess
import sys
from urllib.request import urlopen

import drive
import pytest

from kdeteach.site.places import BOOK

pytestmark = pytest.mark.install


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_library_and_the_three_commands_work_once_installed(source, tmp_path, monkeypatch):
    def run(*words, status=0):
        result = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == status, result.stdout + result.stderr
        return result.stdout + result.stderr

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, BOOK.parent)
        address = next(tmp_path.glob("*.whl")).as_uri()
    else:
        address = f"git+{BOOK.parent.as_uri()}"
    run(sys.executable, "-m", "venv", "env")
    python, kdeteach = tmp_path / "env/bin/python", tmp_path / "env/bin/kdeteach"

    run(python, "-m", "pip", "install", f"kdeteach @ {address}")
    run(python, "-c", "from kdeteach import *; Figure(Sum(samples.six, 1), alt='A curve').save('a.html')")
    assert "function mountFigure" in (tmp_path / "a.html").read_text()
    assert "[book]" in run(kdeteach, "serve", status=2)

    run(python, "-m", "pip", "install", f"kdeteach[book] @ {address}")
    assert "statsmodels" not in run(python, "-m", "pip", "list")
    package = next(tmp_path.glob("env/lib/*/site-packages/kdeteach"))
    before = sorted(package.rglob("*"))

    assert "05-sum" in run(kdeteach, "build", "site")
    assert (tmp_path / "site/_static/python/files.json").exists()
    assert "mybinder.org" not in (tmp_path / "site/05-sum.html").read_text()
    serve = [kdeteach, "serve", "--site", "site", "--port", "0", "--no-browser"]
    with drive.running(serve, tmp_path, r"http://localhost:\d+/") as match:
        assert b"kde-figure" in urlopen(match[0] + "05-sum.html").read()
    with drive.jupyter_lab(tmp_path, python) as lab:
        assert "05-sum.ipynb" in [
            entry["name"] for entry in json.load(urlopen(lab("api/contents")))["content"]
        ]
    assert sorted(package.rglob("*")) == before
