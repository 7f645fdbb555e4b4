// Starts the training workers. The first few start before the page's wasm has arrived, so that they load beside it and
// train while the page is first laid out. That is why this cannot be in Rust.

/* global knownObstacle -- from boot.js */

/** The opening experiment has three networks. */
const EARLY_WORKERS = knownObstacle() ? 0 : Math.min(3, navigator.hardwareConcurrency);

/**
 * The bundler, Trunk, puts no hash in the worker's file names, so the hashed name of the page's own script keeps caches
 * from mixing releases.
 */
const release = document.querySelector("link[rel=modulepreload]")?.getAttribute("href")?.replace(/\W/g, "");

/**
 * The index makes each address differ. If several workers start at once from the same address, WebKit lets only the
 * first use the copy that is stored for offline use.
 * @param {number} index
 * @returns {Worker}
 */
function newWorker(index) {
  return new Worker(`worker-loader.js?build=${release}&index=${index}`);
}

/** @type {Map<number, {worker: Worker, missed: Event[]}>} By index, with the events that the page has yet to hear. */
const earlyWorkers = new Map();

for (let index = 0; index < EARLY_WORKERS; index++) {
  const worker = newWorker(index);
  /** @type {Event[]} */
  const missed = [];
  worker.onmessage = (event) => missed.push(event);
  worker.onerror = (event) => missed.push(event);
  earlyWorkers.set(index, { worker, missed });
}

/**
 * Gives the page its worker with this index. The page must listen at once, to hear what an early one has said.
 * @param {number} index
 * @returns {Worker}
 */
function startWorker(index) {
  const early = earlyWorkers.get(index);
  if (!early) return newWorker(index);
  earlyWorkers.delete(index);
  const { worker, missed } = early;
  worker.onmessage = null;
  worker.onerror = null;
  queueMicrotask(() => missed.forEach((event) => worker.dispatchEvent(event)));
  return worker;
}

Object.assign(globalThis, { startWorker });
