// The page's way to Python and to the code editor. Nothing is fetched until one of them is asked for.
import { archivesOf } from "./archives.js";

const STARTING_PARTS = ["interpreter", "stdlib", "numpy", "kdeteach"]; // in the order that the worker uses them
const PYTHON_PATIENCE = 45_000; // ms without a word from a worker that is still fetching or starting
const NO_DOWNLOAD = "Python could not start in this page (its download did not finish).";

/**
 * The calls that await a reply, oldest first. The worker has only the first.
 * @type {{ entry: PythonEntry, question: string, bytes?: ArrayBuffer, progress: Progress,
 *   resolve(reply: string): void, reject(error: Error): void }[]}
 */
const pythonCalls = [];
/** @type {Worker | undefined} */
let pythonWorker;
let pythonDownloads = new AbortController();
let pythonSilence = 0;
/** @type {Promise<RuntimeFiles> | undefined} */
let runtimeListing;
/** @type {Promise<MakeEditor> | undefined} */
let editorMaker;
let editorAttempts = 0;

/** Why Python cannot start in this page, in one sentence, or "" if it can. */
export function whyNoPython() {
  if (!document.documentElement.dataset.python)
    return "This copy of the book was built without Python for the browser.";
  if (location.protocol === "file:")
    return "A page that is opened from a folder may not start Python; kdeteach serve gives one that may.";
  if (!globalThis.Worker || !globalThis.WebAssembly || !globalThis.DecompressionStream)
    return "This browser cannot run Python, because it is too old or has WebAssembly or workers switched off.";
  return "";
}

/**
 * Python's reply to a question, after those to earlier ones. The bytes are handed over, and not copied.
 * @param {PythonEntry} entry @param {string} question @param {Progress} progress @param {ArrayBuffer} [bytes]
 * @returns {Promise<string>}
 */
export function askPython(entry, question, progress, bytes) {
  if (whyNoPython()) return Promise.reject(new Error(whyNoPython()));
  return new Promise((resolve, reject) => {
    pythonCalls.push({ entry, question, bytes, progress, resolve, reject });
    if (pythonCalls.length === 1) sendToPython();
  });
}

/** Ends Python, with all that it has defined. Each waiting call fails with an AbortError. */
export function stopPython() {
  endPython(Object.assign(new Error("Python was stopped."), { name: "AbortError" }));
}

/** @returns {Promise<MakeEditor>} */
export function loadEditor() {
  editorMaker ??= runtimeFiles()
    // A browser remembers an import that failed, so each attempt has an address of its own.
    .then((files) => import(`${runtimeAddress(files.editor.name)}#${++editorAttempts}`))
    .then((module) => module.makeEditor)
    .catch(() => {
      [editorMaker, runtimeListing] = [undefined, undefined];
      throw new Error("The editor could not be fetched.");
    });
  return editorMaker;
}

/** @param {string} name */
function runtimeAddress(name) {
  return new URL(`${document.documentElement.dataset.python}${name}`, location.href).href;
}

/** The one file whose name outlasts an edition, and so the one that the server is always asked about. */
function runtimeFiles() {
  runtimeListing ??= fetch(runtimeAddress("files.json"), { cache: "no-cache" }).then((answer) => answer.json());
  return runtimeListing;
}

async function sendToPython() {
  const [call] = pythonCalls;
  expectWordFromPython();
  const files = await runtimeFiles().catch(() => undefined);
  if (call !== pythonCalls[0]) return; // stopped meanwhile
  if (!files) return failPython(NO_DOWNLOAD);
  try {
    pythonWorker ??= startPython(files);
    const { entry, question, bytes } = call;
    pythonWorker.postMessage({ files, entry, question, bytes }, bytes ? [bytes] : []);
  } catch {
    failPython("Python could not start in this page (the browser refused it).");
  }
}

/** @param {RuntimeFiles} files */
function startPython(files) {
  const worker = new Worker(runtimeAddress(files.worker.name), { type: "module" });
  worker.onmessage = ({ data }) => {
    if (worker !== pythonWorker) return;
    if (data.kind === "needs") handOver(worker, files, [data.part], "the file reader", "Reading…");
    else hearPython(data);
  };
  worker.onerror = ({ message }) => {
    if (worker !== pythonWorker) return;
    failPython(message ? "Python had to stop." : NO_DOWNLOAD);
  };
  handOver(worker, files, STARTING_PARTS, "Python", "Starting Python…");
  return worker;
}

/**
 * Fetches parts of the runtime for the worker. The calls that wait hear `what` is being fetched, and `then`.
 * @param {Worker} worker @param {RuntimeFiles} files @param {string[]} names @param {string} what @param {string} then
 */
async function handOver(worker, files, names, what, then) {
  /** @param {number} share */
  function progress(share) {
    if (worker !== pythonWorker) return;
    expectWordFromPython();
    for (const call of [...pythonCalls]) {
      if (share < 1) call.progress(`Fetching ${what}, once. Your work stays here.`, share);
      else call.progress(then);
    }
  }
  const wanted = names.map((name) => ({ address: runtimeAddress(files[name].name), size: files[name].size }));
  const parts = [...names];
  try {
    for await (const content of archivesOf(wanted, pythonDownloads.signal, progress)) {
      worker.postMessage({ part: parts.shift(), content }, [content]);
    }
  } catch {
    if (worker === pythonWorker) failPython(NO_DOWNLOAD);
  }
}

/** @param {WorkerNews} news */
function hearPython(news) {
  clearTimeout(pythonSilence);
  if (news.kind === "running") {
    pythonCalls[0].progress("Running…");
  } else if (news.kind === "reply") {
    pythonCalls.shift()?.resolve(news.reply);
    if (pythonCalls.length) sendToPython();
  } else if (news.kind === "failure") {
    failPython(news.message);
  }
}

function expectWordFromPython() {
  clearTimeout(pythonSilence);
  pythonSilence = setTimeout(failPython, PYTHON_PATIENCE, "Python could not start in this page (it stopped loading).");
}

/** @param {string} message */
function failPython(message) {
  runtimeListing = undefined; // a new edition may have replaced the files
  endPython(new Error(message));
}

/** @param {Error} error */
function endPython(error) {
  clearTimeout(pythonSilence);
  pythonWorker?.terminate();
  pythonWorker = undefined;
  pythonDownloads.abort();
  pythonDownloads = new AbortController();
  for (const call of pythonCalls.splice(0)) call.reject(error);
}
