// Lays the panels out in the room that the figure really has, and draws them.
import { drawXAxis, drawYAxis, frameFor, LABEL_ROW, spanFor, TITLE_ROW } from "./axes.js";
import { svg } from "./dom.js";
import { drawingsOf } from "./marks.js";
import { clamp, spread } from "./placing.js";
import { drawShape, FONT_SIZE } from "./shapes.js";
import { pick } from "./state.js";

const GAP = 14;
const NARROWEST_PANEL = 190;
const NARROWEST_WHEN_LOW = 140; // on a phone held sideways, narrow panels beat stacked ones
const PHONE_WIDTH = 480;
const MOST_GROWTH = 1.5; // of a panel's height, to fill a screen

/** @param {Panel[]} panels @param {Scene} scene @param {Room} room @param {Pen} pen */
function layOut(panels, scene, { width, height = 0 }, pen) {
  const narrowest = height && height < width * 1.3 ? NARROWEST_WHEN_LOW : NARROWEST_PANEL;
  const columns = width >= scene.columns * narrowest ? clamp(panels.length, 1, scene.columns) : 1;
  const cell = (width - GAP * (columns - 1)) / columns;
  // The margin has room for every tick that may come, so that a dot never slides from under the finger.
  const ticks = scene.panels.flatMap(({ y }) => [y, ...y.stretched].flatMap((set) => set.ticks));
  const margin = Math.ceil(Math.max(4, ...[...new Set(ticks.map(([, text]) => text))].map(pen.measure))) + 9;

  /** @param {number} share of each panel's own height */
  function withHeights(share) {
    let [rowTop, total] = [0, 0];
    const boxes = panels.map((panel, i) => {
      if (i > 0 && i % columns === 0) rowTop = total + GAP;
      const edge = (i % columns) * (cell + GAP);
      const top = rowTop + 12 + (panel.title ? TITLE_ROW : 0) + (panel.y.label ? LABEL_ROW : 0);
      const bottom = top + Math.floor(panel.height * share);
      total = Math.max(total, bottom + (panel.x.label ? 50 : 30));
      return { edge, left: edge + margin, right: edge + cell - 10, top, bottom };
    });
    return { boxes, total };
  }

  if (height) {
    const [labelsAlone, whole] = [withHeights(0).total, withHeights(1).total];
    return withHeights(clamp((height - labelsAlone) / (whole - labelsAlone), 0.1, MOST_GROWTH));
  }
  if (scene.columns > 1 && panels.length > 1) return withHeights(columns > 1 ? 0.75 : 0.5);
  return withHeights(width < PHONE_WIDTH ? 0.85 : 1);
}

/**
 * The names of dots that were dragged close step aside for each other.
 * @param {Shape[]} shapes @param {Frame} frame @param {Pen} pen @returns {Shape[]}
 */
function withNamesApart(shapes, frame, pen) {
  const names = shapes.filter((shape) => shape.is === "text").sort((a, b) => a.x - b.x);
  const wanted = names.map(({ x }) => frame.x(x));
  const widths = names.map(({ text }) => pen.measure(text) + 2);
  const places = spread(wanted, widths, frame.left, frame.right);
  /** @type {Shape[]} */
  const moved = names.map((name, i) => ({ ...name, offset: [places[i] - wanted[i], name.offset[1]] }));
  return [...shapes.filter((shape) => shape.is !== "text"), ...moved];
}

/** @param {Drawing[]} drawings @param {Frame} frame @param {string} id @param {Pen} pen */
function drawMarks(drawings, frame, id, pen) {
  /** @param {Shape["is"][]} kinds */
  const layer = (...kinds) =>
    drawings.flatMap(({ mark, shapes }) =>
      (mark === "dots" ? withNamesApart(shapes, frame, pen) : shapes)
        .filter((shape) => kinds.includes(shape.is))
        .flatMap((shape) => drawShape(shape, `kde-${mark}`, frame, pen)),
    );
  // Two pixels more at the bottom, for a line that lies on the axis.
  const size = { width: frame.right - frame.left, height: frame.bottom - frame.top + 2 };
  return [
    svg("clipPath", { id }, svg("rect", { x: frame.left, y: frame.top, ...size })),
    svg("g", { "clip-path": `url(#${id})` }, ...layer("path", "rects")),
    ...layer("glyphs"),
    ...layer("text"),
  ];
}

/**
 * Fills the <svg> element.
 * @param {SVGElement} element @param {Scene} scene @param {State} state @param {Room} room @param {Pen} pen
 * @returns {Layout}
 */
export function drawPicture(element, scene, state, room, pen) {
  const panels = scene.panels.filter((panel) => pick(panel.shows, scene, state));
  const drawings = panels.map((panel) => drawingsOf(panel, scene, state));
  const { boxes, total } = layOut(panels, scene, room, pen);
  const frames = panels.map((panel, i) => {
    // Panels on one scale stretch together, so that their heights can still be compared.
    const alike = drawings.filter((_, j) => panels[j].y.low === panel.y.low && panels[j].y.high === panel.y.high);
    return frameFor(panel, boxes[i], spanFor(alike.flat(), scene), scene);
  });
  const groups = frames.map((frame, i) =>
    svg(
      "g",
      {},
      ...drawYAxis(panels[i], frame, scene, pen),
      ...drawXAxis(panels[i].x, frame, pen),
      ...drawMarks(drawings[i], frame, `${pen.id}-${i}`, pen),
    ),
  );
  element.replaceChildren(...groups);
  element.setAttribute("viewBox", `0 0 ${room.width} ${total}`);
  element.setAttribute("font-size", `${FONT_SIZE}`);
  const dotsFrame = frames.find((_, i) => drawings[i].some(({ mark }) => mark === "dots"));
  return { width: room.width, height: total, frames, dotsFrame };
}
