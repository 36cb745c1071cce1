// A live figure: the picture, its read-outs and controls, and the state that joins them.
import { makeControl, makeReadout } from "./controls.js";
import { html, newId, ruler, svg } from "./dom.js";
import { makeHandles } from "./handles.js";
import { drawPicture } from "./picture.js";
import { FONT_SIZE } from "./shapes.js";
import { addressOf, download, startState } from "./share.js";

const BASE_FONT = 15; // as in figure.css; a larger font, as in full screen, enlarges the whole picture

// Draws the scene into a <figure>. `changed` hears what the reader does. A figure with an id can be linked to.
export function mountFigure(figure, scene, changed = () => {}) {
  let [state, width, pen] = [startState(scene), 0, null];

  function show(next) {
    state = next;
    controls.forEach((control, i) => control.show(state.stops[scene.controls[i].name]));
    for (const readout of readouts) readout.show(state);
    if (!width) return;
    const layout = drawPicture(picture, scene, state, width, pen);
    handles?.show(state, layout);
  }

  function change(next) {
    show(next);
    changed(state);
  }

  function fit() {
    const { fontFamily, fontSize } = getComputedStyle(figure);
    const fitted = Math.round((body.clientWidth * BASE_FONT) / parseFloat(fontSize));
    if (!fitted || fitted === width) return;
    const colour = (role, text) => `var(--kde-${role}${text ? "-text" : ""})`;
    [width, pen] = [fitted, { id: newId(), font: fontFamily, measure: ruler(`${FONT_SIZE}px ${fontFamily}`), colour }];
    show(state);
    for (const control of controls) control.fit?.();
  }

  async function copyLink() {
    history.replaceState(null, "", addressOf(figure.id, scene, state));
    try {
      await navigator.clipboard.writeText(location.href);
      status.textContent = "Link copied";
    } catch {
      status.textContent = "The link is in the address bar";
    }
    setTimeout(() => (status.textContent = ""), 4000);
  }

  const picture = svg("svg", { role: "img", "aria-label": scene.alt });
  const controls = scene.controls.map((control) =>
    makeControl[control.kind](control, (stop) => change({ ...state, stops: { ...state.stops, [control.name]: stop } })),
  );
  const readouts = scene.readouts.map((readout) => makeReadout(readout, scene));
  const handles = scene.dots && makeHandles(scene.dots, (i, dot) => change({ ...state, dots: state.dots.with(i, dot) }));
  const status = html("span", { "aria-live": "polite" });
  const tool = (name, click) => html("button", { type: "button", click }, name);
  const body = html(
    "div",
    { class: "kde-body" },
    html("div", { class: "kde-picture" }, picture, handles?.element),
    controls.length && html("div", { class: "kde-controls" }, ...controls.map((control) => control.element)),
    readouts.length && html("div", { class: "kde-readouts" }, ...readouts.map((readout) => readout.element)),
    html(
      "div",
      { class: "kde-tools" },
      status,
      (controls.length || handles) && tool("Reset", () => change(startState(scene))),
      figure.id && tool("Copy link", copyLink),
      tool("Download", () => download(figure.id || "figure", scene, state, pen)),
      document.fullscreenEnabled &&
        tool("Full screen", () => (document.fullscreenElement ? document.exitFullscreen() : figure.requestFullscreen())),
    ),
  );
  figure.append(body);
  figure.classList.add("kde-live");
  fit();
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(body);
  return { show };
}

// Brings to life a <figure> that holds its scene as JSON.
export function mountWritten(figure) {
  const scene = JSON.parse(figure.querySelector("script").textContent);
  return { figure, scene, ...mountFigure(figure, scene) };
}
