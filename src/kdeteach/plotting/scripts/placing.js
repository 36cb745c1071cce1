// Keeps things inside their room, and off each other.

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/**
 * Centres for labels in one row: in order, side by side, and as near as may be to where they are wanted.
 * @param {number[]} wanted ascending @param {number[]} widths @param {number} low @param {number} high
 */
export function spread(wanted, widths, low, high) {
  /** @param {number[]} centres */
  function pushedRight(centres) {
    let edge = low;
    return centres.map((centre, i) => {
      edge = Math.max(edge + widths[i], centre + widths[i] / 2);
      return edge - widths[i] / 2;
    });
  }
  /** @param {number[]} centres */
  function pushedLeft(centres) {
    const moved = [...centres];
    for (let i = moved.length - 1, edge = high; i >= 0; i--) {
      edge = Math.min(edge - widths[i], moved[i] - widths[i] / 2);
      moved[i] = edge + widths[i] / 2;
    }
    return moved;
  }
  // Either answer fits, and halfway between them a crowd gives way evenly to both sides.
  const [one, other] = [pushedLeft(pushedRight(wanted)), pushedRight(pushedLeft(wanted))];
  return one.map((centre, i) => (centre + other[i]) / 2);
}
