// Starts the page: opens the save that the address names, and shows the board or the page that it
// asks for. Every screen but the board loads when it is first needed.

import { PlayScreen } from "./play/screen.js";
import { ROUTES } from "./routes.js";
import { readAddress } from "./shell/address.js";
import { Router } from "./shell/router.js";
import { followTheme } from "./shell/theme.js";
import { Session } from "./sync/session.js";
import { guardPresses } from "./ui/guard.js";
import { notify, reviewNotice } from "./ui/notices.js";
import { Prefs } from "./ui/prefs.js";

/** How long after the first board the rest of the site starts to load. */
const PRELOAD_DELAY_MS = 1000;

const game = document.querySelector("main.play");
// The stage's page shares these modules, and starts no game.
if (game instanceof HTMLElement) start(game);

/** @param {HTMLElement} main */
function start(main) {
  const prefs = new Prefs();
  followTheme(prefs);
  const { key } = readAddress();
  const session = new Session({
    url: location.href,
    key,
    // Spectators have no names, so only a guest sends one.
    hello: () => ({ name: (location.hash.includes("invite=") && prefs.values.name) || null }),
    visible: !document.hidden,
    showing: false,
  });

  const followSight = () => session.setVisible(!document.hidden);
  document.addEventListener("visibilitychange", followSight);
  addEventListener("pagehide", () => session.setVisible(false));
  addEventListener("pageshow", followSight);
  addEventListener("online", () => session.wake());
  addEventListener("offline", () => session.reconnect());

  /** @type {Element | null} */
  let focused = null;
  const router = new Router(ROUTES, { session, prefs, notify }, (shown) => {
    if (!shown && !main.hidden) focused = document.activeElement;
    main.hidden = !shown;
    session.setShowing(shown);
    reviewNotice();
    if (shown && focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    if (shown) focused = null;
  });
  new PlayScreen(main, router.context, () => import("./play/extras/index.js"));
  guardPresses();
  router.start();

  followSave(router);
}

/**
 * Opens what the state of the save calls for, though no button has asked.
 * @param {Router} router
 */
function followSave(router) {
  let started = false;
  let missing = false;
  let following = false;
  /** @type {string | null} */
  let ended = null;
  router.context.session.subscribe((view) => {
    if (view.ended && view.ended !== ended) router.insist("ended", view.ended);
    ended = view.ended;
    if (view.status.kind === "missing" && !missing) router.insist("missing");
    missing = view.status.kind === "missing" || (missing && view.status.kind !== "saved");
    if (!following && (view.access?.groups || view.access?.name)) {
      following = true;
      router.insist("follow-groups");
    }
    if (started || !view.board) return;
    started = true;
    setTimeout(() => preload(router), PRELOAD_DELAY_MS);
  });
}

/**
 * Fetches what a page that loses its connection would miss. A failure here costs nothing yet.
 * @param {Router} router
 */
function preload(router) {
  router.preload(["menu", "reset", "home"]);
  if (router.mayOpen("morning")) router.insist("morning");
  import("./screens/install.js").then(({ install }) => install(router.context)).catch(() => {});
}
