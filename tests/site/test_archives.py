"""What the build makes for the browser. tests/browser/test_runtime.py runs it."""

import gzip
import json
import os
import shutil
import subprocess
import sys

import pytest

from kdeteach.site import archives, runtime
from kdeteach.site.places import PACKAGE

# The size of stock Pyodide with the four stock wheels and kdeteach's source.
RAW_LIMIT, GZIPPED_LIMIT = 20_100_000, 12_800_000


@pytest.fixture(scope="module")
def box():
    if not (box := runtime.fetch()):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Pyodide needs a network.")
    return box


@pytest.fixture(scope="module")
def installed(box, tmp_path_factory):
    runtime.install(box, folder := tmp_path_factory.mktemp("site") / "python")
    return folder


def names_in(folder, part):
    index = gzip.decompress(next(folder.glob(f"{part}.*")).read_bytes()).partition(b"\n")[0]
    return {name for name, _ in json.loads(index)}


def test_the_whole_download_is_within_its_limits(installed):
    contents = [file.read_bytes() for file in installed.iterdir() if file.name != "licences.txt"]
    assert sum(map(len, contents)) < RAW_LIMIT
    assert sum(len(gzip.compress(content, 6)) for content in contents) < GZIPPED_LIMIT


def test_the_archives_hold_bytecode_and_no_source(installed):
    names = names_in(installed, "numpy") | names_in(installed, "kdeteach")
    assert {"numpy/fft/__init__.pyc", "kdeteach/estimate.pyc"} <= names
    assert not [name for name in names if name.endswith((".py", ".pyi", ".h", ".js", ".css"))]
    assert not [name for name in names if {"tests", "f2py", "site"} & set(name.split("/"))]


def test_a_new_data_file_is_shipped_and_renames_its_archive_alone(box, installed, tmp_path, monkeypatch):
    package = shutil.copytree(PACKAGE, tmp_path / "kdeteach")
    (package / "data").mkdir(exist_ok=True)
    (package / "data" / "new.csv").write_text("x\n1\n")
    monkeypatch.setattr(archives, "PACKAGE", package)
    runtime.install(box, tmp_path / "python")
    [renamed] = set(os.listdir(tmp_path / "python")) - set(os.listdir(installed))
    assert renamed.startswith("kdeteach.")
    assert "kdeteach/data/new.csv" in names_in(tmp_path / "python", "kdeteach")


def test_the_same_source_gives_the_same_archive(box, installed):
    assert archives.package(box) == next(installed.glob("kdeteach.*")).read_bytes()


def test_the_notices_of_other_peoples_code_are_shipped(installed):
    notices = (installed / "licences.txt").read_text("utf-8")
    for words in ["Mozilla Public", "NumPy Developers", "@codemirror/view", "Marijn Haverbeke", "openpyxl"]:
        assert words in notices


def test_importing_kdeteach_leaves_the_report_and_the_samples_until_they_are_used():
    code = """
import sys, kdeteach
assert not {"kdeteach.report", "kdeteach.tables", "kdeteach.samples"} & set(sys.modules)
assert all(hasattr(kdeteach, name) and name in dir(kdeteach) for name in kdeteach.__all__)
assert not hasattr(kdeteach, "absent")
"""
    subprocess.run([sys.executable, "-c", code], check=True)
