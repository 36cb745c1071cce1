// Draws the four primitives as SVG, inside a frame.
import { svg } from "./dom.js";
import { clamp } from "./placing.js";

export const FONT_SIZE = 13;
export const LINE = 16;

/** @param {number} pixels */
const short = (pixels) => Math.round(pixels * 100) / 100;

/** @param {Style} shape @param {string} name @param {Pen} pen */
function outline(shape, name, pen) {
  return {
    class: name,
    fill: "none",
    stroke: pen.colour(shape.role),
    "stroke-width": shape.width,
    "stroke-opacity": shape.opacity,
    "stroke-dasharray": shape.dash && "5 4",
    "stroke-linejoin": "round",
  };
}

/** @param {Style} shape @param {Pen} pen */
const inside = (shape, pen) => ({ fill: pen.colour(shape.role), "fill-opacity": shape.fill });

/** @param {PathShape} shape @param {string} name @param {Frame} frame @param {Pen} pen */
function drawPath(shape, name, frame, pen) {
  const points = Array.from(shape.x, (x, i) => `${short(frame.x(x))},${short(frame.y(shape.y[i]))}`);
  const d = `M${points.join("L")}`;
  const closed = `${d}V${frame.zero}H${short(frame.x(shape.x[0]))}Z`;
  return [
    shape.fill && svg("path", { d: closed, ...inside(shape, pen) }),
    shape.width && svg("path", { d, ...outline(shape, name, pen) }),
  ];
}

/** @param {RectsShape} shape @param {string} name @param {Frame} frame @param {Pen} pen */
function drawRects(shape, name, frame, pen) {
  const boxes = shape.x.map((sides, i) => {
    const [left, right] = sides.map((x) => short(frame.x(x)));
    const [bottom, top] = shape.y[i].map((y) => short(frame.y(y)));
    return `M${left},${bottom}V${top}H${right}V${bottom}Z`;
  });
  return [svg("path", { d: boxes.join(""), ...outline(shape, name, pen), ...inside(shape, pen) })];
}

/** @param {GlyphsShape} shape @param {string} name @param {Frame} frame @param {Pen} pen */
function drawGlyphs(shape, name, frame, pen) {
  const [r, colour, paper] = [shape.size, pen.colour(shape.role), pen.colour("paper")];
  const circle = `m${-r},0a${r},${r} 0 1 1 ${2 * r},0a${r},${r} 0 1 1 ${-2 * r},0`;
  const { stamp, fill, stroke, width } = {
    dot: { stamp: circle, fill: colour, stroke: paper, width: r > 3 ? 2 : 0 },
    ring: { stamp: circle, fill: paper, stroke: colour, width: 3 },
    peak: { stamp: `m0,-5l${-r},${-1.8 * r}h${2 * r}z`, fill: colour, stroke: paper, width: 1 },
    tick: { stamp: `v${-2 * r}`, fill: "none", stroke: colour, width: 1 },
  }[shape.glyph];
  const d = shape.x.map((x, i) => `M${short(frame.x(x))},${short(frame.y(shape.y[i]))}${stamp}`).join("");
  // The rim goes under the fill, or it would hide its neighbours.
  const rim = { stroke, "stroke-width": width, "paint-order": "stroke" };
  return [svg("path", { class: name, d, fill, opacity: shape.opacity, ...rim })];
}

/**
 * @param {string} text @param {number} x @param {number} y @param {string} role @param {Pen} pen
 * @param {Record<string, string | number>} attributes
 */
export function words(text, x, y, role, pen, attributes = {}) {
  return svg("text", { x: short(x), y: short(y + 4.5), fill: pen.colour(role, true), ...attributes }, text);
}

/**
 * Text is kept inside the frame, however narrow the screen.
 * @param {TextShape} shape @param {Frame} frame @param {Pen} pen
 */
function drawText(shape, frame, pen) {
  const lines = shape.text.split("\n");
  const [half, tall] = [Math.max(...lines.map(pen.measure)) / 2, (lines.length * LINE) / 2];
  const to = [clamp(frame.x(shape.x), frame.left, frame.right), clamp(frame.y(shape.y), frame.top, frame.bottom)];
  const side = { start: 1, middle: 0, end: -1 }[shape.anchor];
  const x = clamp(to[0] + shape.offset[0] + side * half, frame.left + half, frame.right - half);
  const y = clamp(to[1] - shape.offset[1], frame.top + tall - 4, frame.bottom - tall);
  const halo = { stroke: pen.colour("paper"), "stroke-width": 3, "stroke-opacity": 0.8, "paint-order": "stroke" };
  const look = { class: "kde-label", "text-anchor": "middle", "stroke-linejoin": "round", ...halo };
  const drawn = lines.map((line, i) => words(line, x, y - tall + (i + 0.5) * LINE, shape.role, pen, look));
  const from = [clamp(to[0], x - half + 6, x + half - 6), clamp(to[1], y - tall - 1, y + tall + 1)];
  if (Math.abs(to[1] - y) < tall + 4) [from[0], from[1]] = [clamp(to[0], x - half - 4, x + half + 4), y];
  return [shape.arrow && drawArrow(from, to, pen.colour(shape.role)), ...drawn];
}

/** @param {number[]} from @param {number[]} to @param {string} stroke */
function drawArrow([x0, y0], [x1, y1], stroke) {
  const angle = Math.atan2(y1 - y0, x1 - x0);
  /** @type {(point: number[], by: number, turn: number) => number[]} */
  const back = ([x, y], by, turn) => [x - by * Math.cos(angle + turn), y - by * Math.sin(angle + turn)].map(short);
  const tip = back([x1, y1], 8, 0);
  const d = `M${short(x0)},${short(y0)}L${tip}M${back(tip, 7, 0.45)}L${tip}L${back(tip, 7, -0.45)}`;
  return svg("path", { d, stroke, fill: "none", "stroke-width": 1.4, "stroke-linecap": "round" });
}

/**
 * @param {Shape} shape @param {string} name its class @param {Frame} frame @param {Pen} pen
 * @returns {(SVGElement | false | 0)[]}
 */
export function drawShape(shape, name, frame, pen) {
  if (shape.is === "path") return drawPath(shape, name, frame, pen);
  if (shape.is === "rects") return drawRects(shape, name, frame, pen);
  return shape.is === "glyphs" ? drawGlyphs(shape, name, frame, pen) : drawText(shape, frame, pen);
}
