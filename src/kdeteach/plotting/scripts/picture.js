// Lays the panels out at the figure's real width, and draws their axes and marks.
import { clamp, svg } from "./dom.js";
import { pick, shapesOf } from "./marks.js";
import { FONT_SIZE, drawShape, words } from "./shapes.js";

const GAP = 14;
const TITLE_ROW = 19;
const LABEL_ROW = 20;
const NARROWEST_PANEL = 190;

function drawAxes({ x, y, title }, frame, pen) {
  const line = (d, role) => svg("path", { d, stroke: pen.colour(role), fill: "none" });
  const widest = Math.max(0, ...x.ticks.map(([, text]) => pen.measure(text)));
  const room = Math.min(...x.ticks.slice(1).map(([at], i) => frame.x(at) - frame.x(x.ticks[i][0])));
  const every = Math.max(1, Math.ceil((widest + 8) / room));
  const zero = Math.max(0, x.ticks.findIndex(([, text]) => parseFloat(text) === 0)); // thinning spares it
  const middle = { "text-anchor": "middle" };
  const under = ([at, text]) => {
    const half = pen.measure(text) / 2;
    return words(text, clamp(frame.x(at), half, frame.right + 8 - half), frame.bottom + 20, "muted", pen, middle);
  };
  return [
    line(y.ticks.map(([at]) => `M${frame.left},${Math.round(frame.y(at)) + 0.5}H${frame.right}`).join(""), "grid"),
    line(`M${frame.left},${frame.bottom}H${frame.right}`, "muted"),
    line(x.ticks.map(([at]) => `M${frame.x(at)},${frame.bottom}v5`).join(""), "muted"),
    ...x.ticks.filter((_, i) => (i - zero) % every === 0).map(under),
    ...y.ticks.map(([at, text]) => words(text, frame.left - 7, frame.y(at), "muted", pen, { "text-anchor": "end" })),
    x.label && words(x.label, (frame.left + frame.right) / 2, frame.bottom + 39, "muted", pen, middle),
    y.label && words(y.label, frame.edge, frame.top - LABEL_ROW, "muted", pen),
    title && words(title, frame.edge, frame.top - (y.label ? LABEL_ROW + TITLE_ROW : 17), "ink", pen, { "font-weight": 600 }),
  ];
}

function drawPanel(panel, frame, id, scene, state, pen) {
  const shapes = shapesOf(panel, scene, state);
  const drawn = (...kinds) =>
    shapes.filter((shape) => kinds.includes(shape.is)).flatMap((shape) => drawShape[shape.is](shape, frame, pen));
  const size = { width: frame.right - frame.left, height: frame.bottom - frame.top };
  return svg(
    "g",
    {},
    svg("clipPath", { id }, svg("rect", { x: frame.left, y: frame.top, ...size, height: size.height + 2 })),
    ...drawAxes(panel, frame, pen),
    svg("g", { "clip-path": `url(#${id})` }, ...drawn("path", "rects")),
    ...drawn("glyphs"),
    ...drawn("text"),
  );
}

// Fills the <svg> element. Returns its height, and the frame of the draggable dots if they show.
export function drawPicture(element, scene, state, width, pen) {
  const panels = scene.panels.filter((panel) => pick(panel.shows, scene, state));
  const columns = width >= scene.columns * NARROWEST_PANEL ? clamp(panels.length, 1, scene.columns) : 1;
  const cell = (width - GAP * (columns - 1)) / columns;
  const tickWidths = scene.panels.flatMap((panel) => panel.y.ticks.map(([, text]) => pen.measure(text)));
  const margin = Math.ceil(Math.max(4, ...tickWidths)) + 9;
  const shrink = scene.columns > 1 && panels.length > 1 ? (columns > 1 ? 0.75 : 0.5) : width < 480 ? 0.85 : 1;
  let [rowTop, height, dotsFrame] = [0, 0, null];

  const groups = panels.map((panel, i) => {
    if (i % columns === 0) rowTop = height + (i ? GAP : 0);
    const edge = (i % columns) * (cell + GAP);
    const top = rowTop + 10 + (panel.title ? TITLE_ROW : 0) + (panel.y.label ? LABEL_ROW : 0);
    const [left, right, bottom] = [edge + margin, edge + cell - 10, top + Math.round(panel.height * shrink)];
    const x = (units) => left + (units / scene.units) * (right - left);
    const y = (units) => bottom - clamp(units / scene.units, -9, 10) * (bottom - top);
    const zero = clamp(y((-panel.y.low / (panel.y.high - panel.y.low)) * scene.units), top, bottom);
    const frame = { edge, left, right, top, bottom, zero, x, y };
    height = Math.max(height, bottom + (panel.x.label ? 50 : 30));
    if (panel.marks.some((mark) => mark.is === "dots" && pick(mark.shows, scene, state))) dotsFrame = frame;
    return drawPanel(panel, frame, `${pen.id}-${i}`, scene, state, pen);
  });

  element.replaceChildren(...groups);
  element.setAttribute("viewBox", `0 0 ${width} ${height}`);
  element.setAttribute("font-size", FONT_SIZE);
  return { width, height, dotsFrame };
}
