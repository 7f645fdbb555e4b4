// Starts a training worker, passing the release's name in this file's address on to the files that it loads.

/** @returns {Promise<void>} */
async function load() {
  // The page sends work without waiting. It is kept for the wasm, which takes this listener's place.
  /** @type {MessageEvent[]} */
  const early = [];
  onmessage = (event) => early.push(event);

  const [build] = location.search.split("&");
  importScripts(`worker.js${build}`);
  await wasm_bindgen({ module_or_path: `worker_bg.wasm${build}` });
  for (const event of early) dispatchEvent(event);
}

// An empty build id tells the page that loading failed.
load().catch(() => postMessage(""));
