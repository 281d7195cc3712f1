// Starts the page: opens the save that the address names, shows the play screen, and loads every
// other screen when it is first needed.

import { openMenu } from "./play/menu.js";
import { notify } from "./play/notices.js";
import { PlayScreen } from "./play/screen.js";
import { Session } from "./sync/session.js";
import { Prefs } from "./ui/prefs.js";

/** @typedef {import("./screens/index.js").ScreenName | "menu" | "next"} Screen */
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
  try {
    if (screen === "menu") openMenu(session, open);
    else if (screen === "next") await (await loadScreens()).nextPuzzle(context);
    else await (await loadScreens()).open(screen, context, argument);
  } catch {
    notify("This needs a connection.");
  }
}

/** Acts on a pairing link or a puzzle's link, once: a refresh must not do it again. */
function followLink() {
  const [pair, puzzle] = [fragment.get("pair"), fragment.get("puzzle")];
  if (key || !(pair || puzzle)) return;
  history.replaceState(null, "", location.pathname + location.search);
  open(pair ? "join" : "shared-puzzle", pair || puzzle || "");
}

/** Fetches what a page that loses its connection would miss. A failure here costs nothing yet. */
function preload() {
  const installed = import("./screens/install.js").then(({ install }) => install(context));
  Promise.allSettled([loadScreens(), installed]);
}

new PlayScreen(/** @type {HTMLElement} */ (document.querySelector("main")), session, prefs, open);

let started = false;
/** @type {string | null} */
let ended = null;
session.subscribe((view) => {
  if (view.ended && view.ended !== ended) open("ended", view.ended);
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
