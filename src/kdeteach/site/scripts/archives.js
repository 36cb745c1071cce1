// Fetches and unzips what site/archives.py packed. The page does this, so that the worker is free to start Python.

/**
 * @param {string} address @param {RequestCache} cache @param {AbortSignal} signal
 * @param {(size: number) => void} count Hears how many bytes have arrived.
 */
async function fetchCounting(address, cache, signal, count) {
  const { ok, body } = await fetch(address, { cache, signal });
  if (!ok || !body) throw new Error(`${address} is missing`);
  const reader = body.getReader();
  const chunks = [];
  for (let size = 0, chunk = await reader.read(); chunk.value; chunk = await reader.read()) {
    chunks.push(chunk.value);
    size += chunk.value.length;
    count(size);
  }
  return chunks;
}

/** Gzip's checksum finds a file that was cut short or spoiled. @param {BufferSource[]} chunks */
function gunzip(chunks) {
  const unzipper = new DecompressionStream("gzip");
  const writer = unzipper.writable.getWriter();
  for (const chunk of chunks) writer.write(chunk).catch(() => {}); // the reading end reports it
  writer.close().catch(() => {});
  return new Response(unzipper.readable).arrayBuffer();
}

/**
 * Fetches the files side by side, and gives their contents in order, so that the first can be used soonest.
 * @param {{ address: string, size: number }[]} files @param {AbortSignal} signal
 * @param {(share: number) => void} progress
 */
export async function* archivesOf(files, signal, progress) {
  const arrived = files.map(() => 0);
  const total = files.reduce((sum, file) => sum + file.size, 0);
  /** @param {number} i @param {RequestCache} cache */
  const fetched = (i, cache) =>
    fetchCounting(files[i].address, cache, signal, (size) => {
      arrived[i] = size;
      progress(arrived.reduce((sum, each) => sum + each) / total);
    });
  // A name never changes its content, so a kept copy is good however old it is, unless it is broken.
  const kept = files.map((_, i) => fetched(i, "force-cache").catch(() => []));
  for (const [i, chunks] of kept.entries()) yield chunks.then(gunzip).catch(() => fetched(i, "reload").then(gunzip));
}
