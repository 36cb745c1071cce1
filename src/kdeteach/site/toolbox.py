"""Fetches what the browser's Python and the editor are made from, and runs Deno on it.

Deno comes as a wheel, so pip is all that a machine needs. It is kept in the cache, out of the environment.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from .places import PACKAGE, cache

SCRIPTS = PACKAGE / "site" / "scripts"
NPM_PINS = [SCRIPTS / "package.json", SCRIPTS / "deno.lock"]
DENO = "deno==2.9.10"
WHEELS = ["numpy==2.6.0", "chardet==7.9.0", "openpyxl==3.1.5", "et-xmlfile==2.0.0"]
PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]


class ToolError(ValueError):
    """A program failed. The message names it, and holds its last words."""


def digest(*contents: bytes) -> str:
    """A short name that changes whenever the contents do."""
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


def fetch() -> Path:
    """The toolbox: a folder with Deno, the npm packages and the wheels. Each set of pins is fetched once."""
    pins = digest(f"{DENO}{WHEELS}{PLATFORM}".encode(), *(file.read_bytes() for file in NPM_PINS))
    box = cache() / f"toolbox-{pins}"
    if (box / "complete").exists():
        return box
    print("Fetching Python for the browser, the editor, and Deno to prepare them (once)", flush=True)
    box.mkdir(exist_ok=True)
    _pip(box, "install", "--upgrade", "--no-user", "--target", "deno", DENO)
    _pip(box, "download", "--dest", "wheels", *PLATFORM, *WHEELS)
    for file in NPM_PINS:
        shutil.copyfile(file, box / file.name)
    _deno(box, "install", "--frozen")
    bundle(box, SCRIPTS / "editor.js")  # Deno fetches its bundler at first use
    (box / "complete").touch()
    return box


def bundle(box: Path, script: Path) -> bytes:
    """The script with the npm packages that it imports, as one minified module."""
    with tempfile.TemporaryDirectory(dir=box) as scratch:  # in the toolbox, where its imports are found
        return _deno(box, "bundle", "--minify", "--platform=browser", shutil.copy(script, scratch))


def compile_python(box: Path, folder: Path) -> None:
    """Replace each .py file under the folder by bytecode for the browser's version of Python."""
    with tempfile.TemporaryDirectory(dir=box) as scratch:
        _deno(box, "run", "--allow-all", shutil.copy(SCRIPTS / "compile.js", scratch), str(folder))
    for source in list(folder.rglob("*.py")):
        source.unlink()


def _pip(box: Path, action: str, *words: str) -> None:
    options = ["--no-deps", "--only-binary=:all:", "--retries=1", "--disable-pip-version-check"]
    _run("pip", [sys.executable, "-m", "pip", action, *options, *words], box, {})


def _deno(box: Path, *words: str) -> bytes:
    settings = {
        "DENO_DIR": str(box / "deno-cache"),
        "DENO_TLS_CA_STORE": "system,mozilla",  # a school's proxy has its certificate in the system's store
        "DENO_NO_UPDATE_CHECK": "1",
        "NO_COLOR": "1",
    }
    return _run("Deno", [str(box / "deno" / "bin" / "deno"), *words], box, settings)


def _run(name: str, command: list[str], folder: Path, settings: dict[str, str]) -> bytes:
    try:
        done = subprocess.run(
            command, cwd=folder, env=os.environ | settings, capture_output=True, timeout=600
        )
    except subprocess.TimeoutExpired:
        raise ToolError(f"{name} did not finish in ten minutes") from None
    if done.returncode:
        last_lines = done.stderr.decode(errors="replace").strip().splitlines()[-6:]
        raise ToolError("\n  ".join([f"{name} failed:", *last_lines]))
    return done.stdout
