// In Jupyter: the same figure, with each control tied to a trait of the widget.
import { html } from "./dom.js";
import { mountFigure } from "./figure.js";
import { nearestStop } from "./state.js";

/** @param {{ model: Model, el: HTMLElement }} widget */
function render({ model, el }) {
  const scene = /** @type {Scene & { traits: Record<string, string> }} */ (model.get("_scene"));
  const figure = el.appendChild(html("figure", { class: "kde-figure", "data-lm-suppress-shortcuts": "true" }));

  /** @param {Control} control */
  function stopOf(control) {
    const key = /** @type {Key} */ (model.get(scene.traits[control.name]));
    if (control.kind === "choice") return control.keys.indexOf(key);
    return nearestStop(control, Number(key));
  }

  const stateOfTraits = () => ({
    stops: Object.fromEntries(scene.controls.map((control) => [control.name, stopOf(control)])),
    dots: scene.dots ? /** @type {number[]} */ (model.get("dots")) : [],
  });

  let sending = false;
  const { show } = mountFigure(figure, scene, (state) => {
    sending = true;
    for (const { name, keys } of scene.controls) model.set(scene.traits[name], keys[state.stops[name]]);
    if (scene.dots) model.set("dots", state.dots);
    sending = false;
    model.save_changes();
  });
  for (const trait of ["dots", ...Object.values(scene.traits)]) {
    model.on(`change:${trait}`, () => sending || show(stateOfTraits()));
  }
  show(stateOfTraits());
}

export default { render };
