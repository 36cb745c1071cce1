// The controls that take an answer: a choice, a number, some words, or a place on a figure.
import { button, freshInput, html, writtenData } from "../../plotting/scripts/dom.js";
import { mountFigure, waitingFigures } from "../../plotting/scripts/figure.js";
import { startState } from "../../plotting/scripts/state.js";

/**
 * `commit` hears an answer, and `draft` one that is still being made.
 * @typedef {{ root: HTMLElement, asked: Asked, commit(given: Given): void, draft(given: Given): void }} Taking
 */

/** @param {Taking} taking @returns {Taker} */
export function takeChoice({ asked, commit }) {
  // Buttons, since arrow keys would answer with each radio button that they pass.
  const buttons = asked.options.map(([text, markup]) =>
    Object.assign(
      button("", () => commit(text)),
      { innerHTML: markup },
    ),
  );
  return {
    element: html("div", { class: "kde-take" }, ...buttons),
    show(given) {
      for (const [i, each] of buttons.entries()) each.ariaPressed = `${asked.options[i][0] === given}`;
    },
  };
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field @param {string} verb @param {Taking} taking @returns {Taker} */
function takeTyped(field, verb, { asked, commit, draft }) {
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    if (field.value.trim()) commit(field.value);
    else field.focus();
  }
  field.spellcheck = false; // a browser's spelling check may send text away
  field.addEventListener("input", () => draft(field.value));
  // JupyterLab would cancel Enter, as it does anywhere in a cell.
  field.addEventListener("beforeinput", (event) => event.stopImmediatePropagation());
  const unit = asked.unit && html("span", {}, asked.unit);
  return {
    element: html("form", { class: "kde-take", submit }, field, unit, html("button", {}, verb)),
    show(given = "") {
      if (field.value !== given) field.value = String(given);
    },
  };
}

/** @param {Taking} taking */
export function takeNumber(taking) {
  const { right, unit } = taking.asked;
  const label = `Your ${right ? "answer" : "guess"}, a number${unit && ` in ${unit}`}`;
  // Not type="number", which drops the comma of 0,5. Nor a decimal keypad, which may have no minus.
  const field = freshInput({ type: "text", size: 7, maxlength: 40, placeholder: "a number", "aria-label": label });
  return takeTyped(field, right ? "Answer" : "Guess", taking);
}

/** @param {Taking} taking */
export function takeWords(taking) {
  const words = "In your own words";
  const field = html("textarea", { rows: 2, placeholder: words, "aria-label": words, autocomplete: "off" });
  return takeTyped(field, "Compare", taking);
}

/** @param {Taking} taking @returns {Taker} */
export function takePlace({ root, commit }) {
  const [figure] = waitingFigures(root);
  /** @type {Scene} */
  const scene = writtenData(figure);
  let state = startState(scene);
  const view = mountFigure(figure, scene, (moved) => {
    state = moved;
  });
  const guess = button("Guess here", () => commit(String(state.dots[0])));
  return {
    element: html("div", { class: "kde-take" }, guess),
    show(given) {
      state = startState(scene);
      if (Number.isFinite(Number(given))) state.dots[0] = Number(given);
      view.show(state);
    },
  };
}
