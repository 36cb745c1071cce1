// The page's way to Python and to the code editor. Nothing is fetched until one of them is asked for.

const PYTHON_PATIENCE = 45_000; // ms without a word from a worker that is still fetching or starting

/**
 * The calls that await a reply, oldest first. The worker has only the first.
 * @type {{ entry: PythonEntry, question: string, bytes?: ArrayBuffer, progress: Progress,
 *   resolve(reply: string): void, reject(error: Error): void }[]}
 */
const pythonCalls = [];
/** @type {Worker | undefined} */
let pythonWorker;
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
  if (!files) return failPython("Python could not start in this page (its download did not finish).");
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
  worker.onmessage = ({ data }) => worker === pythonWorker && hearPython(data);
  worker.onerror = ({ message }) => {
    if (worker !== pythonWorker) return;
    failPython(message ? "Python had to stop." : "Python could not start in this page (its download did not finish).");
  };
  return worker;
}

/** @param {WorkerNews} news */
function hearPython(news) {
  clearTimeout(pythonSilence);
  if (news.kind === "preparing") {
    expectWordFromPython();
    for (const call of [...pythonCalls]) call.progress(news.text, news.share);
  } else if (news.kind === "running") {
    pythonCalls[0].progress("Running…");
  } else if (news.kind === "reply") {
    pythonCalls.shift()?.resolve(news.reply);
    if (pythonCalls.length) sendToPython();
  } else {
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
  for (const call of pythonCalls.splice(0)) call.reject(error);
}
