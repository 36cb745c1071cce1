// Runs Python for python.js, one question at a time. The page fetches the archives, and hands them over.

/** What a script, or a socket of Python's, could reach a server with. */
const WAYS_OUT = ["fetch", "XMLHttpRequest", "WebSocket", "WebSocketStream", "WebTransport", "EventSource", "Worker"];
/** Modules that are fetched when the form first imports them. */
const ON_DEMAND = ["chardet", "openpyxl"];
const PACKAGES = "/lib/packages";

/** @type {Awaited<ReturnType<typeof start>> | undefined} */
let started;

/** @param {WorkerNews} news */
const tell = (news) => postMessage(news);

/** Each part of the runtime that is awaited or has come. @type {Map<string, Part>} */
const parts = new Map();

/** @param {string} name */
function part(name) {
  /** @type {Part["resolve"]} */
  let resolve = () => {};
  const promise = new Promise((settle) => {
    resolve = settle;
  });
  const awaited = parts.get(name) ?? { promise, resolve };
  parts.set(name, awaited);
  return awaited;
}

/**
 * Writes an archive's files where Python will import them.
 * @param {string} name @param {import("pyodide").PyodideAPI} python
 */
async function unpack(name, { FS }) {
  const bytes = new Uint8Array(await part(name).promise);
  let start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  for (const [file, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    const path = `${PACKAGES}/${file}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(start, start + size));
    start += size;
  }
}

/** @param {RuntimeFiles} files */
async function start(files) {
  const python = await startPyodide(files);
  for (const name of ["numpy", "kdeteach"]) await unpack(name, python);
  parts.clear();
  python.unregisterJsModule("pyodide_js");
  for (const name of WAYS_OUT) Object.defineProperty(self, name, { value: undefined });
  python.pyimport("sys").path.append(PACKAGES);
  return { python, entries: python.pyimport("page_entries") };
}

/**
 * The interpreter is compiled while its library is still on its way, and started while the packages are.
 * @param {RuntimeFiles} files @returns {Promise<import("pyodide").PyodideAPI>}
 */
async function startPyodide(files) {
  const [{ loadPyodide }, emscripten] = await Promise.all([files.pyodide, files.emscripten].map(importScript));
  // Pyodide asks for these two by address.
  self.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(await part("interpreter").promise, { headers: { "Content-Type": "application/wasm" } })
      : new Response(await part("stdlib").promise);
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
  import(new URL(file.name, import.meta.url).href).catch(() =>
    Promise.reject(new Error("its download did not finish")),
  );

/** @param {WorkerQuestion} asked @returns {Promise<string>} */
async function reply(asked) {
  const { files, entry, question, bytes = new ArrayBuffer(0) } = asked;
  started ??= await start(files);
  tell({ kind: "running" });
  try {
    return started.entries.answer(entry, question, bytes);
  } catch (error) {
    const missing = ON_DEMAND.find((name) => String(error).includes(`No module named '${name}'`));
    if (!missing) throw error;
    tell({ kind: "needs", part: missing });
    await unpack(missing, started.python);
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

self.onmessage = ({ data }) => {
  if (data.part) return part(data.part).resolve(data.content);
  reply(data).then(
    (reply) => {
      tell({ kind: "reply", reply });
      started?.entries.look_ahead();
    },
    (error) => tell({ kind: "failure", message: explain(error) }),
  );
};
