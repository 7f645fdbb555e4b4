// Starts a training worker, passing the build id in this file's address on to the files that it loads.

/** @returns {Promise<void>} */
async function load() {
  const [build] = location.search.split("&");
  importScripts(`worker.js${build}`);
  await wasm_bindgen({ module_or_path: `worker_bg.wasm${build}` });
}

// An empty build id tells the page that loading failed.
load().catch(() => postMessage(""));
