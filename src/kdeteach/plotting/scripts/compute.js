// The only arithmetic on data that the browser does: adding a kernel's table, and counting into bins.
import { clamp } from "./dom.js";

// How many of the ascending values are at most x.
function rank(values, x) {
  let low = 0;
  for (let high = values.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (values[middle] <= x) low = middle + 1;
    else high = middle;
  }
  return low;
}

// Where to evaluate: an even grid, and each bump's top and corners if the grid could miss them.
export function gridFor(places, h, reach, low, high) {
  const wanted = (10 * (high - low)) / h;
  const count = Math.round(clamp(wanted, 240, 1500));
  const grid = Array.from({ length: count + 1 }, (_, i) => low + ((high - low) * i) / count);
  const few = places.length <= 50;
  let last = -Infinity;
  for (const place of few || wanted > count + 1 ? places : []) {
    if (!few && place - last < h / 10) continue;
    last = place;
    for (const corner of few ? [-1.000001, -0.999999, 0, 0.999999, 1.000001] : [0]) {
      const x = place + corner * reach * h;
      if (low < x && x < high) grid.push(x);
    }
  }
  return Float64Array.from(grid).sort();
}

export function addBumps(grid, { places, counts, total }, h, { reach, heights }) {
  const sum = new Float64Array(grid.length);
  const last = heights.length - 1;
  const rowsPerUnit = last / (2 * reach * h);
  for (let i = 0; i < places.length; i++) {
    const left = places[i] - reach * h;
    const share = counts[i] / (total * h);
    for (let j = rank(grid, left); j < grid.length; j++) {
      const row = (grid[j] - left) * rowsPerUnit;
      if (row >= last) break;
      const below = row | 0;
      sum[j] += share * (heights[below] + (row - below) * (heights[below + 1] - heights[below]));
    }
  }
  return sum;
}

// As NumPy counts: a dot on an edge goes to the right, except on the last edge.
export function countBins(dots, edges) {
  const counts = edges.slice(1).map(() => 0);
  for (const dot of dots) {
    if (edges[0] <= dot && dot <= edges.at(-1)) counts[Math.min(rank(edges, dot), counts.length) - 1]++;
  }
  return counts;
}
