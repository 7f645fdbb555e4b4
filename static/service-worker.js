// Keeps whole releases for use offline. A visit gets the newest one that is whole, so releases never mix.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const folder = worker.registration.scope;
const prefix = `${folder} `;
/** The page's addresses. An object store answers only the second, and some hosts redirect that to the first. */
const ADDRESSES = [folder, `${folder}index.html`];
/** A lecture hall's network can be up and yet never answer. */
const PATIENCE_MS = 2500;
/** The files that the page's HTML does not name. */
const UNNAMED = ["worker-loader.js", "worker.js", "worker_bg.wasm"];

/**
 * @param {string} url
 * @returns {string} The address up to its query or fragment.
 */
function addressOf(url) {
  return url.split(/[?#]/)[0];
}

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
 * Stores the release that the host's page belongs to. The page goes in last, under the address that gave it, and marks
 * the release as whole.
 * @param {string} address
 * @param {Response} response
 * @returns {Promise<boolean>} Whether it is this app at all.
 */
async function store(address, response) {
  if (!response.ok) return false;
  const html = await response.clone().text();
  if (!html.includes('content="Feature Learning Lab"')) return false;
  const named = [...html.matchAll(/(?:href|src)="((?:\.\/|fonts\/)[^"]+)"/g)].map(([, file]) => file);
  // The wasm, scripts and styles are named by their content, so together their names tell a release from any other.
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(named.join()));
  const release = new Uint32Array(digest).slice(0, 2).join("-");
  const cache = await caches.open(prefix + release);
  const files = [...new Set(named), ...UNNAMED.map((file) => `${file}?release=${release}`)];
  const stored = await Promise.all(files.map((file) => cache.match(file, { ignoreVary: true })));
  await cache.addAll(
    files.filter((_, index) => !stored[index]).map((file) => new Request(file, { cache: "no-cache" })),
  );
  await cache.put(address, response.clone());
  const names = await releases();
  await remove(names.slice(names.indexOf(prefix + release) + 1));
  return true;
}

/**
 * Asks the host for the page, and stores its release.
 * @param {Request} request
 * @returns {Promise<Response | undefined>} The host's answer, if the reader must see it in place of the stored page.
 */
async function update(request) {
  const address = addressOf(request.url);
  const response = await fetch(request, { cache: "no-cache", redirect: "manual" });
  const isPassingFault = response.status >= 500 || [408, 429].includes(response.status);
  if (isPassingFault || (await store(address, response))) return undefined;

  // The site has moved or gone only if an address that once gave the page gives something else. A refusal does not
  // count: it may be the way to sign in.
  const isRefusal = [401, 403].includes(response.status);
  const names = await releases();
  const copies = await Promise.all(names.map((cacheName) => caches.match(address, { cacheName, ignoreVary: true })));
  if (!isRefusal && copies.some(Boolean)) {
    await worker.registration.unregister();
    await remove(names);
  }
  return response;
}

/**
 * @param {string} cacheName
 * @returns {Promise<Response | undefined>} A release's page, from whichever address gave it.
 */
async function storedPage(cacheName) {
  const copies = await Promise.all(ADDRESSES.map((address) => caches.match(address, { cacheName, ignoreVary: true })));
  return copies.find(Boolean);
}

/** @returns {Promise<Response | undefined>} The newest whole release's page. Older ones answer no more. */
async function newest() {
  const names = await releases();
  const pages = await Promise.all(names.map(storedPage));
  const index = pages.findLastIndex(Boolean);
  await remove(names.slice(0, Math.max(index, 0)));
  return pages[index];
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answerFile(request) {
  // A newer release may be arriving, but the oldest is the one that is open.
  const [cacheName = prefix] = await releases();
  return (await caches.match(request, { cacheName, ignoreVary: true, ignoreSearch: true })) ?? fetch(request);
}

/**
 * @param {FetchEvent} event
 * @returns {Promise<Response>}
 */
async function answerPage(event) {
  const updated = update(event.request).catch(() => undefined);
  event.waitUntil(updated);
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  return (await Promise.race([updated, patience])) ?? (await newest()) ?? fetch(event.request);
}

/**
 * Stores the page from the address at which it is open. If that fails, so does the installation, and the page
 * registers this worker again.
 * @returns {Promise<void>}
 */
async function install() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const open = ADDRESSES.filter((address) => tabs.some((tab) => addressOf(tab.url) === address));
  let isStored = false;
  for (const address of open)
    isStored ||= await store(address, await fetch(address, { cache: "no-cache", redirect: "manual" }));
  if (open.length > 0 && !isStored) throw new Error("The host did not give the page.");
  await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(newest().then(() => worker.clients.claim())));
worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  // A form to sign in with, and any other page, are left to the browser.
  if (method !== "GET") return;
  if (mode !== "navigate") event.respondWith(answerFile(event.request));
  else if (ADDRESSES.includes(addressOf(url))) event.respondWith(answerPage(event));
});
