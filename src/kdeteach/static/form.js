// The form of chapter 15. It only carries bytes to Python, through `ask`, and shows what comes back.
import { html } from "./dom.js";
import { mountWritten } from "./figure.js";

export function mountForm(root, ask) {
  const { limit, samples } = JSON.parse(root.querySelector("script").textContent);
  const result = root.querySelector(".kde-result");
  const field = (label, input) => html("label", {}, html("span", {}, label), input);
  const option = (text, value = text) => html("option", { value }, text);
  const bound = () => html("input", { type: "number", step: "any", placeholder: "none" });

  // A browser's spelling check may send text away, so it is off.
  const pasted = html("textarea", { rows: 5, spellcheck: "false", autocomplete: "off", placeholder: "4.2, 5.1, 4.8 …" });
  const file = html("input", { type: "file", change: submit });
  const sample = html("select", {}, ...samples.map((name) => option(name)));
  const sources = {
    text: ["Paste numbers", field("A column, a row or a whole table", pasted)],
    file: ["Open a file", field(`CSV, TSV, text or .xlsx, up to ${limit / 1e6} MB`, file)],
    sample: ["Pick a sample", field("One of the book's samples", sample)],
  };
  let source = "text";
  let latest = 0;
  const radios = Object.entries(sources).map(([value, [label]]) =>
    html("label", {}, html("input", { type: "radio", name: "source", checked: value === source, change: () => use(value) }), label),
  );
  const column = html("select", { change: submit });
  const columnField = field("Column", column);
  const [low, high] = [bound(), bound()];
  const decimal = html("select", {}, option("automatic", ""), option("point: 1.5", "."), option("comma: 1,5", ","));
  const status = html("p", { role: "status" });
  const bar = html("progress", { "aria-label": "Progress", hidden: true });
  const form = html(
    "form",
    { class: "kde-form", submit, "data-lm-suppress-shortcuts": "true" },
    html("div", { role: "radiogroup", "aria-label": "Where the data comes from" }, ...radios),
    ...Object.values(sources).map(([, element]) => element),
    columnField,
    html("div", {}, field("Lowest possible", low), field("Highest possible", high), field("Decimal mark", decimal)),
    html("div", {}, html("button", {}, "Check"), bar),
    status,
  );

  function use(chosen) {
    source = chosen;
    for (const [name, [, element]] of Object.entries(sources)) element.hidden = name !== source;
    listColumns([]);
  }

  function listColumns(names) {
    const chosen = column.value;
    column.replaceChildren(option("choose one", ""), ...names.map((name) => option(name)));
    column.value = names.includes(chosen) ? chosen : "";
    columnField.hidden = names.length < 2;
  }

  function progress(text, share) {
    [status.textContent, status.className, bar.hidden] = [text, "", false];
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
  }

  async function replyTo(blob) {
    if (!blob) return { error: "Choose a file first." };
    if (source === "text" && !pasted.value.trim()) return { error: "Paste some numbers first." };
    if (blob.size > limit) return { error: `The limit here is ${limit / 1e6} MB. For more, use the command kdeteach check.` };
    const [min, max] = [low, high].map((input) => (input.value === "" ? null : input.valueAsNumber));
    const fields = { source, min, max, sample: sample.value, column: column.value, decimal: decimal.value };
    progress("Checking…");
    return JSON.parse(await ask(JSON.stringify({ ...fields, file: blob.name ?? null }), await blob.arrayBuffer(), progress));
  }

  async function submit(event) {
    event.preventDefault();
    const turn = ++latest;
    const blob = { text: new Blob([pasted.value]), file: file.files[0], sample: new Blob() }[source];
    const reply = await replyTo(blob).catch((error) => ({ error: error.message }));
    if (turn !== latest) return;
    [status.textContent, status.className, bar.hidden] = [reply.error ?? reply.note, reply.error ? "kde-error" : "", true];
    listColumns(reply.columns ?? []);
    result.innerHTML = reply.html ?? ""; // Python has escaped the reader's text
    result.querySelectorAll("figure.kde-figure").forEach(mountWritten);
  }

  use(source);
  result.before(form);
}
