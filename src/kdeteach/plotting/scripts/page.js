// On a static page: mounts every figure, and follows links to one.
import { askedFigure, stateFrom } from "./address.js";
import { writtenData } from "./dom.js";
import { mountFigure, waitingFigures } from "./figure.js";

/** @param {HTMLElement} figure */
function mountOnPage(figure) {
  /** @type {Scene} */
  const scene = writtenData(figure);
  let id = `figure-${scene.name}`;
  for (let copy = 2; document.getElementById(id); copy++) id = `figure-${scene.name}-${copy}`;
  Object.assign(figure, { id, tabIndex: -1 });
  const { show } = mountFigure(figure, scene);

  return function followAddress() {
    const asked = askedFigure();
    if (asked.figure !== figure) return;
    show(stateFrom(asked.query, scene));
    figure.focus({ preventScroll: true });
    figure.scrollIntoView({ block: "center" });
  };
}

export function mountFiguresOnPage() {
  for (const followAddress of waitingFigures(document).map(mountOnPage)) {
    followAddress();
    addEventListener("load", followAddress); // fonts and pictures above may have moved the figure
    addEventListener("hashchange", followAddress);
  }
}
