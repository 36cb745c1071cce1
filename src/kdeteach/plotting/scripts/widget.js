// In Jupyter: the same figure, with each control tied to a trait of the widget.
import { html } from "./dom.js";
import { mountFigure } from "./figure.js";

function nearestStop(keys, key) {
  if (typeof key !== "number") return Math.max(0, keys.indexOf(key));
  return keys.reduce((best, each, stop) => (Math.abs(each - key) < Math.abs(keys[best] - key) ? stop : best), 0);
}

function render({ model, el }) {
  const scene = model.get("_scene");
  const figure = el.appendChild(html("figure", { class: "kde-figure", "data-lm-suppress-shortcuts": "true" }));
  const traits = () => ({
    stops: Object.fromEntries(scene.controls.map(({ name, keys }) => [name, nearestStop(keys, model.get(name))])),
    dots: scene.dots ? model.get("dots") : [],
  });
  let sending = false;
  const { show } = mountFigure(figure, scene, (state) => {
    sending = true;
    for (const { name, keys } of scene.controls) model.set(name, keys[state.stops[name]]);
    if (scene.dots) model.set("dots", state.dots);
    sending = false;
    model.save_changes();
  });
  for (const name of ["dots", ...scene.controls.map((control) => control.name)]) {
    model.on(`change:${name}`, () => sending || show(traits()));
  }
  show(traits());
}

export default { render };
