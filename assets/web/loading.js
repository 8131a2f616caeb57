// Fetches the modules. They are gzipped, since not every host compresses.

/**
 * @param {string[]} names
 * @param {(share: number) => void} onProgress
 * @returns {Promise<WebAssembly.Module[]>}
 */
export async function compile(names, onProgress) {
  const responses = await Promise.all(names.map((name) => fetch(name)));
  const missing = responses.find((response) => !response.ok);
  if (missing) throw new Error(`${missing.url} gave status ${missing.status}`);
  // A host need not say how long a file is.
  const total = (await (await fetch("sizes.json")).json()).reduce((sum, size) => sum + size);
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
