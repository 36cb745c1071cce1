// Runs Python for python.js, one question at a time. Every file comes from this script's folder.
import { addressOf, download, unpack } from "./archives.js";

/** What a script, or a socket of Python's, could reach a server with. */
const WAYS_OUT = ["fetch", "XMLHttpRequest", "WebSocket", "WebSocketStream", "WebTransport", "EventSource", "Worker"];
/** Modules that are fetched when the form first imports them. */
const ON_DEMAND = ["chardet", "openpyxl"];
const PACKAGES = "/lib/packages";

/** @type {Awaited<ReturnType<typeof start>> | undefined} */
let started;

/** @param {WorkerNews} news */
const tell = (news) => postMessage(news);

/** @param {RuntimeFiles} files */
async function start(files) {
  const parts = download([files.interpreter, files.stdlib, files.numpy, files.kdeteach], (share) => {
    if (share < 1) tell({ kind: "preparing", text: "Fetching Python, once. Your work stays here.", share });
    else tell({ kind: "preparing", text: "Starting Python…" });
  });
  const [interpreter, stdlib, ...packages] = parts;
  // Pyodide would wait for ever on a download that breaks, so the downloads are awaited here as well.
  const [python] = await Promise.all([startPyodide(files, interpreter, stdlib), ...parts]);
  for (const archive of packages) unpack(await archive, python, PACKAGES);

  python.unregisterJsModule("pyodide_js");
  for (const name of WAYS_OUT) Object.defineProperty(self, name, { value: undefined });
  python.pyimport("sys").path.append(PACKAGES);
  return { python, answer: python.pyimport("page_entries").answer };
}

/**
 * Starts the interpreter as soon as its own two files are here, while the packages are still on their way.
 * @param {RuntimeFiles} files @param {Promise<ArrayBuffer>} interpreter @param {Promise<ArrayBuffer>} stdlib
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
async function startPyodide(files, interpreter, stdlib) {
  const [{ loadPyodide }, emscripten, wasm, zip] = await Promise.all([
    importScript(files.pyodide),
    importScript(files.emscripten),
    interpreter,
    stdlib,
  ]);
  // Pyodide asks for these two by address.
  self.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(zip);
  return loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    createPyodideModule: emscripten.default,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} }, // no packages of its own to fetch
    jsglobals: Object.create(null),
    stdin: () => null, // input() meets the end of the file
  });
}

/** @param {RuntimeFiles[string]} file */
const importScript = (file) =>
  import(addressOf(file)).catch(() => Promise.reject(new Error("its download did not finish")));

/** @param {WorkerQuestion} asked @returns {Promise<string>} */
async function reply(asked) {
  const { files, entry, question, bytes = new ArrayBuffer(0) } = asked;
  started ??= await start(files);
  tell({ kind: "running" });
  try {
    return started.answer(entry, question, bytes);
  } catch (error) {
    const missing = ON_DEMAND.find((name) => String(error).includes(`No module named '${name}'`));
    if (!missing) throw error;
    const [archive] = download([files[missing]], (share) =>
      tell({ kind: "preparing", text: "Fetching the file reader, once. Your data stays here.", share }),
    );
    unpack(await archive, started.python, PACKAGES);
    return reply(asked);
  }
}

/** @param {Error & { type?: string }} error Python's errors have a type */
function explain({ type, name, message }) {
  if (!started) return `Python could not start in this page (${type ?? message}).`;
  if (type === "MemoryError") return "Python ran out of memory.";
  if (name === "Exit" || type === "SystemExit") return "Python was told to exit.";
  return `Python had to stop (${type ?? message}).`;
}

self.onmessage = ({ data }) =>
  reply(data).then(
    (reply) => tell({ kind: "reply", reply }),
    (error) => tell({ kind: "failure", message: explain(error) }),
  );
