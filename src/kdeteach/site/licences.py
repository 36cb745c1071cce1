"""The notices of other people's code that the site ships."""

import json
import zipfile
from collections.abc import Iterator
from pathlib import Path

# Pyodide's npm package holds no licence file.
PYODIDE = """Pyodide is under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/). Its source is at
https://github.com/pyodide/pyodide. It contains CPython, Copyright (c) 2001 Python Software Foundation, which
is under the PSF License (https://docs.python.org/3/license.html). In this copy the standard library and the
Python packages below are compiled to bytecode, and the parts that a page cannot use are left out."""


def notices(box: Path) -> str:
    """One text for Pyodide, the wheels and the editor."""
    sections = [("Pyodide", PYODIDE), *_of_wheels(box), *_of_editor(box)]
    return "\n\n".join(f"===== {title} =====\n\n{text.strip()}" for title, text in sections) + "\n"


def _of_wheels(box: Path) -> Iterator[tuple[str, str]]:
    for file in sorted((box / "wheels").glob("*.whl")):
        with zipfile.ZipFile(file) as wheel:
            for name in wheel.namelist():
                is_notice = any(word in Path(name).name for word in ("LICEN", "COPYING", "NOTICE"))
                if is_notice and ".dist-info/" in name:
                    yield name, wheel.read(name).decode()


def _of_editor(box: Path) -> Iterator[tuple[str, str]]:
    installed = box / "node_modules" / ".deno"
    for package in json.loads((box / "deno.lock").read_text("utf-8"))["npm"]:
        name = package.rpartition("@")[0]
        for file in sorted((installed / package.replace("/", "+") / "node_modules" / name).glob("LICEN*")):
            yield package, file.read_text("utf-8")
