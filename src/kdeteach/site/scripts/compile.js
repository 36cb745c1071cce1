// Run by Deno at build time: Pyodide compiles each folder inside the given one, and writes a .pyc beside each .py.
import { loadPyodide } from "pyodide";

const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } }); // so that the same source gives the same bytes
python.mountNodeFS("/sources", Deno.args[0]);
python.runPython(`
import py_compile
from pathlib import Path

for folder in sorted(Path("/sources").iterdir()):
    for file in sorted(folder.rglob("*.py")):
        py_compile.compile(
            str(file),
            cfile=f"{file}c",
            dfile=f"/lib/{file.relative_to(folder)}",
            doraise=True,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
`);
