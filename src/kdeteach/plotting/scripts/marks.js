// Turns a panel's marks into the four primitives, for the present state of the controls.
import { addBumps, countBins, gridFor } from "./compute.js";
import { pick } from "./state.js";

const MANY_BUMPS = 12; // more than this are drawn from every fourth row of the kernel's table

/** @param {number[]} steps */
function runningTotal(steps) {
  let total = 0;
  return steps.map((step) => {
    total += step;
    return total;
  });
}

/** @param {Panel} panel @param {Scene} scene @param {State} state @returns {Drawing[]} */
export function drawingsOf(panel, scene, state) {
  /** @type {<Value>(table: Table<Value>) => Value} */
  const now = (table) => pick(table, scene, state);
  /** @type {(axis: Axis) => (value: number) => number} */
  const along = (axis) => (value) => ((value - axis.low) / (axis.high - axis.low)) * scene.units;
  const [toX, toY] = [along(panel.x), along(panel.y)];

  /** @param {CurveMark} mark @returns {Heap} */
  function heapOf(mark) {
    const { grid, counts, total } = now(mark.heap);
    const places = grid ? runningTotal(grid.gaps).map((steps) => grid.start + steps * grid.step) : state.dots;
    return { places, counts, total };
  }

  /** @param {CurveMark} mark @returns {Shape[]} */
  function sum(mark) {
    const [heap, h, kernel, scale] = [heapOf(mark), now(mark.h), now(mark.kernel), now(mark.scale)];
    const [low, high] = now(mark.ends);
    if (low >= high) return [];
    /** @param {Float64Array} grid */
    const heightsAt = (grid) => addBumps(grid, heap, h, kernel).map((height) => toY(scale * height));
    const grid = gridFor(heap.places, h, kernel.reach, low, high);
    const labels = mark.labels.map((label) => {
      const x = panel.x.low + (label.x / scene.units) * (panel.x.high - panel.x.low);
      return { ...label, y: heightsAt(Float64Array.of(x))[0] };
    });
    return [{ is: "path", x: grid.map(toX), y: heightsAt(grid), ...mark.style }, ...labels];
  }

  /** @param {CurveMark} mark @returns {Shape[]} */
  function bumps(mark) {
    const [{ places, counts, total }, h, { reach, heights }] = [heapOf(mark), now(mark.h), now(mark.kernel)];
    const rows = heights.filter((_, row) => row % (total > MANY_BUMPS ? 4 : 1) === 0);
    const across = [-1, ...rows.map((_, row) => (2 * row) / (rows.length - 1) - 1), 1];
    const share = now(mark.scale) / (total * h);
    return places.map((place, i) => ({
      is: "path",
      x: across.map((u) => toX(place + u * reach * h)),
      y: [0, ...rows, 0].map((height) => toY(share * counts[i] * height)),
      ...mark.style,
    }));
  }

  /** @param {HistogramMark} mark @returns {Shape[]} */
  function histogram(mark) {
    const { edges, one } = now(mark.bins);
    const bars = countBins(state.dots, edges)
      .map((count, i) => ({ count, x: [toX(edges[i]), toX(edges[i + 1])], y: [toY(0), toY(count * one)] }))
      .filter((bar) => bar.count);
    /** @type {Shape[]} */
    const labels = (mark.counts ? bars : []).map(({ count, x, y }) => {
      const place = { x: (x[0] + x[1]) / 2, y: y[1] };
      return {
        is: "text",
        text: `${count}`,
        ...place,
        role: mark.style.role,
        offset: [0, 12],
        anchor: "middle",
        arrow: false,
      };
    });
    return [{ is: "rects", x: bars.map((bar) => bar.x), y: bars.map((bar) => bar.y), ...mark.style }, ...labels];
  }

  /** The stretch of the y axis that the script's own shapes need. @param {Shape[]} shapes @returns {Pair} */
  function reachOf(shapes) {
    let [lowest, highest] = [0, scene.units];
    /** @param {number} y */
    function hold(y) {
      lowest = Math.min(lowest, y);
      highest = Math.max(highest, y);
    }
    for (const shape of shapes) {
      if (shape.is === "rects") shape.y.flat().forEach(hold);
      if (shape.is !== "path") continue;
      for (let i = 0; i < shape.x.length; i++) if (0 <= shape.x[i] && shape.x[i] <= scene.units) hold(shape.y[i]);
    }
    return [Math.round(lowest), Math.round(highest)];
  }

  /** @param {Mark} mark @returns {Omit<Drawing, "mark">} */
  function resolve(mark) {
    if (mark.is === "shapes") {
      const { shapes, reach } = now(mark.views);
      const unpack = (/** @type {StoredPath} */ path) => ({
        ...path,
        x: runningTotal(path.dx),
        y: runningTotal(path.dy),
      });
      return { shapes: shapes.map((shape) => (shape.is === "path" ? unpack(shape) : shape)), reach };
    }
    if (mark.is === "dots") {
      const [[glyphs, ...names], x] = [mark.like, state.dots.map(toX)];
      return { shapes: [{ ...glyphs, x }, ...names.map((name, i) => ({ ...name, x: x[i] }))], reach: [0, scene.units] };
    }
    const shapes = mark.is === "histogram" ? histogram(mark) : { sum, bumps }[mark.is](mark);
    return { shapes, reach: reachOf(shapes) };
  }

  return panel.marks.filter((mark) => now(mark.shows)).map((mark) => ({ mark: mark.is, ...resolve(mark) }));
}
