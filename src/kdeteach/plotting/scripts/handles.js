// A handle over each draggable dot, for the pointer and for the keyboard.
import { clamp, html } from "./dom.js";

export function makeHandles({ start, low, high, step, digits }, move) {
  let dots, layout, held;
  const put = (i, value) => move(i, clamp(Number((Math.round(value / step) * step).toFixed(digits)), low, high));

  function valueAt({ clientX }) {
    const [box, { left, right }] = [element.getBoundingClientRect(), layout.dotsFrame];
    return low + ((((clientX - box.left) * layout.width) / box.width - left) / (right - left)) * (high - low);
  }

  // Handles overlap on a phone, so take the dot nearest the finger, not the handle on top.
  function pointerdown(event) {
    const x = valueAt(event);
    const i = dots.reduce((best, dot, j) => (Math.abs(dot - x) <= Math.abs(dots[best] - x) ? j : best), 0);
    held = { i, grip: dots[i] - x };
    handles[i].setPointerCapture(event.pointerId);
    handles[i].focus({ preventScroll: true });
    event.preventDefault();
  }

  function keydown(event, i) {
    const by = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10 }[event.key];
    const to = by ? dots[i] + by * step : { Home: low, End: high }[event.key];
    if (to === undefined) return;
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
      keydown: (event) => keydown(event, i),
      pointerdown,
      pointermove: (event) => held && put(held.i, valueAt(event) + held.grip),
      lostpointercapture: () => (held = null),
    }),
  );
  const element = html("div", { class: "kde-handles" }, ...handles);

  return {
    element,
    show(state, drawn) {
      [dots, layout] = [state.dots, drawn];
      element.hidden = !layout.dotsFrame;
      if (element.hidden) return;
      const { left, right, zero } = layout.dotsFrame;
      handles.forEach((handle, i) => {
        const x = left + ((dots[i] - low) / (high - low)) * (right - left);
        handle.style.cssText = `left:${(100 * x) / layout.width}%;top:${(100 * zero) / layout.height}%`;
        handle.setAttribute("aria-valuenow", dots[i]);
      });
    },
  };
}
