"""Joins a JavaScript module with those that it imports, into one text.

anywidget takes one text, and browsers refuse to load modules from a folder on disk. The joined modules share
one scope, so only a plain form of import is taken, and no two modules may declare the same name.
"""

import re
from pathlib import Path

IMPORT = re.compile(r'^import \{\s*(\w+(?:,\s+\w+)*),?\s*\} from "(\.\.?/[\w./-]+)";\n', re.MULTILINE)
DECLARATION = re.compile(r"^(export )?(?:async )?(?:function\*?|class|const|let|var) (\w+)", re.MULTILINE)
#: A line that imports, exports or declares. The formatter indents all that is not at a module's top level.
STATEMENT = re.compile(r"^(?:import|export(?! default)|async|function|class|const|let|var)\b.*", re.MULTILINE)


def join(entry: Path) -> str:
    """The modules that `entry` needs, then `entry`, without their imports and exports."""
    modules = _gather(entry.resolve(), {}, ())
    owners: dict[str, Path] = {}
    for file, text in modules.items():
        for line in STATEMENT.findall(text):
            if not (declared := DECLARATION.match(line)):
                raise ValueError(
                    f"Cannot join {file.name} at {line!r}. Declare one name a statement, and import "
                    'in the form: import { a, b } from "./file.js";'
                )
            if (name := declared[2]) in owners:
                raise ValueError(f"{owners[name].name} and {file.name} both declare {name}. Rename one.")
            owners[name] = file
    return re.sub(r"^export (?!default)", "", "\n".join(modules.values()), flags=re.MULTILINE)


def _gather(file: Path, modules: dict[Path, str], importers: tuple[Path, ...]) -> dict[Path, str]:
    """Add the file's text to `modules`, after the texts that it imports."""
    if file in importers:
        raise ValueError(f"{file.name} imports itself, by way of {importers[-1].name}. Break the circle.")
    if file in modules:
        return modules
    text = file.read_text("utf-8")
    for names, address in IMPORT.findall(text):
        source = (file.parent / address).resolve()
        _gather(source, modules, (*importers, file))
        exported = {name for export, name in DECLARATION.findall(modules[source]) if export}
        if missing := set(re.findall(r"\w+", names)) - exported:
            raise ValueError(f"{file.name} imports {min(missing)}, which {source.name} does not export.")
    modules[file] = IMPORT.sub("", text)
    return modules
