// Shows the reader's work: which chapters are done, and a way to clear it.
import { button, html, writtenData } from "../../plotting/scripts/dom.js";
import { cellsWithWork, clearWork, slotFor, thisPage, watchAllWork } from "./work.js";

/** @param {number} done @param {number} all */
function progressMark(done, all) {
  const [sign, words] = done === all ? ["✓", "done"] : [`${done}/${all}`, `${done} of ${all} done`];
  return html(
    "span",
    { class: `kde-progress${done === all ? " kde-done" : ""}`, title: words },
    html("span", { "aria-hidden": "true" }, sign),
    html("span", { class: "kde-unseen" }, ` (${words})`),
  );
}

/** @param {Element} contents */
export function mountProgress(contents) {
  /** The exercises and questions of each page. @type {Record<string, string[]>} */
  const tasks = writtenData(contents);
  watchAllWork(() => {
    for (const link of contents.querySelectorAll("a")) {
      const page = link.ariaCurrent ? thisPage : (link.getAttribute("href") ?? "").replace(/\.html$/, "");
      const done = tasks[page]?.filter((cell) => slotFor(page, cell).read().done).length;
      link.querySelector(".kde-progress")?.remove();
      if (done) link.append(progressMark(done, tasks[page].length));
    }
  });
}

/** @param {Element} downloads The links at the foot of the page. */
export function mountClearing(downloads) {
  /** @param {string} label @param {string} where @param {string} [page] */
  const clearer = (label, where, page) =>
    button(label, () => confirm(`Delete your edits and answers ${where}? This cannot be undone.`) && clearWork(page));
  const here = clearer("Clear this page", "on this page", thisPage);
  const everywhere = clearer("Clear the whole book", "in the whole book");
  const words = "Your edits and answers are kept in this browser alone. The notebook that you download holds them.";
  const line = html("p", { class: "kde-work" }, words, html("br"), here, everywhere);
  downloads.after(line);
  watchAllWork(() => {
    line.hidden = !cellsWithWork().length;
    here.hidden = !cellsWithWork(thisPage).length;
  });
}
