"""The Sphinx extension: the book's theme, live figures with no kernel, formulas, and Binder links."""

import json
import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from ..plotting import page
from ..report.form import form_style
from ..report.report import SCRIPTS
from . import formulas
from .repository import Repository


def numbered_figures(book: Path) -> dict[str, list[str]]:
    """For each page, the figures that links from release 0.1.0 call figure-1, figure-2 and so on."""
    file = book / "_numbered-figures.json"
    return dict(json.loads(file.read_text("utf-8"))) if file.exists() else {}


def fill_page(app: Sphinx, name: str, template: str, context: dict[str, Any], tree: nodes.document) -> None:
    if "body" not in context:
        return
    # What can scroll sideways on a phone must take the keyboard's focus.
    body = context["body"].replace("<pre>", '<pre tabindex="0">')
    body = re.sub(r"<table\b", '<table tabindex="0"', body)
    # A line may not break between a formula and its comma.
    context["body"] = re.sub(
        r"<math(?:(?!</math>).)*</math>[,.:;?)]+", r'<span class="unbroken">\g<0></span>', body
    )
    context["numbered"] = numbered_figures(Path(app.srcdir)).get(name)
    context["has_report"] = 'class="kde-report' in body
    if context.get("page_source_suffix") == ".ipynb":
        context["notebook"] = f"{name}.ipynb"
        if app.config.kdeteach_repository:
            context["binder"] = Repository.parse(app.config.kdeteach_repository).binder(f"book/{name}.ipynb")


def write_assets(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        static = Path(app.outdir) / "_static"
        (static / "figure.js").write_text(page.page_script(), "utf-8")
        (static / "figure.css").write_text(page.style(), "utf-8")
        (static / "form.js").write_text(page.page_script(SCRIPTS / "form-page.js"), "utf-8")
        (static / "form.css").write_text(form_style(), "utf-8")
        formulas.write_font(Path(app.outdir), static / "math.woff2")


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("kdeteach_repository", "", "html")
    app.add_html_theme("kdeteach", str(Path(__file__).parent / "theme"))
    app.add_html_math_renderer("mathml", (formulas.visit_inline, None), (formulas.visit_block, None))
    app.connect("html-page-context", fill_page)
    app.connect("build-finished", write_assets)
    return {"parallel_read_safe": True}
