// On a static page, the form asks Python in a worker, which is fetched at the first question.
import { html, newId } from "../../plotting/scripts/dom.js";
import { mountForm } from "./form.js";

const PATIENCE = 45_000; // ms without a word from a worker that is still starting

/** @type {Worker | undefined} */
let worker;
let failed = false;
let silence = 0;
/**
 * The latest question. The form wants no answer to an earlier one.
 * @type {{ id: string, resolve(reply: string): void, reject(error: Error): void, progress: Progress }}
 */
let waiting;

/** @param {string} cause */
function fail(cause) {
  clearTimeout(silence);
  worker?.terminate();
  [worker, failed] = [undefined, true]; // the next question starts afresh
  waiting.reject(
    new Error(
      `Python could not run in this page (${cause}). Press Check to try again, or use the command kdeteach check.`,
    ),
  );
}

function expectWord() {
  clearTimeout(silence);
  silence = setTimeout(() => fail("it stopped loading"), PATIENCE);
}

function startWorker() {
  const worker = new Worker(`${document.documentElement.dataset.python}worker.js`, { type: "module" });
  worker.onerror = () => fail("it did not load");
  worker.onmessage = ({ data }) => {
    if (data.error) return fail(data.error);
    if (data.reply) return data.id === waiting.id && waiting.resolve(data.reply);
    if (data.started) clearTimeout(silence);
    else expectWord();
    waiting.progress(data.progress[0], data.progress[1]);
  };
  expectWord();
  return worker;
}

/** @type {Ask} */
function askWorker(question, bytes, progress) {
  worker ??= startWorker();
  return new Promise((resolve, reject) => {
    waiting = { id: newId(), resolve, reject, progress };
    worker?.postMessage({ id: waiting.id, question, bytes, afresh: failed }, [bytes]);
  });
}

/** @param {Element} root */
function mountFormOnPage(root) {
  const instead =
    "To check your own data, download this notebook at the foot of the page, or use the command kdeteach check FILE.";
  const explain = (/** @type {string} */ cause) =>
    root.prepend(html("p", { class: "kde-form" }, `${cause} ${instead}`));
  if (!document.documentElement.dataset.python)
    explain("This copy of the book was built without Python for the browser.");
  else if (location.protocol === "file:")
    explain("A page that is opened from a folder may not start Python; kdeteach serve gives one that may.");
  else mountForm(root, askWorker);
}

document.querySelectorAll(".kde-own").forEach(mountFormOnPage);
