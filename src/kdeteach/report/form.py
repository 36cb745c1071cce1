"""Chapter 15's form. `answer` serves it from the kernel in Jupyter, and from Pyodide on the static page."""

import json
from typing import Any

from .. import samples
from ..figures import page
from ..figures.controls import Json
from ..figures.figure import bundle
from ..tables import PAGE_LIMIT, UPLOAD_LIMIT, read_bytes, read_text
from .report import check, check_column

SAMPLES = {
    "waiting times": samples.waiting_times,
    "delivery times": samples.delivery_times,
    "the spike": samples.spike,
    "six dots": samples.six,
}


def answer(question: str, raw: bytes) -> str:
    """From the form's fields and its pasted or opened bytes to the report or an error, both ways as JSON."""
    asked, reply = json.loads(question), Json(columns=[])
    bounds, decimal = (asked["min"], asked["max"]), asked["decimal"] or None
    try:
        if asked["source"] == "sample":
            report = check(SAMPLES[asked["sample"]], bounds=bounds)
        else:
            if asked["source"] == "file":
                columns = read_bytes(raw, decimal=decimal, limit=PAGE_LIMIT)
            else:
                columns = read_text(raw.decode(), decimal=decimal, limit=PAGE_LIMIT)
            reply["columns"] = list(columns)
            name = asked["column"] if asked["column"] in columns else None
            if name is None and len(columns) > 1:
                return json.dumps(reply | {"note": f"There are {len(columns)} numeric columns. Choose one."})
            report = check_column(columns, name, bounds, asked["file"], decimal)
        count = len(report.findings)
        reply["note"] = f"The report is below, with {count or 'no'} finding{'s' * (count != 1)}."
        reply["html"] = report._html(report.figure.html(still=False))
    except ValueError as error:
        reply["error"] = str(error)
    return json.dumps(reply)


class CheckForm:
    """A form in which to paste numbers, open a file or pick a sample, and read the report of `check`."""

    def __init__(self) -> None:
        self._example = check(samples.waiting_times)

    def __repr__(self) -> str:
        return f"A form for your own data. Its worked example:\n{self._example}"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        import anywidget
        import traitlets

        intro = "<p><b>A worked example:</b> the waiting times of chapter 6.</p>"
        example = intro + self._example._html(self._example.figure.html())

        def html(limit: int) -> str:
            settings = page.data_script({"limit": limit, "samples": list(SAMPLES)})
            return f'<div class="kde-own">{settings}<div class="kde-result">{example}</div></div>'

        class FormWidget(anywidget.AnyWidget):
            _esm, _css = page.script("form-widget.js"), page.style()
            _markup = traitlets.Unicode(html(UPLOAD_LIMIT)).tag(sync=True)

        def reply(widget: FormWidget, message: Json, buffers: list[memoryview]) -> None:
            text = json.dumps({"error": "Python stopped with an error. Jupyter's log has the details."})
            try:
                text = answer(message["question"], b"".join(buffers))
            finally:  # or the form would wait for ever
                widget.send({"id": message["id"], "reply": text})

        widget = FormWidget()
        widget.on_msg(reply)
        return bundle(widget, html(PAGE_LIMIT), repr(self))
