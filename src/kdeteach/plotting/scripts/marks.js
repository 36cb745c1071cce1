// Turns a panel's marks into the four primitives, for the present state of the controls.
import { addBumps, countBins, gridFor } from "./compute.js";

// The frame of a table that Python made, at the stops where the controls now stand.
export function pick(table, scene, state) {
  let frame = 0;
  for (const name of table.by) {
    frame = frame * scene.controls.find((control) => control.name === name).keys.length + state.stops[name];
  }
  return table.frames[frame];
}

function runningTotal(steps) {
  let total = 0;
  return steps.map((step) => (total += step));
}

export function shapesOf(panel, scene, state) {
  const now = (table) => pick(table, scene, state);
  const along = (axis) => (value) => ((value - axis.low) / (axis.high - axis.low)) * scene.units;
  const [toX, toY] = [along(panel.x), along(panel.y)];

  function heapOf(mark) {
    const heap = now(mark.heap);
    if (!heap.gaps) return { ...heap, places: state.dots };
    heap.places ??= runningTotal(heap.gaps).map((steps) => heap.start + steps * heap.step);
    return heap;
  }

  const resolve = {
    shapes: (mark) =>
      now(mark.views).shapes.map((shape) =>
        shape.is === "path" ? { ...shape, x: runningTotal(shape.dx), y: runningTotal(shape.dy) } : shape,
      ),

    dots: ({ like: [glyphs, ...names] }) => [
      { ...glyphs, x: state.dots.map(toX) },
      ...names.map((name, i) => ({ ...name, x: toX(state.dots[i]) })),
    ],

    sum(mark) {
      const [heap, h, kernel, scale] = [heapOf(mark), now(mark.h), now(mark.kernel), now(mark.scale)];
      const [low, high] = now(mark.ends);
      if (low >= high) return [];
      const heightsAt = (grid) => addBumps(grid, heap, h, kernel).map((height) => toY(scale * height));
      const grid = gridFor(heap.places, h, kernel.reach, low, high);
      const labels = mark.labels.map((label) => {
        const x = panel.x.low + (label.x / scene.units) * (panel.x.high - panel.x.low);
        return { ...label, y: heightsAt([x])[0] };
      });
      return [{ is: "path", x: grid.map(toX), y: heightsAt(grid), ...mark.style }, ...labels];
    },

    bumps(mark) {
      const [{ places, counts, total }, h, { reach, heights }] = [heapOf(mark), now(mark.h), now(mark.kernel)];
      const rows = heights.filter((_, row) => row % (total > 12 ? 4 : 1) === 0);
      const across = [-1, ...rows.map((_, row) => (2 * row) / (rows.length - 1) - 1), 1];
      const y = (count) => [0, ...rows, 0].map((height) => toY((now(mark.scale) * count * height) / (total * h)));
      return places.map((place, i) => ({ is: "path", x: across.map((u) => toX(place + u * reach * h)), y: y(counts[i]), ...mark.style }));
    },

    histogram(mark) {
      const { edges, one } = now(mark.bins);
      const bars = countBins(state.dots, edges)
        .map((count, i) => ({ count, x: [toX(edges[i]), toX(edges[i + 1])], y: [toY(0), toY(count * one)] }))
        .filter((bar) => bar.count);
      const label = { is: "text", role: mark.style.role, offset: [0, 12], anchor: "middle" };
      const labels = bars.map(({ count, x, y }) => ({ ...label, text: `${count}`, x: (x[0] + x[1]) / 2, y: y[1] }));
      const rects = { is: "rects", x: bars.map((bar) => bar.x), y: bars.map((bar) => bar.y), ...mark.style };
      return [rects, ...(mark.counts ? labels : [])];
    },
  };

  return panel.marks
    .filter((mark) => now(mark.shows))
    .flatMap((mark) => resolve[mark.is](mark).map((shape) => ({ ...shape, mark: mark.is })));
}
