// In Jupyter, the form asks the kernel.
import { newId } from "../../plotting/scripts/dom.js";
import { mountWritten } from "../../plotting/scripts/figure.js";
import { mountForm } from "./form.js";

/** @param {{ model: Model, el: HTMLElement }} widget */
function render({ model, el }) {
  const waiting = new Map();
  model.on("msg:custom", (/** @type {{ id: string, reply: string }} */ { id, reply }) => waiting.get(id)?.(reply));
  el.innerHTML = String(model.get("_markup"));
  mountWritten(el);
  mountForm(el, (question, bytes) => {
    const id = newId();
    model.send({ id, question }, undefined, [bytes]);
    return new Promise((resolve) => waiting.set(id, resolve));
  });
}

export default { render };
