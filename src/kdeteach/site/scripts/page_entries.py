"""Runs in the reader's browser, where worker.js calls it. Each entry is imported at its first use."""

import importlib
import sys
from typing import Any

# Pyodide's own interface can fetch a package from any address, so the reader's code may not import it.
for name in [name for name in sys.modules if name.partition(".")[0] == "pyodide_js"]:
    del sys.modules[name]


def answer(entry: str, question: str, buffer: Any) -> str:
    """The reply of the cell runner, or of chapter 15's form to the bytes in a JavaScript buffer."""
    if entry == "cell":
        return str(importlib.import_module("kdeteach.practice.runner").answer(question))
    importlib.invalidate_caches()  # a file reader may have just been unpacked
    return str(importlib.import_module("kdeteach.report.form").answer(question, buffer.to_bytes()))


def look_ahead() -> None:
    """Loads the parts of NumPy that later cells would wait for, while the reader reads the first result."""
    for name in ("numpy.ma", "numpy.random"):  # np.unique and np.median need the first
        importlib.import_module(name)
