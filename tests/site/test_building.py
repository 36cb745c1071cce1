import os
import re
import shutil
import socket
import subprocess
import sys
from urllib.parse import unquote
from urllib.request import urlopen

import drive
import nbformat
import pytest

from kdeteach import cli
from kdeteach.site import repository, toolbox
from kdeteach.site.build import build
from kdeteach.site.places import BOOK, PACKAGE
from kdeteach.site.publish import publish
from kdeteach.site.serve import copy_notebooks, listen


@pytest.fixture(autouse=True)
def no_setting(monkeypatch):
    for name in (repository.SETTING, "GITHUB_WORKSPACE", "GITHUB_HEAD_REF"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def small_book(tmp_path, monkeypatch):
    """Chapter 1 alone, on a machine that cannot fetch Pyodide."""
    monkeypatch.setattr(toolbox, "cache", lambda: tmp_path)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    book = tmp_path / "book"
    book.mkdir()
    shutil.copy(BOOK / "_config.yml", book)
    shutil.copy(BOOK / "01-dots.ipynb", book)
    (book / "02-histogram.md").write_text("# Two")
    (book / "01-dots.ipynb").write_text(
        (BOOK / "01-dots.ipynb").read_text().replace("histogram.ipynb", "histogram.md")
    )
    (book / "_toc.yml").write_text("format: jb-book\nroot: 01-dots\nchapters: [{file: 02-histogram}]")
    return book


def test_a_binder_link_names_the_branch_and_a_notebook_that_exists(small_book, tmp_path, monkeypatch):
    monkeypatch.setenv(repository.SETTING, "https://github.com/school/kde.git@term/2")
    page = (build(tmp_path / "out", book=small_book) / "01-dots.html").read_text()
    name, branch, path = re.search(
        r"mybinder.org/v2/gh/(\w+/\w+)/(.*?)\?urlpath=lab/tree/(.*?)\"", page
    ).groups()
    assert (name, unquote(branch)) == ("school/kde", "term/2") and (BOOK.parent / path).is_file()


def test_with_no_repository_or_runtime_the_build_says_so_and_succeeds(small_book, tmp_path, capsys):
    site = build(tmp_path / "out", book=small_book)
    page, printed = (site / "01-dots.html").read_text(), capsys.readouterr().out
    assert "Could not fetch Python" in printed and "No matching distribution found for deno" in printed
    assert "[1/1] 01-dots" in printed
    assert "binder" not in page.lower() and "data-python" not in page
    assert (site / "_sources" / "01-dots.ipynb").read_bytes() == (small_book / "01-dots.ipynb").read_bytes()


def test_a_warning_fails_the_build(small_book, tmp_path):
    (small_book / "02-histogram.md").write_text("# Two\n\n[broken](nowhere.ipynb)")
    with pytest.raises(ValueError, match="did not build"):
        build(tmp_path / "out", book=small_book)
    assert not (tmp_path / "out").exists()


def checkout(folder, origin):
    (folder / "book").mkdir(parents=True)
    for words in (["init", "-b", "trunk"], ["remote", "add", "origin", origin]):
        subprocess.run(["git", "-C", folder, *words], check=True, capture_output=True)
    return folder / "book"


@pytest.mark.parametrize(
    ("origin", "wanted"),
    [
        ("git@github.com:school/kde.git", "https://github.com/school/kde@trunk"),
        ("https://user:secret@github.com/school/kde", "https://github.com/school/kde@trunk"),
        ("https://gitlab.com/a/b/kde.git", "https://gitlab.com/a/b/kde@trunk"),
        ("https://notgithub.com/school/kde", "None"),
        ("/srv/mirror/github.com/school/kde", "None"),
    ],
)
def test_the_repository_comes_from_origin(tmp_path, origin, wanted):
    assert str(repository.find(checkout(tmp_path, origin))) == wanted


def test_the_repository_comes_from_ci_but_never_from_another_projects_checkout(tmp_path, monkeypatch):
    book = checkout(tmp_path, "git@github.com:other/project.git")
    for name, value in {"WORKSPACE": tmp_path, "REPOSITORY": "school/kde", "REF_NAME": "live"}.items():
        monkeypatch.setenv(f"GITHUB_{name}", str(value))
    assert str(repository.find(book)) == "https://github.com/school/kde@live"
    installed = tmp_path / ".venv" / "kdeteach" / "book"
    installed.mkdir(parents=True)
    assert repository.find(installed) is None


def files(folder, **texts):
    folder.mkdir(exist_ok=True)
    for name, text in texts.items():
        (folder / name).write_text(text)
    return folder


def test_a_rebuild_replaces_its_own_files_and_keeps_the_users(tmp_path):
    out = tmp_path / "out"
    publish(files(tmp_path / "first", index="1", old="1"), out, "a")
    files(out, CNAME="mine")
    publish(files(tmp_path / "second", index="2"), out, "b")
    assert {file.name: file.read_text() for file in out.glob("[!.]*")} == {"index": "2", "CNAME": "mine"}
    with pytest.raises(ValueError, match="overwrite your file"):
        publish(files(tmp_path / "third", CNAME="ours"), out, "c")


def refusal(capsys, *words):
    assert cli.main([str(word) for word in words]) == 2
    [line] = capsys.readouterr().err.splitlines()
    return line


def test_a_folder_of_the_users_and_the_package_are_never_written_to(tmp_path, capsys):
    assert "new or empty folder" in refusal(capsys, "build", files(tmp_path, thesis="years of work"))
    assert os.listdir(tmp_path) == ["thesis"]
    for command in ("build", "lab"):
        assert "inside the installed package" in refusal(capsys, command, PACKAGE / "out")


def test_lab_keeps_an_edited_notebook_and_restores_a_deleted_one(tmp_path):
    copy_notebooks(tmp_path)
    (tmp_path / "01-dots.ipynb").write_text("edited")
    (tmp_path / "05-sum.ipynb").unlink()
    copy_notebooks(tmp_path)
    assert (tmp_path / "01-dots.ipynb").read_text() == "edited" and (tmp_path / "05-sum.ipynb").is_file()


def test_the_server_lets_a_browser_keep_only_what_is_named_by_its_content(tmp_path):
    files(tmp_path / "python", **{"files.json": "{}", "numpy.0123456789ab.bin": ""})
    with drive.served(tmp_path) as address:
        assert urlopen(f"{address}/python/files.json").headers["Cache-Control"] == "no-cache"
        assert "immutable" in urlopen(f"{address}/python/numpy.0123456789ab.bin").headers["Cache-Control"]


def test_the_server_listens_on_localhost_only(tmp_path):
    with listen(tmp_path, 0) as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"


@pytest.mark.parametrize("command", ["serve", "lab"])
def test_a_busy_port_gets_one_line(command, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in refusal(capsys, command, "--port", taken.getsockname()[1])


def test_a_missing_extra_gets_one_line(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyter_book", None)
    assert "[book]" in refusal(capsys, "serve")


@pytest.mark.parametrize("path", sorted(BOOK.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_stores_text_alone_and_describes_its_pictures(path):
    notebook = nbformat.read(path, as_version=4)
    assert "widgets" not in notebook.metadata
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            assert set(output.get("data", [])) <= {"text/plain"}
            if "<Figure size" in str(output.get("data")):
                assert cell.metadata.mystnb.image.alt


def test_nbval_fails_when_the_gaussians_constant_is_changed(tmp_path):
    kernels = shutil.copytree(PACKAGE, tmp_path / "kdeteach") / "kernels.py"
    kernels.write_text(kernels.read_text().replace("math.sqrt(2 * math.pi)", "(2 * math.pi)"))
    command = [sys.executable, "-m", "pytest", "-x", "-p", "no:cacheprovider", BOOK / "05-sum.ipynb"]
    result = subprocess.run(
        command, env=os.environ | {"PYTHONPATH": str(tmp_path)}, capture_output=True, text=True
    )
    assert result.returncode == 1 and "Cell outputs differ" in result.stdout
