// Looks up what Python wrote for the reader's answer.

/**
 * A number as people type it: 0.5, .5, 0,5, 1,000, −2, 1/6, 8%, "about 2 m". Anything else is NaN.
 * @param {string} text
 */
export function numberTyped(text) {
  const digits = text
    .replace(/[-−–]\s*/g, "-")
    .replace(/^[\p{L}\s=≈~]+|[\p{L}\s%°.]+$/gu, "")
    .replace(/^([-+]?[1-9]\d{0,2})((?:[, ]\d{3})+)(?![\d,])/, (_, first, rest) => first + rest.replace(/\D/g, ""))
    .replaceAll(",", ".");
  const [top, bottom = "1", ...more] = digits.split("/");
  const plain = /^[-+\d.e/\s]+$/i.test(digits) && top.trim() && !more.length;
  const value = plain ? Number(top) / Number(bottom) : Number.NaN;
  return Number.isFinite(value) ? value : Number.NaN;
}

/** @param {Asked} asked @param {Given | undefined} given */
export function isAnswer({ takes, options, truth }, given) {
  if (takes === "sketch") return Array.isArray(given) && given.length === truth.heights.length;
  if (typeof given !== "string") return false;
  if (takes === "choice") return options.some(([text]) => text === given); // an edition may have changed them
  return takes === "words" || !Number.isNaN(numberTyped(given));
}

/** @param {Asked} asked @param {string} given @returns {{ right: boolean, markup: string }} */
export function replyTo({ right = [], wrong }, given) {
  const value = numberTyped(given);
  /** @param {Counts} counts */
  const holds = (counts) => (typeof counts === "string" ? counts === given : counts[0] <= value && value <= counts[1]);
  /** @param {Counts} counts */
  const miss = (counts) => (typeof counts === "string" ? 0 : Math.abs((counts[0] + counts[1]) / 2 - value));
  const [nearest] = [...right, ...wrong.map(([counts]) => counts)].filter(holds).sort((a, b) => miss(a) - miss(b));
  if (right.includes(nearest)) return { right: true, markup: "<strong>Right.</strong>" };
  const tempting = wrong.find(([counts]) => counts === nearest)?.[1];
  const words = tempting ?? `It is ${value < Number(right[0][0]) ? "more" : "less"} than that.`;
  return { right: false, markup: `<strong>Not quite.</strong> ${words}` };
}
