// "Download the notebook", with the reader's edits and answers in it.
import { saveAs } from "../../plotting/scripts/download.js";
import { cellsWithWork, notify, slotFor, thisPage } from "./work.js";

/** @typedef {{ id: string, cell_type: string, source: string | string[], metadata: { tags?: string[] } }} NotebookCell */

const NOT_RUN = { outputs: [], execution_count: null };

/** A raw cell, so that what the reader typed stays text. @param {string} id @returns {NotebookCell[]} */
function answerCells(id) {
  const { answer, draft } = slotFor(thisPage, id).read();
  const sketched = answer && document.getElementById(`cell-${id}`)?.querySelector(".kde-reply")?.textContent;
  const words = [draft, answer, sketched].find((each) => typeof each === "string" && each.trim());
  return words
    ? [{ id: `answer-${id}`.slice(0, 64), cell_type: "raw", metadata: {}, source: `My answer: ${words}` }]
    : [];
}

/** @param {NotebookCell[]} cells @returns {NotebookCell[]} */
function withWork(cells) {
  /** @param {string} id */
  const codeOf = (id) => slotFor(thisPage, id).read().code;
  // From the first edit down, a stored output may no longer be that of the code. A question's words still hold.
  const firstEdit = cells.findIndex((cell) => codeOf(cell.id) !== undefined);
  const filledIn = cells.flatMap((cell, i) => {
    const stale = cell.cell_type === "code" && 0 <= firstEdit && firstEdit <= i;
    const cleared = stale && !cell.metadata.tags?.includes("remove-input");
    return [cleared ? { ...cell, ...NOT_RUN, source: codeOf(cell.id) ?? cell.source } : cell, ...answerCells(cell.id)];
  });
  // Work on a cell that this edition no longer has goes at the end.
  const gone = cellsWithWork(thisPage).filter(([, id]) => !cells.some((cell) => cell.id === id));
  const rescued = gone.flatMap(([, id]) => {
    const source = codeOf(id);
    return [...(source ? [{ id, cell_type: "code", metadata: {}, ...NOT_RUN, source }] : []), ...answerCells(id)];
  });
  return [...filledIn, ...rescued];
}

/** @param {HTMLAnchorElement} link */
export function mountNotebookLink(link) {
  link.addEventListener("click", async (event) => {
    const inFolder = location.protocol === "file:"; // where a browser would show the file, and not save it
    if (!inFolder && !cellsWithWork(thisPage).length) return;
    event.preventDefault();
    if (inFolder) return notify(`The notebook, without your answers, is in this folder: ${link.getAttribute("href")}.`);
    try {
      const notebook = await (await fetch(link.href)).json();
      const text = JSON.stringify({ ...notebook, cells: withWork(notebook.cells) }, null, 1);
      saveAs(link.download, new Blob([text], { type: "application/x-ipynb+json" }));
    } catch {
      notify("The notebook could not be fetched. Your work is still here: try again when you are online.");
    }
  });
}
