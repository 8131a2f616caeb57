// Fetches the modules. They are gzipped, since not every host compresses.

/** @param {string} name of a file of this version @returns {Promise<Response>} */
async function fetchBeside(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
  return response;
}

/** It is held in memory, so that starting a worker needs no network. @returns {Promise<string>} its address */
export async function loadWorkerScript() {
  const [bindings, host] = await Promise.all(["worker.js", "worker-host.js"].map(async (name) => (await fetchBeside(name)).text()));
  return URL.createObjectURL(new Blob([bindings, "\n", host], { type: "text/javascript" }));
}

/**
 * @param {string[]} names
 * @param {(share: number) => void} onProgress
 * @returns {Promise<WebAssembly.Module[]>}
 */
export async function compile(names, onProgress) {
  const responses = await Promise.all(names.map(fetchBeside));
  // A host need not say how long a file is.
  const total = (await (await fetchBeside("sizes.json")).json()).reduce((sum, size) => sum + size);
  let loaded = 0;
  /** @type {Transformer<Uint8Array, Uint8Array>} */
  const counter = {
    transform(piece, next) {
      onProgress((loaded += piece.length) / total);
      next.enqueue(piece);
    },
  };
  const modules = responses.map(({ body }) => {
    const bytes = body.pipeThrough(new TransformStream(counter)).pipeThrough(new DecompressionStream("gzip"));
    return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
  });
  return Promise.all(modules);
}
