// The service worker: keeps one whole release in a cache, so that the page opens without a connection.
// The server fills in the release's name and files, so each release is a new worker to the browser.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const RELEASE = "__RELEASE__";
const FILES = /** @type {string[]} */ (/** @type {unknown} */ ("__FILES__"));

/** The page's own address. Sites under other paths of this origin share the cache storage. */
const PAGE = worker.registration.scope;
const FAMILY = `meowdoku ${PAGE} `;
const CACHE = FAMILY + RELEASE;

/** How long a silent network may hold up a reload before the cached one is shown. */
const PATIENCE_MS = 3000;

/** Caches the release, or fails and leaves the previous worker in charge. */
async function store() {
  const page = await fetch(PAGE, { cache: "no-cache" });
  // During an upgrade another node may answer, with a page that names other files.
  if (!page.ok || !(await page.clone().text()).includes(RELEASE)) {
    throw new Error("The page is not of this worker's release.");
  }
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  await cache.put(PAGE, page);
  await worker.skipWaiting();
}

/** Drops older releases. The last one stays, because a page still open on it loads its screens late. */
async function prune() {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The cached page, which costs no round trip: a new release replaces this worker in the background.
 * A reload asks the server first, as does an address with a query, which may name another language.
 * @param {Request} request
 */
async function page(request) {
  const cached = await caches.match(PAGE, { cacheName: CACHE });
  const reloading = request.cache === "no-cache" || request.cache === "reload";
  if (cached && !reloading && !new URL(request.url).search) return cached;
  const fresh = fetch(request);
  const silence = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh, silence]).catch(() => null);
  // A proxy answers 502 for a server that is down.
  if (answer instanceof Response && answer.status < 500) return answer;
  return cached ?? fresh;
}

/**
 * An asset's address holds its release's hash, so a cached copy is never stale.
 * @param {Request} request
 */
async function asset(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

/**
 * Holds a picture from the system's share sheet until the screenshot screen takes it.
 * @param {Request} request
 */
async function share(request) {
  const picture = (await request.formData()).get("picture");
  if (picture instanceof Blob) {
    await (await caches.open("meowdoku shared picture")).put("shared", new Response(picture));
  }
  return Response.redirect(`${PAGE}#screenshot=shared`, 303);
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(prune()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "POST" && request.url === `${PAGE}share`) {
    return event.respondWith(share(request));
  }
  if (request.method !== "GET") return;
  const [address] = request.url.split(/[?#]/);
  if (request.mode === "navigate" && address === PAGE) event.respondWith(page(request));
  else if (request.url.startsWith(`${PAGE}a/`)) event.respondWith(asset(request));
});
