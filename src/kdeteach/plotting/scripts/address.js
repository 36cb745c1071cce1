// A figure's state as the end of an address: #figure-NAME?control=value&dots=1+2+3
import { nearestStop, startState } from "./state.js";

const DIGITS = 12; // a rule's h can differ in its last ones when the site is built again

/** @param {Key} key */
const written = (key) => String(typeof key === "number" ? Number(key.toPrecision(DIGITS)) : key);

/** @param {string} text */
const numberIn = (text) => (text.trim() ? Number(text) : Number.NaN);

/** @param {string} id @param {Scene} scene @param {State} state */
export function addressOf(id, scene, state) {
  const query = new URLSearchParams(scene.controls.map(({ name, keys }) => [name, written(keys[state.stops[name]])]));
  if (scene.dots) query.set("dots", state.dots.join(" "));
  return `#${id}?${query}`.replace(/\?$/, "");
}

/** The stop that a link asks for, or -1 if there is none such. @param {Control} control @param {string} text */
function askedStop(control, text) {
  const exact = control.keys.map(written).indexOf(text);
  if (exact >= 0 || control.kind !== "slider") return exact;
  const value = numberIn(text);
  const onTheSlider = Number(control.keys[0]) <= value && value <= Number(control.keys.at(-1));
  return onTheSlider ? nearestStop(control, value) : -1;
}

/**
 * The state that an address asks for. What it leaves out is at its start, and if any part is damaged, all is.
 * @param {string} query @param {Scene} scene @returns {State}
 */
export function stateFrom(query, scene) {
  const [asked, state] = [new URLSearchParams(query), startState(scene)];
  for (const control of scene.controls) {
    const text = asked.get(control.name);
    if (text !== null) state.stops[control.name] = askedStop(control, text);
  }
  let whole = Object.values(state.stops).every((stop) => stop >= 0);
  const dots = asked.get("dots");
  if (scene.dots && dots !== null) {
    const { start, low, high } = scene.dots;
    state.dots = dots.split(" ").map(numberIn);
    whole &&= state.dots.length === start.length && state.dots.every((dot) => low <= dot && dot <= high);
  }
  return whole ? state : startState(scene);
}

/**
 * The figure of this page that the address names, and the settings that it gives.
 * A link may count figures instead, as in #figure-3. `data-numbered` says which figure had each number in
 * release 0.1.0, whose links all did so.
 */
export function askedFigure() {
  const [id, query = ""] = location.hash.slice(1).split("?");
  const figures = [...document.querySelectorAll("figure.kde-figure[id]")];
  const withId = (/** @type {string} */ wanted) => figures.find((figure) => encodeURI(figure.id) === wanted);
  const place = Number(/^figure-(\d+)$/.exec(id)?.[1]) - 1;
  const formerly = document.documentElement.dataset.numbered?.split(" ")[place];
  return { figure: withId(id) ?? (formerly ? withId(`figure-${formerly}`) : figures[place]), query };
}
