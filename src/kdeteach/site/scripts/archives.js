// Fetches and unpacks, in the worker, what site/archives.py packed.

const fetchFile = fetch.bind(self); // the worker takes the global one away before the reader's code runs

/** @param {RuntimeFiles[string]} file */
export const addressOf = (file) => new URL(file.name, import.meta.url).href;

/**
 * Starts to fetch the files side by side, and gives the promise of each one's content.
 * @param {RuntimeFiles[string][]} files
 * @param {(share: number) => void} progress
 */
export function download(files, progress) {
  const arrived = files.map(() => 0);
  const total = files.reduce((sum, file) => sum + file.size, 0);
  return files.map((file, i) => {
    /** @param {number} size */
    const count = (size) => {
      arrived[i] = size;
      progress(arrived.reduce((sum, each) => sum + each) / total);
    };
    // A name never changes its content, so a kept copy is good however old it is, unless it is broken.
    return gunzipped(file, "force-cache", count)
      .catch(() => gunzipped(file, "reload", count))
      .catch(() => Promise.reject(new Error("its download did not finish")));
  });
}

/**
 * Unzips a file as it arrives. Gzip's checksum finds one that was cut short or spoiled.
 * @param {RuntimeFiles[string]} file @param {RequestCache} cache @param {(size: number) => void} count
 */
async function gunzipped(file, cache, count) {
  const { ok, body } = await fetchFile(addressOf(file), { cache });
  if (!ok || !body) throw new Error(`${file.name} is missing`);
  let size = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      size += chunk.length;
      count(size);
      next.enqueue(chunk);
    },
  });
  return new Response(body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * Writes an archive's files where Python will import them.
 * @param {ArrayBuffer} archive @param {import("pyodide").PyodideAPI} python @param {string} folder
 */
export function unpack(archive, { FS }, folder) {
  const bytes = new Uint8Array(archive);
  let start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(start, start + size));
    start += size;
  }
}
