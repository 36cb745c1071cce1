// Elements are built node by node, never from markup, so that a label is always text.

function filled(element, attributes, children) {
  for (const name in attributes) {
    const value = attributes[name];
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export const newId = () => `kde-${Math.random().toString(36).slice(2)}`;

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// A function that gives the width of a text in this font, without asking the page to lay it out.
export function ruler(font) {
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = font;
  return (text) => pen.measureText(text).width;
}
