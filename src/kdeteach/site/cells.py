"""Prepares a notebook's cells for the page: their names, which ones run, and what marks an exercise."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from ..plotting.page import data_script
from ..plotting.varying import Json

#: The tags of the cells that a reader must finish, for their chapter to count as done.
TASKS = {"exercise", "question"}


class unsearched(nodes.Element):
    """HTML that holds an answer. It is kept in an attribute, where the search's index does not look."""


def visit_unsearched(writer: Any, node: unsearched) -> None:
    writer.body.append(node["html"])
    raise nodes.SkipNode


@cache
def cells_of(notebook: Path) -> list[Json]:
    return list(json.loads(notebook.read_text("utf-8"))["cells"])


def tags_of(cell: Json) -> set[str]:
    return set(cell["metadata"].get("tags", []))


def tasks(book: Path) -> Json:
    """For each page that has any, the ids of its exercises and questions."""
    pages = {file.stem: cells_of(file) for file in sorted(book.glob("*.ipynb"))}
    ids = {page: [cell["id"] for cell in cells if tags_of(cell) & TASKS] for page, cells in pages.items()}
    return {page: found for page, found in ids.items() if found}


def prepare(app: Sphinx, tree: nodes.document, name: str) -> None:
    boxes = {box["cell_index"]: box for box in tree.findall(nodes.container) if "cell_index" in box}
    for raw in list(tree.findall(nodes.raw)):
        if 'class="kde-question' in raw.astext() or 'class="kde-feedback' in raw.astext():
            raw.replace_self(unsearched(html=f'<div class="output">{raw.astext()}</div>'))
    for index, box in boxes.items():
        cells = cells_of(Path(app.env.doc2path(name)))
        tags = tags_of(cells[index])
        box["ids"].append(f"cell-{cells[index]['id']}")
        if "remove-input" in tags or any(tag.startswith("needs-") for tag in tags):
            continue
        box["classes"].append("kde-cell")
        output = _output_of(box)
        output["classes"].append("kde-output")
        if "exercise" in tags:
            # The next cell marks this one. On the page, one Run does both.
            box["classes"].append("kde-exercise")
            box.insert(0, unsearched(html=data_script({"marking": "".join(cells[index + 1]["source"])})))
            output += _output_of(boxes[index + 1]).children
            boxes[index + 1].parent.remove(boxes[index + 1])


def _output_of(box: nodes.container) -> nodes.container:
    """The cell's output, which is made if it has none."""
    for part in box.findall(nodes.container):
        if "cell_output" in part["classes"]:
            return part
    box += (output := nodes.container(classes=["cell_output"]))
    return output
