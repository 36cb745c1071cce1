// The reader's work, kept in this browser alone. Each cell has a key of its own, so tabs do not overwrite each other.
import { button, html } from "../../plotting/scripts/dom.js";

const WORK = "kdeteach-work/1/"; // then PAGE/CELL. The 1 is the format's version.
/** The type of each field of a record. An answer may also be a list of heights. */
const FIELDS = {
  code: "string",
  ran: "string",
  aside: "string",
  answer: "string",
  draft: "string",
  shown: "boolean",
  done: "boolean",
};

/** What the browser would not store. It lasts until the page is closed. @type {Map<string, string | null>} */
const unstored = new Map();
/** @type {{ key: string | null, listener(): void }[]} */
const watchers = [];
const notice = html("p", { class: "kde-notice", role: "alert" });
let refusal = ""; // why the last write failed

export const thisPage = document.documentElement.dataset.page ?? "";

/** Says something at the foot of the window. @param {string} text */
export function notify(text) {
  notice.replaceChildren(
    `${text} `,
    button("Close", () => notice.remove()),
  );
  if (text) document.querySelector("main")?.append(notice);
  else notice.remove();
}

/** @param {string} key @returns {Saved} */
function readRecord(key) {
  try {
    const record = JSON.parse((unstored.has(key) ? unstored.get(key) : localStorage.getItem(key)) ?? "{}");
    for (const [field, type] of Object.entries(FIELDS)) {
      const heights = ["answer", "draft"].includes(field) && Array.isArray(record[field]);
      if (typeof record[field] !== type && !heights) delete record[field];
    }
    return { ...record };
  } catch {
    return {}; // storage is switched off, or the record is damaged
  }
}

/** Also tries again whatever was refused before. @param {string} key @param {string | null} text */
function writeRecord(key, text) {
  unstored.set(key, text);
  let cause = "";
  for (const [each, waiting] of unstored) {
    try {
      if (waiting === null) localStorage.removeItem(each);
      else localStorage.setItem(each, waiting);
      unstored.delete(each);
    } catch (error) {
      cause = /** @type {Error} */ (error).name === "QuotaExceededError" ? "full" : "switched off";
    }
  }
  if (cause === refusal) return; // it is said once, and not at every key
  refusal = cause;
  const lost = `Your work is not being saved: this browser's storage is ${cause}.`;
  notify(cause && `${lost} To keep it, press Download the notebook, at the foot of the page, before you leave.`);
}

/** @param {(key: string | null) => boolean} concerned */
function tellWatchers(concerned) {
  for (const { key, listener } of watchers) if (concerned(key)) listener();
}

/** @param {string} page @param {string} cell @returns {Slot} */
export function slotFor(page, cell) {
  const key = `${WORK}${page}/${cell}`;
  return {
    read: () => readRecord(key),
    change(changes) {
      const before = readRecord(key);
      const text = JSON.stringify({ ...before, ...changes });
      if (text === JSON.stringify(before)) return;
      writeRecord(key, text === "{}" ? null : text);
      tellWatchers((watched) => watched === null);
    },
    watch(listener) {
      watchers.push({ key, listener });
      listener();
    },
  };
}

/** Hears of every change, from this tab or another. @param {() => void} listener */
export function watchAllWork(listener) {
  watchers.push({ key: null, listener });
  listener();
}

/** The cells that hold some work, on one page or on all. @param {string} [page] @returns {string[][]} */
export function cellsWithWork(page) {
  const keys = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {} // storage is switched off
  const ours = [...keys].filter((key) => key.startsWith(WORK) && unstored.get(key) !== null);
  return ours.map((key) => key.slice(WORK.length).split("/")).filter(([where]) => !page || where === page);
}

/** @param {string} [page] */
export function clearWork(page) {
  for (const [where, cell] of cellsWithWork(page)) writeRecord(`${WORK}${where}/${cell}`, null);
  tellWatchers(() => true);
}

addEventListener("storage", ({ key }) => tellWatchers((watched) => !key || !watched || watched === key));
addEventListener("pageshow", ({ persisted }) => persisted && tellWatchers(() => true)); // after Back
