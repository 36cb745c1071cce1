// Runs the package's own Python in the reader's browser. Every file comes from this script's folder.
import { loadPyodide } from "./pyodide.mjs";

/** @param {string} name */
const here = (name) => new URL(name, import.meta.url).href;
/** @type {ReturnType<typeof start> | undefined} */
let ready;

/**
 * Pyodide reports no progress, and only logs a download that breaks. So its files are fetched here first.
 * @param {RequestCache} cache
 */
async function download(cache) {
  const sizes = await (await fetch(here("files.json"), { cache })).json();
  const names = Object.keys(sizes).filter((name) => !name.endsWith(".mjs"));
  const total = names.reduce((sum, name) => sum + sizes[name], 0);
  let loaded = 0;
  /** @param {string} name @returns {Promise<[string, Blob]>} */
  async function whole(name) {
    const reader = (await fetch(here(name), { cache })).body?.getReader();
    const parts = [];
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      parts.push(part.value);
      loaded += part.value.length;
      postMessage({ progress: ["Fetching Python, once. Your data stays here.", loaded / total] });
    }
    const blob = new Blob(parts, { type: name.endsWith(".wasm") ? "application/wasm" : "" });
    if (blob.size !== sizes[name]) throw new Error("the download was cut short");
    return [here(name), blob];
  }
  return new Map(await Promise.all(names.map(whole)));
}

/** @param {boolean} afresh */
async function start(afresh) {
  const files = await download(afresh ? "reload" : "default").catch(() => {
    throw new Error("its download did not finish");
  });
  self.fetch = async (address) => new Response(files.get(String(address)));
  postMessage({ progress: ["Starting Python…"] });
  const packages = [...files.keys()].filter((address) => address.endsWith(".whl"));
  const python = await loadPyodide({ indexURL: here("./"), packages });
  python.unpackArchive(await (await fetch(here("kdeteach.zip"))).arrayBuffer(), "zip");
  files.clear();
  return python.runPython(
    "from kdeteach.report.form import answer\nlambda question, raw: answer(question, raw.to_bytes())",
  );
}

self.onmessage = async ({ data: { id, question, bytes, afresh } }) => {
  try {
    ready ??= start(afresh);
    const answer = await ready;
    postMessage({ progress: ["Checking…"], started: true });
    postMessage({ id, reply: answer(question, bytes) });
  } catch (error) {
    const { type, message } = /** @type {Error & { type?: string }} */ (error); // Python's errors have a type
    postMessage({ error: type ?? message });
  }
};
