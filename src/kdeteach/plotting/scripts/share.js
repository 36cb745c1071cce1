// A figure's state as an address, and its present view as a file.
import { stopText } from "./controls.js";
import { html, svg } from "./dom.js";
import { pick } from "./marks.js";
import { drawPicture } from "./picture.js";
import { words } from "./shapes.js";

export const startState = (scene) => ({
  stops: Object.fromEntries(scene.controls.map((control) => [control.name, control.start])),
  dots: scene.dots ? [...scene.dots.start] : [],
});

// Twelve digits, since a rule's h can differ in its last ones when the site is built again.
const written = (key) => String(typeof key === "number" ? Number(key.toPrecision(12)) : key);

export function addressOf(id, scene, state) {
  const settings = scene.controls.map(({ name, keys }) => [name, written(keys[state.stops[name]])]);
  const query = new URLSearchParams(scene.dots ? [...settings, ["dots", state.dots.join(" ")]] : settings);
  return `#${id}?${query}`;
}

// The state that an address asks for, or the starting one if any part of it is damaged.
export function stateFrom(query, scene) {
  const asked = new URLSearchParams(query);
  const stops = scene.controls.map(({ name, keys }) => [name, keys.map(written).indexOf(asked.get(name))]);
  const dots = scene.dots ? (asked.get("dots") ?? "").split(" ").map((dot) => (dot ? Number(dot) : NaN)) : [];
  const whole =
    stops.every(([, stop]) => stop >= 0) &&
    dots.length === (scene.dots?.start.length ?? 0) &&
    dots.every((dot) => scene.dots.low <= dot && dot <= scene.dots.high);
  return whole ? { stops: Object.fromEntries(stops), dots } : startState(scene);
}

function wrapped(line, width, measure) {
  const lines = [];
  for (const word of line.split(/(?<=\S) /)) {
    if (lines.length && measure(`${lines.at(-1)} ${word}`) <= width) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines;
}

export function download(name, scene, state, livePen) {
  const pen = { ...livePen, id: "frame", colour: (role, text) => scene.palette[role][text ? 1 : 0] };
  const picture = svg("svg", { "font-family": pen.font, role: "img" });
  const { width, height } = drawPicture(picture, scene, state, 720, pen);
  const settings = scene.controls.map((control) => `${control.label}: ${stopText(control, state.stops[control.name])}`);
  const readouts = scene.readouts.filter(({ shows }) => pick(shows, scene, state)).map(({ text }) => pick(text, scene, state));
  const lines = [settings.join("; "), ...readouts]
    .filter(Boolean)
    .flatMap((text) => text.split("\n"))
    .flatMap((line) => wrapped(line, width, pen.measure));
  const box = { x: -12, y: -12, width: width + 24, height: height + 18 * lines.length + 28 };
  picture.prepend(svg("title", {}, scene.alt), svg("rect", { ...box, fill: pen.colour("paper") }));
  picture.append(...lines.map((line, i) => words(line, 0, height + 12 + 18 * i, "ink", pen, { style: "white-space:pre" })));
  picture.setAttribute("viewBox", Object.values(box).join(" "));
  picture.setAttribute("width", box.width);
  picture.setAttribute("height", box.height);
  const href = URL.createObjectURL(new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" }));
  html("a", { href, download: `${name}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
