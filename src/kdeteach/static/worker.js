// Runs the package's own Python in the reader's browser. Every file comes from this script's folder.
import { loadPyodide } from "./pyodide.mjs";

const here = (name) => new URL(name, import.meta.url).href;
let ready;
let tell;

// Pyodide reports no progress, so count the bytes of whatever it fetches.
function countDownloads(total) {
  const plainFetch = fetch;
  let loaded = 0;
  async function count(reader) {
    for (let part; !(part = await reader.read()).done; ) {
      loaded += part.value.length;
      tell("Fetching Python, once. Your data stays here.", loaded / total);
    }
  }
  self.fetch = async (...request) => {
    const response = await plainFetch(...request);
    count(response.clone().body.getReader());
    return response;
  };
}

async function start() {
  const sizes = await (await fetch(here("files.json"))).json();
  const names = Object.keys(sizes).filter((name) => !name.endsWith(".mjs"));
  countDownloads(names.reduce((total, name) => total + sizes[name], 0));
  const packages = names.filter((name) => name.endsWith(".whl")).map(here);
  const [python, source] = await Promise.all([
    loadPyodide({ indexURL: here("./"), packages }),
    fetch(here("kdeteach.zip")).then((response) => response.arrayBuffer()),
  ]);
  tell("Starting Python…");
  python.unpackArchive(source, "zip");
  return python.runPython("from kdeteach.report.form import answer\nlambda question, raw: answer(question, raw.to_bytes())");
}

onmessage = async ({ data: { question, bytes }, ports: [port] }) => {
  tell = (...progress) => port.postMessage({ progress });
  try {
    const answer = await (ready ??= start());
    tell("Checking…");
    port.postMessage({ reply: answer(question, bytes) });
  } catch (error) {
    port.postMessage({ error: error.type ?? error.message });
  }
};
