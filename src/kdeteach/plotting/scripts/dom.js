// Elements are built node by node, never from markup, so that a label is always text.

/** @typedef {Record<string, string | number | boolean | undefined | ((event: never) => unknown)>} Attributes */
/** @typedef {Node | string | false | 0 | null | undefined} Child */

/**
 * A function among the attributes is a listener.
 * @template {Element} Made
 * @param {Made} element @param {Attributes} attributes @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, /** @type {EventListener} */ (value));
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : `${value}`);
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} text @param {() => unknown} click @param {Attributes} attributes */
export function button(text, click, attributes = {}) {
  return html("button", { type: "button", click, ...attributes }, text);
}

/**
 * An input that the browser will not refill after Back, which it would do without telling us.
 * @param {Attributes} attributes
 */
export function freshInput(attributes) {
  return html("input", { autocomplete: "off", ...attributes });
}

export const newId = () => `kde-${Math.random().toString(36).slice(2)}`;

/** @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** The data that Python wrote into an element. @param {Element} element */
export function writtenData(element) {
  return JSON.parse(element.querySelector("script")?.textContent ?? "");
}

/** A function that gives the width of a text, without asking the page to lay it out. @param {string} font */
export function ruler(font) {
  const pen = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  pen.font = font;
  return (/** @type {string} */ text) => pen.measureText(text).width;
}

/** Whether the browser let the text be copied. @param {string} text */
export async function copied(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
