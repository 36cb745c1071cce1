// A slider, with the names of its marked stops beneath it.
import { button, freshInput, html, newId, setText } from "./dom.js";
import { spread } from "./placing.js";
import { stopText } from "./state.js";

const THUMB = 24; // as in figure.css
const DROP = 14; // from a stop's tick down to its name
const TAP_SLACK = 8; // pixels that a finger may stray and still be tapping

/**
 * A browser moves a slider as soon as a finger lands on it, even if the finger goes on to scroll the page.
 * So a touch counts only once it has proved to be a tap or a sideways slide.
 * @param {HTMLInputElement} input @param {(stop: number) => void} set @param {() => void} putBack
 */
function listen(input, set, putBack) {
  /** @type {{ start: Touch, meaning: "tap" | "slide" | "scroll", withheld?: number } | null} */
  let touch = null;
  const quietly = { passive: true };

  input.addEventListener("input", () => {
    if (!touch || touch.meaning === "slide") return set(input.valueAsNumber);
    touch.withheld = input.valueAsNumber;
    putBack();
  });
  /** @param {TouchEvent} event */
  function begin({ changedTouches: [start] }) {
    touch = { start, meaning: "tap" };
  }
  /** @param {TouchEvent} event */
  function move({ targetTouches: [now] }) {
    if (touch?.meaning !== "tap") return;
    const [across, down] = [now.screenX - touch.start.screenX, now.screenY - touch.start.screenY].map(Math.abs);
    if (Math.max(across, down) > TAP_SLACK) touch.meaning = across > down ? "slide" : "scroll";
  }
  /** @param {TouchEvent} event */
  function end({ type }) {
    if (type === "touchend" && touch?.meaning === "tap" && touch.withheld !== undefined) set(touch.withheld);
    touch = null;
  }
  // With `capture`, these run before the browser's own slider hears the touch.
  input.addEventListener("touchstart", begin, { ...quietly, capture: true });
  input.addEventListener("touchmove", move, { ...quietly, capture: true });
  input.addEventListener("touchend", end);
  input.addEventListener("touchcancel", end);
}

/**
 * The names stand in one row, in the order of their stops, and a line leads from each to its stop.
 * @param {Control} control @param {HTMLInputElement} input @param {(stop: number) => void} set
 */
function makeNames(control, input, set) {
  const marks = (control.marks ?? []).map(([stop, text]) => ({
    stop,
    leader: html("i"),
    name: button(text, () => set(stop), { "aria-label": `${text}: ${control.texts[stop]}` }),
  }));
  const element = html("div", { class: "kde-marks" }, ...marks.flatMap(({ leader, name }) => [leader, name]));
  return {
    element: marks.length > 0 && element,
    /** @param {number} now */
    show(now) {
      for (const { stop, leader, name } of marks) {
        for (const part of [leader, name]) part.classList.toggle("kde-here", stop === now);
      }
    },
    fit() {
      const firstStop = (element.clientWidth - input.clientWidth + THUMB) / 2;
      const perStop = (input.clientWidth - THUMB) / (control.keys.length - 1);
      const stops = marks.map(({ stop }) => firstStop + stop * perStop);
      const widths = marks.map(({ name }) => name.offsetWidth);
      const lefts = marks.map(({ name }) => name.offsetLeft);
      for (const [i, centre] of spread(stops, widths, 0, element.clientWidth).entries()) {
        marks[i].name.style.translate = `${centre - widths[i] / 2 - lefts[i]}px`;
        const aside = centre - stops[i];
        const line = `height:${Math.hypot(aside, DROP)}px;--turn:${Math.atan2(aside, DROP)}rad`;
        marks[i].leader.style.cssText = `left:${stops[i]}px;${line}`;
      }
    },
  };
}

/** @param {Control} control @param {(stop: number) => void} set @returns {ControlView} */
export function makeSlider(control, set) {
  let shown = control.start;
  const input = freshInput({ id: newId(), type: "range", min: 0, max: control.keys.length - 1 });
  listen(input, set, () => {
    input.valueAsNumber = shown;
  });
  const names = makeNames(control, input, set);
  const value = html("span", { class: "kde-value", "aria-hidden": "true" });
  value.style.minWidth = `${Math.max(...control.texts.map((text) => text.length))}ch`;
  const track = html("div", { class: "kde-track" }, input, names.element);
  return {
    element: html("div", { class: "kde-slider" }, html("label", { for: input.id }, control.label), track, value),
    show(stop) {
      shown = input.valueAsNumber = stop;
      input.setAttribute("aria-valuetext", stopText(control, stop));
      setText(value, control.texts[stop]);
      names.show(stop);
    },
    fit: names.fit,
  };
}
