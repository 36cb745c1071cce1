"""Chapter 15's form. `answer` serves it from the kernel in Jupyter, and from Pyodide on the static page."""

import json
from functools import lru_cache

from .. import samples
from ..numerics.checks import Bounds
from ..plotting import page
from ..plotting.figure import bundle
from ..plotting.joiner import join
from ..plotting.varying import Json
from ..tables import PAGE_LIMIT, UPLOAD_LIMIT, Columns, read_bytes, read_text
from ..tables.options import Question, Value
from .report import SCRIPTS, Report, check_column, check_values, report_style
from .wording import CONTROLS, as_control_to_set, read_bound, unspelled

SAMPLES = {
    "waiting times": samples.waiting_times,
    "delivery times": samples.delivery_times,
    "the spike": samples.spike,
    "six dots": samples.six,
}


def answer(question: str, raw: bytes) -> str:
    """From the form's fields and its pasted or opened bytes to the report or an error, both ways as JSON."""
    asked = json.loads(question)
    reply: Json = {"columns": []}
    options = unspelled(asked["options"])
    try:
        low = read_bound(asked["min"], "“Lowest possible”", options)
        high = read_bound(asked["max"], "“Highest possible”", options)
        if asked["source"] == "sample":
            report = check_sample(asked["sample"], (low, high))
        else:
            columns = read(raw, asked["file"], **options)
            reply["columns"] = list(columns)
            name = asked["column"] if asked["column"] in columns else None
            report = check_column(columns, name, (low, high), asked["file"])
        count = len(report.findings)
        reply["note"] = f"The report is below, with {count or 'no'} finding{'s' * (count != 1)}."
        reply["html"] = report.html(still=False)
    except Question as error:
        reply["asks"] = [option for _, option, _ in error.args[1:]]
        reply["note" if "column" in reply["asks"] else "error"] = error.worded(as_control_to_set)
    except ValueError as error:
        reply["error"] = str(error)
    return json.dumps(reply)


@lru_cache(maxsize=1)  # so that a new column or bound does not wait for the whole file again
def read(raw: bytes, file: str | None, **options: Value) -> Columns:
    if file is None:
        return read_text(raw.decode(), limit=PAGE_LIMIT, **options)
    return read_bytes(raw, limit=PAGE_LIMIT, **options)


def check_sample(name: str, bounds: Bounds = (None, None)) -> Report:
    return check_values(SAMPLES[name], bounds, f"the sample {name!r}")


def form_style() -> str:
    return report_style() + (SCRIPTS / "form.css").read_text("utf-8")


class CheckForm:
    """A form in which to paste numbers, open a file or pick a sample, and read the report of `check`."""

    def __init__(self) -> None:
        self._example = check_sample("waiting times")

    def __repr__(self) -> str:
        return f"A form for your own data. Its worked example:\n{self._example}"

    def html(self, *, still: bool = True, limit: int = PAGE_LIMIT) -> str:
        """The form's element, for a page that has the book's script. It takes up to `limit` bytes."""
        example = "<p><b>A worked example:</b> the waiting times of chapter 6.</p>" + self._example.html(
            still=still
        )
        settings = page.data_script({"limit": limit, "samples": list(SAMPLES), "controls": CONTROLS})
        return f'<div class="kde-own">{settings}<div class="kde-result">{example}</div></div>'

    def _repr_mimebundle_(self, **_: object) -> Json:
        import anywidget
        import traitlets

        class FormWidget(anywidget.AnyWidget):
            _esm, _css = join(SCRIPTS / "form-widget.js"), page.style() + form_style()
            _markup = traitlets.Unicode(self.html(still=False, limit=UPLOAD_LIMIT)).tag(sync=True)

        def reply(widget: FormWidget, message: Json, buffers: list[memoryview]) -> None:
            text = json.dumps({"error": "Python stopped with an error. Jupyter's log has the details."})
            try:
                text = answer(message["question"], b"".join(buffers))
            finally:  # or the form would wait for ever
                widget.send({"id": message["id"], "reply": text})

        widget = FormWidget()
        widget.on_msg(reply)
        return bundle(widget, self.html(), repr(self))
