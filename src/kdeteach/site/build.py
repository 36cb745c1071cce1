"""Runs Jupyter Book on a scratch copy of the book, with warnings as errors."""

import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
from importlib.metadata import distributions
from pathlib import Path

import yaml

from . import publish, repository, runtime
from .places import BOOK, PACKAGE

UNWANTED = ("_build", "__pycache__", ".ipynb_checkpoints")


def build(out: Path, *, book: Path = BOOK, reuse: bool = False) -> Path:
    """Write the site into `out`. With `reuse`, a site that is there and up to date is left as it is."""
    out = publish.claim(out)
    source_repository, toolbox = repository.find(book), runtime.fetch()
    settings = {
        "kdeteach_repository": str(source_repository or ""),
        "html_context": {"python": bool(toolbox)},
    }
    fingerprint = _fingerprint(book, str(settings))
    if reuse and publish.record(out)["fingerprint"] == fingerprint:
        return out
    with tempfile.TemporaryDirectory() as scratch:
        source = shutil.copytree(book, Path(scratch) / "book", ignore=shutil.ignore_patterns(*UNWANTED))
        config = yaml.safe_load((source / "_config.yml").read_text("utf-8"))
        config["sphinx"]["config"] |= settings
        (source / "_config.yml").write_text(yaml.safe_dump(config), "utf-8")
        _run_jupyter_book(source)
        site = source / "_build" / "html"
        if toolbox:
            runtime.install(toolbox, site / "_static" / "python")
        (site / ".nojekyll").touch()  # or GitHub Pages hides the folders whose names start with "_"
        publish.publish(site, out, fingerprint)
    return out


def _run_jupyter_book(source: Path) -> None:
    total, done, log = len(list(source.glob("*.ipynb"))), 0, []
    print(f"Building the book: {total} notebooks to run", flush=True)
    start = "from jupyter_book.cli.main import main; main()"
    command = [
        sys.executable,
        "-X",
        "utf8",
        "-u",
        "-c",
        start,
        "build",
        ".",
        "--warningiserror",
        "--keep-going",
    ]
    with subprocess.Popen(
        command, cwd=source, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    ) as process:
        for line in process.stdout or []:
            log.append(line)
            if running := re.search(r"([\w-]+)\.ipynb: Executing notebook", line):
                done += 1
                print(f"  [{done}/{total}] {running[1]}", flush=True)
    if process.returncode:
        print("".join(log), file=sys.stderr)
        raise ValueError("The book did not build. Mend the first WARNING or error above, and build again.")


def _fingerprint(book: Path, settings: str) -> str:
    """Changes whenever the book, the package, an installed library or a setting does."""
    libraries = sorted({f"{library.name} {library.version}" for library in distributions()})
    digest = hashlib.sha256(f"{settings}{libraries}".encode())
    for folder in (book, PACKAGE):
        for file in sorted(folder.rglob("*")):
            name = file.relative_to(folder)
            if file.is_file() and not set(name.parts) & set(UNWANTED):
                digest.update(bytes(name) + file.read_bytes())
    return digest.hexdigest()
