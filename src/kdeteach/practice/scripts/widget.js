// In Jupyter: the same question or feedback, as a widget.
import { mountShown } from "./question.js";

/** @param {{ model: Model, el: HTMLElement }} widget */
function render({ model, el }) {
  el.innerHTML = String(model.get("_markup"));
  el.classList.add("kde-practice", "tex2jax_ignore", "mathjax_ignore");
  el.dataset.lmSuppressShortcuts = "true";
  mountShown(el);
}

export default { render };
