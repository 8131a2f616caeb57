// Keeps the game for use without a network. `scripts/web` puts `VERSION` and `FILES` in front of this.
//
// A new version is fetched in the background, and the next start gets its page. Every other file is in a folder that is
// named after the version's content, so no start can mix two versions.

const PREFIX = `lifescope ${registration.scope} `;

addEventListener("install", (event) => {
  // Only the page can have gone stale in the browser's own cache.
  const requests = FILES.map((name) => new Request(name, { cache: name.startsWith(VERSION) ? "default" : "reload" }));
  const keep = async () => {
    const cache = await caches.open(PREFIX + VERSION);
    await cache.addAll(requests);
    // A host may still be giving out the page of the version before.
    if (!(await (await cache.match("./")).text()).includes(VERSION)) throw new Error("the page is of another version");
    await skipWaiting();
  };
  // A cache that is left behind would be taken for the version before.
  event.waitUntil(keep().catch((error) => caches.delete(PREFIX + VERSION).then(() => Promise.reject(error))));
});

addEventListener("activate", (event) => {
  // The version before stays, since a page may be loading it just now.
  const dropOld = async () => {
    const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
    await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  };
  event.waitUntil(dropOld());
});

addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const name = (origin + pathname).replace(registration.scope, "");
  if (["", "index.html", "manifest.webmanifest"].includes(name)) {
    const kept = caches.match(name === "manifest.webmanifest" ? name : "./", { cacheName: PREFIX + VERSION });
    event.respondWith(kept.then((response) => response ?? fetch(event.request)));
  } else if (/^[0-9a-f]{16}\//.test(name)) {
    event.respondWith(caches.match(event.request).then((response) => response ?? fetch(event.request)));
  }
});
