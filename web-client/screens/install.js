// Starts the service worker, where the browser has one, and keeps it on the server's release.

import { keepLanguage } from "./parts/language.js";

/** @param {import("../shell/router.js").Context} context */
export async function install(context) {
  keepLanguage();
  // Missing on plain HTTP, and refused when site data is blocked. The game runs without it.
  const registration = await register().catch(() => null);
  if (!registration) return;
  /** @type {string | null} */
  let seen = null;
  // A browser looks for a new worker when a page loads, which an installed game may not do for weeks.
  context.session.subscribe(({ release }) => {
    if (release === seen) return;
    seen = release;
    if (release && !import.meta.url.includes(release)) registration.update().catch(() => {});
  });
}

async function register() {
  return navigator.serviceWorker.register("sw.js");
}
