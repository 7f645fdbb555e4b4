// Keeps whole releases for use offline. A visit gets the newest one that is whole, so releases never mix.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const page = worker.registration.scope;
const prefix = `${page} `;
/** A lecture hall's network can be up and yet never answer. */
const PATIENCE_MS = 2500;
/** The files that the page's HTML does not name. */
const UNNAMED = ["worker-loader.js", "worker.js", "worker_bg.wasm", "fonts/stix-math.woff2"];

/** @returns {Promise<string[]>} The caches of this page's releases, the oldest first. */
async function releases() {
  return (await caches.keys()).filter((name) => name.startsWith(prefix));
}

/**
 * @param {string[]} names
 * @returns {Promise<void>}
 */
async function remove(names) {
  await Promise.all(names.map((name) => caches.delete(name)));
}

/**
 * Stores the release that a response of the host's page belongs to. The page goes in last, and marks it as whole.
 * @param {Response} response
 * @returns {Promise<boolean>} Whether it is this app at all.
 */
async function store(response) {
  const html = await response.clone().text();
  // The page's wasm is named by its content, which includes a hash of every source.
  const release = html.match(/[\w-]+_bg\.wasm/)?.[0];
  if (!release || !html.includes('content="Feature Learning Lab"')) return false;
  const named = [...html.matchAll(/(?:href|src)="((?:\.\/|fonts\/)[^"]+)"/g)].map(([, file]) => file);
  const cache = await caches.open(prefix + release);
  const files = [...new Set(named), ...UNNAMED.map((file) => `${file}?release=${release}`)];
  const stored = await Promise.all(files.map((file) => cache.match(file, { ignoreVary: true })));
  await cache.addAll(
    files.filter((_, index) => !stored[index]).map((file) => new Request(file, { cache: "no-cache" })),
  );
  await cache.put(page, response.clone());
  const names = await releases();
  await remove(names.slice(names.indexOf(prefix + release) + 1));
  return true;
}

/** @returns {Promise<Response | undefined>} The host's answer, if the page has moved, gone, or given way to another. */
async function update() {
  const response = await fetch(page, { cache: "no-cache", redirect: "manual" });
  const isPassingFault = response.status >= 500 || [408, 429].includes(response.status);
  if (isPassingFault || (response.ok && (await store(response)))) return undefined;
  await worker.registration.unregister();
  await remove(await releases());
  return response;
}

/** @returns {Promise<Response | undefined>} The newest whole release's page. Older ones answer no more. */
async function newest() {
  const names = await releases();
  const pages = await Promise.all(names.map((cacheName) => caches.match(page, { cacheName, ignoreVary: true })));
  const index = pages.findLastIndex(Boolean);
  await remove(names.slice(0, Math.max(index, 0)));
  return pages[index];
}

/**
 * @param {FetchEvent} event
 * @returns {Promise<Response>}
 */
async function answer(event) {
  const { request } = event;
  if (request.mode !== "navigate") {
    // A newer release may be arriving, but the oldest is the one that is open.
    const [cacheName = prefix] = await releases();
    return (await caches.match(request, { cacheName, ignoreVary: true, ignoreSearch: true })) ?? fetch(request);
  }
  if (![page, `${page}index.html`].includes(request.url.split(/[?#]/)[0])) return fetch(request);
  const updated = update().catch(() => undefined);
  event.waitUntil(updated);
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  return (await Promise.race([updated, patience])) ?? (await newest()) ?? fetch(request);
}

/** @returns {Promise<void>} */
async function install() {
  await store(await fetch(page, { cache: "no-cache" }));
  await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(newest().then(() => worker.clients.claim())));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event)));
