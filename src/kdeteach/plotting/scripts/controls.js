// Native inputs for the controls, and the read-outs. Each gives { element, show(), fit?() }.
import { clamp, html, newId, setText } from "./dom.js";
import { pick } from "./marks.js";

const THUMB = 24; // as in figure.css

export function stopText(control, stop) {
  const names = (control.marks ?? []).filter(([at]) => at === stop).map(([, name]) => name);
  return control.texts[stop] + (names.length ? ` (${names.join(", ")})` : "");
}

function slider(control, set) {
  const [id, last] = [newId(), control.keys.length - 1];
  const input = html("input", { id, type: "range", min: 0, max: last, input: () => set(input.valueAsNumber) });
  const value = html("span", { class: "kde-value", "aria-hidden": "true" });
  value.style.minWidth = `${Math.max(...control.texts.map((text) => text.length))}ch`;
  const marks = control.marks.map(([stop, name]) => ({
    stop,
    name,
    tick: html("i"),
    button: html("button", { type: "button", "aria-label": `${name}: ${control.texts[stop]}`, click: () => set(stop) }, name),
  }));
  const scale = html("div", { class: "kde-marks" }, ...marks.flatMap((mark) => [mark.tick, mark.button]));
  const track = html("div", { class: "kde-track" }, input, marks.length && scale);
  return {
    element: html("div", { class: "kde-slider" }, html("label", { for: id }, control.label), track, value),
    show(stop) {
      input.value = stop;
      input.setAttribute("aria-valuetext", stopText(control, stop));
      setText(value, control.texts[stop]);
      for (const mark of marks) mark.button.classList.toggle("kde-here", mark.stop === stop);
    },
    // Each name goes under its stop, in the first row that has room for it.
    fit() {
      const [width, rows] = [scale.clientWidth, []];
      for (const { stop, tick, button } of marks) {
        const [x, size] = [THUMB / 2 + ((width - THUMB) * stop) / last, button.offsetWidth];
        const left = clamp(x - size / 2, 0, width - size);
        const row = [...rows, -Infinity].findIndex((end) => end <= left);
        rows[row] = left + size;
        button.style.cssText = `left:${left}px;top:${row * 1.75}em`;
        tick.style.cssText = `left:${x}px;height:${row * 1.75 + 0.7}em`;
      }
      scale.style.height = `${rows.length * 1.75 + 0.2}em`;
    },
  };
}

function choice(control, set) {
  const name = newId();
  const inputs = control.texts.map((_, stop) => html("input", { type: "radio", name, change: () => set(stop) }));
  const options = html("div", {}, ...inputs.map((input, stop) => html("label", {}, input, control.texts[stop])));
  const group = { class: "kde-choice", role: "radiogroup", "aria-labelledby": name };
  return {
    element: html("div", group, html("span", { id: name }, control.label), options),
    show: (stop) => (inputs[stop].checked = true),
  };
}

function tickBox(control, set) {
  const input = html("input", { type: "checkbox", change: () => set(Number(input.checked)) });
  return {
    element: html("label", { class: "kde-switch" }, input, control.label),
    show: (stop) => (input.checked = stop === 1),
  };
}

function counter(control, set) {
  let now = control.start;
  const button = html("button", { type: "button", click: () => set((now + 1) % control.keys.length) }, control.label);
  const value = html("span", { class: "kde-value", "aria-live": "polite" });
  return {
    element: html("div", { class: "kde-button" }, button, value),
    show: (stop) => setText(value, control.texts[(now = stop)]),
  };
}

export const makeControl = { slider, choice, switch: tickBox, button: counter };

export function makeReadout(readout, scene) {
  const block = (attributes, text) => html(readout.code ? "pre" : "p", attributes, text);
  const shown = block({ "aria-live": "polite", "aria-atomic": "true" });
  // Unseen copies of the longest texts hold the space, so that nothing jumps.
  const most = (size) => readout.text.frames.reduce((a, b) => (size(b) > size(a) ? b : a));
  const longest = new Set([most((text) => text.length), most((text) => text.split("\n").length)]);
  const spacers = [...longest].map((text) => block({ class: "kde-spacer", "aria-hidden": "true", "data-text": text }));
  const element = html("div", { class: "kde-readout" }, shown, ...spacers);
  element.style.color = `var(--kde-${readout.role}-text)`;
  return {
    element,
    show(state) {
      setText(shown, pick(readout.shows, scene, state) ? pick(readout.text, scene, state) : "");
    },
  };
}
