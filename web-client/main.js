// Starts the page: opens the save that the address names, shows the play screen, and loads every
// other screen when it is first needed.

import { openMenu } from "./play/menu.js";
import { notify } from "./play/notices.js";
import { PlayScreen } from "./play/screen.js";
import { Session } from "./sync/session.js";
import { loadLate } from "./ui/late.js";
import { Prefs } from "./ui/prefs.js";
import { loadMessages } from "./ui/text.js";

/** @import { ScreenName } from "./screens/index.js" */
/** @typedef {ScreenName | "menu" | "next"} Screen */
/** @typedef {(screen: Screen) => unknown} Open */

/** How long after the first board the rest of the site starts to load. */
const PRELOAD_DELAY_MS = 1000;

const fragment = new URLSearchParams(location.hash.slice(1));
const key = fragment.get("watch") || fragment.get("invite") || undefined;
const session = new Session({ url: location.href, key, visible: !document.hidden });
const prefs = new Prefs();
const context = { session, prefs, notify };

const loadScreens = () => import("./screens/index.js");

/**
 * @param {Screen} screen
 * @param {string} [argument]
 */
async function open(screen, argument) {
  if (screen === "menu") return openMenu(session, open);
  const screens = await loadLate(loadScreens).catch((error) => notify(error.message));
  await (screen === "next"
    ? screens?.nextPuzzle(context)
    : screens?.open(screen, context, argument));
}

/**
 * Waits, through any outage, for a screen that no button opens and so nobody can ask for again.
 * @param {ScreenName} screen
 */
function arrival(screen) {
  return loadLate(async () => (await loadScreens()).load(screen), true);
}

/** Acts on a pairing link or a puzzle's link, once: a refresh must not do it again. */
async function followLink() {
  const [pair, puzzle] = [fragment.get("pair"), fragment.get("puzzle")];
  const screen = pair ? "join" : "shared-puzzle";
  if (key || !(pair || puzzle) || !(await arrival(screen))) return;
  await open(screen, pair || puzzle || "");
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {string} code */
async function explainEnd(code) {
  if (await arrival("ended")) open("ended", code);
}

/** Fetches what a page that loses its connection would miss. A failure here costs nothing yet. */
function preload() {
  const installed = import("./screens/install.js").then(({ install }) => install(context));
  Promise.allSettled([loadScreens(), installed]);
}

const preloads = /** @type {NodeListOf<HTMLLinkElement>} */ (
  document.querySelectorAll("link[as=fetch]")
);
await Promise.all([...preloads].map(({ href }) => loadMessages(href)));

new PlayScreen(/** @type {HTMLElement} */ (document.querySelector("main")), session, prefs, open);

let started = false;
/** @type {string | null} */
let ended = null;
session.subscribe((view) => {
  if (view.ended && view.ended !== ended) explainEnd(view.ended);
  ended = view.ended;
  if (started || !view.board) return;
  started = true;
  followLink();
  setTimeout(preload, PRELOAD_DELAY_MS);
});

document.addEventListener("visibilitychange", () => session.setVisible(!document.hidden));
addEventListener("pagehide", () => session.setVisible(false));
addEventListener("pageshow", () => session.setVisible(!document.hidden));
addEventListener("online", () => session.wake());
addEventListener("offline", () => session.reconnect());
// A link pasted over the address changes only the fragment, and may name another role.
addEventListener("hashchange", () => location.reload());
