"""Puts Python for the reader's browser, and the code editor, into the site.

Each file is named after its content, so a browser may keep it for ever. files.json gives the names.
"""

import json
from pathlib import Path

from ..plotting.joiner import join
from . import archives, licences, toolbox


def fetch() -> Path | None:
    """The toolbox, ready for `install`. If it cannot be had, this says why and gives None."""
    try:
        box = toolbox.fetch()
        archives.libraries(box)
    except (OSError, toolbox.ToolError) as error:
        print(
            f"Could not fetch Python for the browser. {error}\nThe pages will show their code without "
            "running it. To include Python, build again with a network.",
            flush=True,
        )
        return None
    return box


def install(box: Path, target: Path) -> None:
    """Write the scripts, the archives, their list and their licences into the new folder `target`."""
    pyodide = box / "node_modules" / "pyodide"
    scripts = {
        "worker": join(toolbox.SCRIPTS / "worker.js").encode(),
        "editor": b"/*! CodeMirror: see licences.txt */\n"
        + toolbox.bundle(box, toolbox.SCRIPTS / "editor.js"),
        "pyodide": (pyodide / "pyodide.mjs").read_bytes(),
        "emscripten": (pyodide / "pyodide.asm.mjs").read_bytes(),
    }
    packed = archives.libraries(box) | {"kdeteach": archives.package(box)}

    target.mkdir(parents=True)
    files = {}
    # Not .gz, which some servers mark as encoded, so that the browser would unpack it too soon.
    for ending, contents in (("js", scripts), ("bin", packed)):
        for part, content in contents.items():
            name = f"{part}.{toolbox.digest(content)}.{ending}"
            (target / name).write_bytes(content)
            files[part] = {"name": name, "size": len(content)}
    (target / "files.json").write_text(json.dumps(files), "utf-8")
    (target / "licences.txt").write_text(licences.notices(box), "utf-8")
