// Starts a training worker, passing the build id in this file's address on to the files that it loads.

/** @returns {Promise<void>} */
async function load() {
  importScripts(`worker.js${location.search}`);
  await wasm_bindgen({ module_or_path: `worker_bg.wasm${location.search}` });
}

// An empty build id tells the page that loading failed.
load().catch(() => postMessage(""));
