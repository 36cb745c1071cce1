// A panel's axes. The y axis holds still while every mark fits, and stretches, visibly, while one does not.
import { svg } from "./dom.js";
import { clamp } from "./placing.js";
import { LINE, words } from "./shapes.js";

export const TITLE_ROW = 19;
export const LABEL_ROW = 20;

/**
 * The stretch of the y axis that holds the drawings. Its headroom grows from nothing, so the axis never jumps.
 * @param {Drawing[]} drawings @param {Scene} scene @returns {Pair}
 */
export function spanFor(drawings, scene) {
  const below = -Math.min(0, ...drawings.map(({ reach }) => reach[0]));
  const above = Math.max(scene.units, ...drawings.map(({ reach }) => reach[1])) - scene.units;
  const spare = scene.headroom * (below + scene.units + above);
  return [-below - Math.min(below, spare), scene.units + above + Math.min(above, spare)];
}

/** @param {Panel} panel @param {Box} box @param {Pair} span @param {Scene} scene @returns {Frame} */
export function frameFor(panel, box, span, scene) {
  const [{ left, right, top, bottom }, [first, last]] = [box, span];
  /** @param {number} units */
  const x = (units) => left + (units / scene.units) * (right - left);
  /** @param {number} units */
  function y(units) {
    if (Math.abs(units) >= scene.far) return units > 0 ? top : bottom;
    return bottom - ((units - first) / (last - first)) * (bottom - top);
  }
  const zero = clamp(y((-panel.y.low / (panel.y.high - panel.y.low)) * scene.units), top, bottom);
  return { ...box, span, zero, x, y };
}

/**
 * Every tick, or every second, or third: as many as have room for their labels. Zero is always among them.
 * @param {Tick[]} ticks @param {(units: number) => number} toPixels @param {number} needed
 */
function withRoom(ticks, toPixels, needed) {
  const room = Math.min(...ticks.slice(1).map(([at], i) => Math.abs(toPixels(at) - toPixels(ticks[i][0]))));
  const every = Math.max(1, Math.ceil(needed / room));
  const zero = ticks.findIndex(([, text]) => Number.parseFloat(text) === 0);
  return ticks.filter((_, i) => (i - Math.max(0, zero)) % every === 0);
}

/** @param {string} d @param {string} role @param {Pen} pen */
const rule = (d, role, pen) => svg("path", { d, stroke: pen.colour(role), fill: "none" });

/** @param {Axis} axis @param {Frame} frame @param {Pen} pen */
export function drawXAxis({ ticks, label }, { left, right, bottom, x }, pen) {
  const widest = Math.max(0, ...ticks.map(([, text]) => pen.measure(text)));
  const middle = { "text-anchor": "middle" };
  return [
    rule(`M${left},${bottom}H${right}${ticks.map(([at]) => `M${x(at)},${bottom}v5`).join("")}`, "muted", pen),
    ...withRoom(ticks, x, widest + 8).map(([at, text]) => {
      const half = pen.measure(text) / 2;
      return words(text, clamp(x(at), half, right + 8 - half), bottom + 20, "muted", pen, middle);
    }),
    label && words(label, (left + right) / 2, bottom + 39, "muted", pen, middle),
  ];
}

/** @param {Panel} panel @param {Frame} frame @param {Scene} scene @param {Pen} pen */
export function drawYAxis({ y: axis, title }, frame, scene, pen) {
  const { edge, left, right, top, y } = frame;
  const [first, last] = frame.span;
  const stretched = last - first > scene.units;
  const { ticks } = (stretched && axis.stretched.find(({ length }) => length >= last - first)) || axis;
  const shown = withRoom(ticks, y, LINE).filter(([at]) => first <= at && at <= last);
  const tick = { class: "kde-y-tick", "text-anchor": "end" };
  return [
    stretched && drawStretch(frame, scene, pen),
    rule(shown.map(([at]) => `M${left},${Math.round(y(at)) + 0.5}H${right}`).join(""), "grid", pen),
    ...shown.map(([at, text]) => words(text, left - 7, y(at), stretched ? "accent" : "muted", pen, tick)),
    axis.label && words(axis.label, edge, top - LABEL_ROW, "muted", pen),
    title && words(title, edge, top - (axis.label ? LABEL_ROW : 0) - TITLE_ROW, "ink", pen, { "font-weight": 600 }),
  ];
}

/** Tints what the axis has gained, and says so. @param {Frame} frame @param {Scene} scene @param {Pen} pen */
function drawStretch({ left, right, top, bottom, y }, scene, pen) {
  const d = `M${left},${top}H${right}V${y(scene.units)}H${left}ZM${left},${bottom}H${right}V${y(0)}H${left}Z`;
  return svg(
    "g",
    { class: "kde-stretched" },
    svg("path", { d, fill: pen.colour("accent"), "fill-opacity": 0.07 }),
    words("axis stretched", right, top - 6, "accent", pen, { "text-anchor": "end" }),
  );
}
