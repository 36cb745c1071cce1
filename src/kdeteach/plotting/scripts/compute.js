// The only arithmetic on data that the browser does: adding a kernel's table, counting into bins, scoring a sketch.
import { clamp } from "./placing.js";

const FEW_PLACES = 50;
/** Just inside and just outside a bump's two ends, and its middle, in half-widths. */
const CORNERS = [-1.000001, -0.999999, 0, 0.999999, 1.000001];

/** How many of the ascending values are at most x. @param {ArrayLike<number>} values @param {number} x */
function rank(values, x) {
  let low = 0;
  for (let high = values.length; low < high;) {
    const middle = (low + high) >> 1;
    if (values[middle] <= x) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Where to evaluate: an even grid, and each bump's top and corners if the grid could miss them.
 * @param {number[]} places @param {number} h @param {number} reach @param {number} low @param {number} high
 */
export function gridFor(places, h, reach, low, high) {
  const wanted = (10 * (high - low)) / h;
  const count = Math.round(clamp(wanted, 240, 1500));
  const grid = Array.from({ length: count + 1 }, (_, i) => low + ((high - low) * i) / count);
  const few = places.length <= FEW_PLACES;
  let last = -Infinity;
  for (const place of few || wanted > count + 1 ? places : []) {
    if (!few && place - last < h / 10) continue;
    last = place;
    for (const corner of few ? CORNERS : [0]) {
      const x = place + corner * reach * h;
      if (low < x && x < high) grid.push(x);
    }
  }
  return Float64Array.from(grid).sort();
}

/** @param {Float64Array} grid @param {Heap} heap @param {number} h @param {KernelTable} kernel */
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

/**
 * As NumPy counts: a dot on an edge goes to the right, except on the last edge.
 * @param {number[]} dots @param {number[]} edges
 */
export function countBins(dots, edges) {
  const counts = edges.slice(1).map(() => 0);
  for (const dot of dots) {
    if (edges[0] <= dot && dot <= edges[counts.length]) counts[Math.min(rank(edges, dot), counts.length) - 1]++;
  }
  return counts;
}

/**
 * The area under a sketch, and the sand that must be moved, added or taken away to turn it into the truth.
 * Both have a height at each `step`.
 * @param {number[]} sketch @param {number[]} truth @param {number} step
 */
export function sandBetween(sketch, truth, step) {
  /** @param {number[]} heights */
  const under = (heights) => step * heights.slice(1).reduce((sum, height, i) => sum + (height + heights[i]) / 2, 0);
  const excess = under(sketch.map((height, i) => Math.max(0, height - truth[i])));
  const lack = under(sketch.map((height, i) => Math.max(0, truth[i] - height)));
  return { area: under(sketch), misplaced: Math.max(excess, lack) };
}
