"""Python for the reader's browser: Pyodide, and the packages that the last chapter runs on it."""

import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

from .places import PACKAGE, cache

PYODIDE = "314.0.8"
PYODIDE_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
]
PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14", "--only-binary=:all:"]
WHEELS = ["numpy==2.6.0", "chardet==7.8.0", "openpyxl==3.1.5", "et-xmlfile==2.0.0"]


def fetch() -> Path | None:
    """The folder of downloads, fetched once with npm and pip. If that fails, it says why and gives None."""
    folder = cache() / "-".join(["pyodide", PYODIDE, *(wheel.split("==")[1] for wheel in WHEELS)])
    if folder.is_dir():
        return folder
    print("Fetching Python for the browser (12 MB, once)", flush=True)
    try:
        with tempfile.TemporaryDirectory(dir=cache()) as scratch:
            _download(Path(scratch)).rename(folder)
    except (OSError, KeyError, tarfile.TarError, subprocess.SubprocessError) as error:
        cause = (
            "npm is not installed"
            if not shutil.which("npm")
            else f"the download failed ({type(error).__name__})"
        )
        print(
            f"Could not fetch Python for the browser: {cause}. Chapter 15 will offer its notebook and the "
            "command instead. To include it, build again with npm and a network.",
            flush=True,
        )
        return None
    return folder


def _download(scratch: Path) -> Path:
    pack = [shutil.which("npm") or "npm", "pack", f"pyodide@{PYODIDE}", "--fetch-retries=0"]
    wheels = [
        sys.executable,
        "-m",
        "pip",
        "download",
        "--no-deps",
        "--retries=1",
        "-d",
        "files",
        *PLATFORM,
        *WHEELS,
    ]
    for command in (pack, wheels):
        subprocess.run(command, cwd=scratch, check=True, capture_output=True, timeout=300)
    with tarfile.open(scratch / f"pyodide-{PYODIDE}.tgz") as archive:
        for name in PYODIDE_FILES:
            if member := archive.extractfile(f"package/{name}"):
                (scratch / "files" / name).write_bytes(member.read())
    return scratch / "files"


def install(downloads: Path, target: Path) -> None:
    """Put the downloads, this package's own source, a list of both and the worker into the site."""
    shutil.copytree(downloads, target)
    with zipfile.ZipFile(target / "kdeteach.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for source in sorted(PACKAGE.rglob("*.py")):
            if not source.is_relative_to(PACKAGE / "site"):
                archive.write(source, source.relative_to(PACKAGE.parent))
    sizes = {file.name: file.stat().st_size for file in sorted(target.iterdir())}
    (target / "files.json").write_text(json.dumps(sizes), "utf-8")
    shutil.copy(PACKAGE / "report" / "scripts" / "worker.js", target)
