// Native inputs for the controls.
import { button, freshInput, html, newId, setText } from "./dom.js";
import { makeSlider } from "./slider.js";

/** @param {Control} control @param {(stop: number) => void} set @returns {ControlView} */
function makeChoice(control, set) {
  const name = newId();
  /** Moves the focus and not the tick. @param {KeyboardEvent} event @param {number} stop */
  function passOver(event, stop) {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    inputs.at((stop + step) % inputs.length)?.focus();
  }
  const inputs = control.texts.map((_, stop) =>
    freshInput({
      type: "radio",
      name,
      change: () => set(stop),
      keydown: control.deliberate && ((/** @type {KeyboardEvent} */ event) => passOver(event, stop)),
    }),
  );
  const options = html("div", {}, ...inputs.map((input, stop) => html("label", {}, input, control.texts[stop])));
  const group = { class: "kde-choice", role: "radiogroup", "aria-labelledby": name };
  return {
    element: html("div", group, html("span", { id: name }, control.label), options),
    show(stop) {
      inputs[stop].checked = true;
    },
  };
}

/** @param {Control} control @param {(stop: number) => void} set @returns {ControlView} */
function makeSwitch(control, set) {
  const input = freshInput({ type: "checkbox", change: () => set(Number(input.checked)) });
  return {
    element: html("label", { class: "kde-switch" }, input, control.label),
    show(stop) {
      input.checked = stop === 1;
    },
  };
}

/** @param {Control} control @param {(stop: number) => void} set @returns {ControlView} */
function makeCounter(control, set) {
  let shown = control.start;
  const next = button(control.label, () => set((shown + 1) % control.keys.length));
  const value = html("span", { class: "kde-value", "aria-live": "polite" });
  return {
    element: html("div", { class: "kde-button" }, next, value),
    show(stop) {
      shown = stop;
      setText(value, control.texts[stop]);
    },
  };
}

export const makeControl = { slider: makeSlider, choice: makeChoice, switch: makeSwitch, button: makeCounter };
