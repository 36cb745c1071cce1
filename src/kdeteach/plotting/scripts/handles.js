// A handle over each draggable dot, for the pointer and for the keyboard.
import { html } from "./dom.js";
import { clamp } from "./placing.js";

/** @type {Record<string, number>} */
const STEPS_FOR_KEY = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10 };

/** @param {DraggableDots} draggable @param {(i: number, to: number) => void} move */
export function makeHandles({ start, low, high, step, digits }, move) {
  let dots = start;
  let ends = [0, 1]; // of the axis, as shares of the picture's width
  /** For each pointer that is down: its dot, and how far from it the dot lies. @type {Map<number, Pair>} */
  const held = new Map();

  /** @param {number} i @param {number} value */
  function put(i, value) {
    move(i, clamp(Number((Math.round(value / step) * step).toFixed(digits)), low, high));
  }

  /** @param {PointerEvent} event */
  function valueAt({ clientX }) {
    const box = element.getBoundingClientRect();
    const share = (clientX - box.left) / box.width;
    return low + ((share - ends[0]) / (ends[1] - ends[0])) * (high - low);
  }

  /** Handles overlap on a phone, so a finger takes the nearest free dot. @param {PointerEvent} event */
  function pointerdown(event) {
    const x = valueAt(event);
    const free = [...dots.keys()].filter((i) => ![...held.values()].some(([taken]) => taken === i));
    if (event.button !== 0 || !free.length) return;
    const i = free.reduce((best, j) => (Math.abs(dots[j] - x) <= Math.abs(dots[best] - x) ? j : best));
    held.set(event.pointerId, [i, dots[i] - x]);
    handles[i].setPointerCapture(event.pointerId);
    handles[i].focus({ preventScroll: true });
    event.preventDefault();
  }

  /** @param {PointerEvent} event */
  function pointermove(event) {
    const grip = held.get(event.pointerId);
    if (grip) put(grip[0], valueAt(event) + grip[1]);
  }

  /** @param {PointerEvent} event */
  const letGo = (event) => held.delete(event.pointerId);

  /** @param {KeyboardEvent} event @param {number} i */
  function keydown(event, i) {
    const to = { Home: low, End: high }[event.key] ?? dots[i] + STEPS_FOR_KEY[event.key] * step;
    if (Number.isNaN(to)) return;
    put(i, to);
    event.preventDefault();
    event.stopPropagation(); // or JupyterLab moves to another cell
  }

  const handles = start.map((_, i) =>
    html("div", {
      class: "kde-handle",
      role: "slider",
      tabindex: 0,
      "aria-label": `dot ${i + 1}`,
      "aria-valuemin": low,
      "aria-valuemax": high,
      keydown: (/** @type {KeyboardEvent} */ event) => keydown(event, i),
    }),
  );
  const listeners = { pointerdown, pointermove, pointerup: letGo, pointercancel: letGo };
  const element = html("div", { class: "kde-handles", ...listeners }, ...handles);

  return {
    element,
    /** @param {State} state @param {Layout} layout */
    show(state, { width, height, dotsFrame }) {
      dots = state.dots;
      element.hidden = !dotsFrame;
      if (!dotsFrame) return;
      ends = [dotsFrame.left / width, dotsFrame.right / width];
      for (const [i, handle] of handles.entries()) {
        const share = ends[0] + ((dots[i] - low) / (high - low)) * (ends[1] - ends[0]);
        handle.style.cssText = `left:${100 * share}%;top:${(100 * dotsFrame.zero) / height}%`;
        handle.setAttribute("aria-valuenow", `${dots[i]}`);
      }
    },
  };
}
