// The pad on which the reader sketches a curve, by finger, mouse or keys.
import { sandBetween } from "../../plotting/scripts/compute.js";
import { button, html, svg, writtenData } from "../../plotting/scripts/dom.js";
import { mountFigure, waitingFigures } from "../../plotting/scripts/figure.js";
import { clamp } from "../../plotting/scripts/placing.js";

const KEY_STEPS = 30; // from the axis to the top of the frame
const HOW_TO_DRAW = "Draw with a finger, the mouse or the arrow keys. Go over a part again to mend it.";
const PAD_LABEL = "Sketch pad. The right and left arrows move the pen, and up and down set its height";

/** @param {Truth} truth @param {Given} sketch */
export function sketchVerdict({ heights, step }, sketch) {
  const { area, misplaced } = sandBetween([...sketch].map(Number), heights, step);
  return (
    `You misplaced ${Math.round(100 * misplaced)}% of the sand. Your sketch holds ${area.toFixed(2)} buckets, and ` +
    "the curve holds 1. Red shows where your dashed line strays from it."
  );
}

/** @param {import("./takers.js").Taking} taking @returns {Taker} */
export function takeSketch({ root, asked, commit, draft }) {
  const truth = asked.truth.heights;
  const last = truth.length - 1;
  const figures = waitingFigures(root); // the blank one, then the true one, on the same axes
  /** @type {Scene} */
  const { units, panels } = writtenData(figures[0]);
  const { x: across, y: up } = panels[0];
  /** Its height at each place, or null where the pen has not been. @type {(number | null)[]} */
  let sketch = truth.map(() => null);
  let nib = 0; // the pen's place
  /** @type {(Layout | undefined)[]} */
  const layouts = [];
  const inks = figures.map(() => svg("svg", { "aria-hidden": "true" }));

  function redraw() {
    for (const [which, layout] of layouts.entries()) {
      if (!layout) continue;
      const { x, y } = layout.frames[0];
      /** @param {number | null} height @param {number} i @returns {Pair} */
      const point = (height, i) => [x((i / last) * units), y(((height ?? 0) / up.high) * units)];
      const [line, [cx, cy]] = [sketch.map(point), point(sketch[nib], nib)];
      const drawn = sketch.some((height) => height !== null);
      inks[which].setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
      inks[which].replaceChildren(
        which && drawn ? svg("polygon", { points: `${[...line, ...truth.map(point).reverse()]}` }) : "",
        drawn ? svg("polyline", { points: `${line}` }) : "",
        which ? "" : svg("circle", { cx, cy, r: 6 }),
      );
      done.disabled = !drawn;
    }
    const place = across.low + (nib / last) * (across.high - across.low);
    pad.ariaValueNow = `${sketch[nib] ?? 0}`;
    pad.ariaValueText = `height ${(sketch[nib] ?? 0).toPrecision(2)} at ${place.toPrecision(3)}`;
  }

  /** A straight stroke from where the pen is. @param {number} to @param {number} height */
  function stroke(to, height) {
    const [from, start] = [nib, sketch[nib] ?? height];
    const end = clamp(height, 0, up.high);
    for (let i = Math.min(from, to); i <= Math.max(from, to); i++) {
      const share = to === from ? 1 : (i - from) / (to - from);
      sketch[i] = Number((start + share * (end - start)).toPrecision(3));
    }
    nib = to;
    redraw();
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    const layout = layouts[0];
    const starts = event.type === "pointerdown" && event.button === 0;
    if (!layout || !(starts || pad.hasPointerCapture(event.pointerId))) return;
    const [box, { left, right, top, bottom }] = [pad.getBoundingClientRect(), layout.frames[0]];
    const zoom = layout.width / box.width;
    const to = clamp(Math.round((((event.clientX - box.left) * zoom - left) / (right - left)) * last), 0, last);
    if (starts) {
      pad.setPointerCapture(event.pointerId);
      nib = to;
    }
    stroke(to, ((bottom - (event.clientY - box.top) * zoom) / (bottom - top)) * up.high);
  }

  /** The pen carries its height on to new ground, and follows the line where there is one. @param {KeyboardEvent} event */
  function keydown(event) {
    const rise = { ArrowUp: 1, ArrowDown: -1, PageUp: 5, PageDown: -5 }[event.key];
    const move = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!rise && !move) return;
    event.preventDefault();
    event.stopPropagation(); // or JupyterLab moves to another cell
    const to = clamp(nib + (move ?? 0), 0, last);
    stroke(to, (sketch[to] ?? sketch[nib] ?? 0) + ((rise ?? 0) * up.high) / KEY_STEPS);
    draft([...sketch]);
  }

  const listeners = { pointerdown: follow, pointermove: follow, lostpointercapture: () => draft([...sketch]), keydown };
  const range = { role: "slider", "aria-label": PAD_LABEL, "aria-valuemin": 0, "aria-valuemax": up.high };
  const pad = html("div", { class: "kde-pad", tabindex: 0, ...range, ...listeners }, inks[0]);
  const done = button("Compare", () => commit([...sketch]));
  const again = button("Start again", () => {
    nib = 0;
    draft([]);
  });
  for (const [which, figure] of figures.entries()) {
    const { stage } = mountFigure(figure, writtenData(figure), undefined, (layout) => {
      layouts[which] = layout;
      redraw();
    });
    stage.append(which ? html("div", { class: "kde-ink" }, inks[1]) : pad);
    if (!which) stage.after(html("p", { class: "kde-how" }, HOW_TO_DRAW));
  }
  return {
    element: html("div", { class: "kde-take" }, done, again),
    show(given, open) {
      sketch = truth.map((_, i) => (Array.isArray(given) && given.length === truth.length ? given[i] : null));
      done.hidden = open;
      redraw();
    },
  };
}
