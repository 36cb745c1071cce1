"""Runs notebooks and stores the text outputs that nbval compares. No pictures, so that diffs can be read."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, coalesce_streams=True, kernel_name="python3").execute()
    notebook.metadata = {"kernelspec": KERNEL, "language_info": {"name": "python", "file_extension": ".py"}}
    for cell in notebook.cells:
        if "remove-input" in cell.metadata.get("tags", []):  # its code holds an answer
            cell.metadata.jupyter = {"source_hidden": True}
        for output in cell.get("outputs", []):
            if "data" in output:
                output.data, output.metadata = {"text/plain": output.data["text/plain"]}, {}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for name in sys.argv[1:] or sorted(Path("book").glob("*.ipynb")):
        print(name, flush=True)
        refresh(Path(name))
