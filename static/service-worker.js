// Keeps one whole release for use offline. The page lists that release's files in this script's address.
//
// Each file's address names its content or its build, so releases cannot mix. Only the page itself changes in
// place, and it is asked of the network first.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const query = new URLSearchParams(location.search);
const page = worker.registration.scope;
const prefix = `${page} `;
const release = prefix + query.get("build");
/** A lecture hall's network can be up and yet never answer. */
const PATIENCE_MS = 2500;

/** @returns {Promise<void>} */
async function store() {
  const cache = await caches.open(release);
  await cache.addAll([page, ...query.getAll("file")].map((file) => new Request(file, { cache: "no-cache" })));
  const html = await (await cache.match(page))?.text();
  if (!html?.includes(query.get("app") ?? "")) throw new Error("A newer release came out meanwhile.");
  await worker.skipWaiting();
}

/** @returns {Promise<void>} */
async function replaceOlderReleases() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== release);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const isPage = request.mode === "navigate" && [page, `${page}index.html`].includes(request.url.split(/[?#]/)[0]);
  const stored = await caches.match(isPage ? page : request, { cacheName: release, ignoreVary: true });
  if (!stored) return fetch(request);
  if (!isPage) return stored;
  const fresh = fetch(page, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
  return fresh.then((response) => (response.ok && !response.redirected ? response : stored)).catch(() => stored);
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(replaceOlderReleases()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
