// Keeps the window and its address in step: it shows the board, or one page in the board's place.

import { hasBegun } from "../sync/rules.js";
import { closeTopDialog } from "../ui/dismiss.js";
import { style } from "../ui/dom.js";
import { loadLate, watchLoad } from "../ui/late.js";
import { namePuzzle } from "../ui/names.js";
import { say, t } from "../ui/text.js";
import { addressOf, readAddress } from "./address.js";
import { loadArea } from "./areas.js";
import { Trail } from "./trail.js";

/** @import { Route, ScreenName } from "../routes.js" */
/** @import { Session } from "../sync/session.js" */

/**
 * What a screen is given.
 * @typedef {object} Context
 * @property {Session} session
 * @property {import("../ui/prefs.js").Prefs} prefs
 * @property {typeof import("../ui/notices.js").notify} notify Shows a short message over any screen.
 * @property {Router["open"]} open
 * @property {Router["mayOpen"]} mayOpen
 * @property {Router["back"]} back
 * @property {Router["rewrite"]} rewrite
 * @property {() => boolean} pressed Whether a press opened the page on show, rather than its address.
 * @property {Router["present"]} present
 * @property {(name: ScreenName, argument?: string) => string} addressOf
 */

/** @typedef {Router["open"]} Open */

export class Router {
  #routes;
  #showBoard;
  #key = readAddress().key;
  #trail = new Trail(() => this.follow());
  /** @type {{ element: HTMLElement, title: string, leave: () => void } | null} */
  #page = null;
  /** @type {Route | undefined} That of the page on show. */
  #route;
  /** Counts moves, so that a screen that loads slowly does not replace one asked for later. */
  #turn = 0;
  /** @type {Set<string>} Actions under way, so that an impatient second press does nothing. */
  #acting = new Set();
  /** @type {number[]} How far each entry of the trail was scrolled. */
  #scrolled = [];
  #pressed = false;
  /** @type {Context} */
  context;

  /**
   * @param {Record<string, Route>} routes
   * @param {Pick<Context, "session" | "prefs" | "notify">} services
   * @param {(shown: boolean) => void} showBoard
   */
  constructor(routes, services, showBoard) {
    this.#routes = new Map(Object.entries(routes));
    this.#showBoard = showBoard;
    const { open, mayOpen, back, rewrite, present } = this;
    const pressed = () => this.#pressed;
    this.context = { ...services, open, mayOpen, back, rewrite, pressed, present, addressOf };
    services.session.subscribe(() => this.#entitle());
    addEventListener("scroll", () => {
      if (this.#page) this.#scrolled[this.#trail.depth] = scrollY;
    });
  }

  /** @type {(name: ScreenName) => boolean} */
  mayOpen = (name) => {
    const { role, scope } = this.context.session.view;
    const route = this.#routes.get(name);
    if (route?.past && scope === "board") return false;
    return route ? (route.roles?.some((each) => each === role) ?? true) : name === "board";
  };

  /**
   * Goes to a screen. A failure becomes a notice, and leaves the window as it is.
   * @param {ScreenName} name
   * @param {unknown} [argument] A string goes into the address. Anything else is only handed over,
   *   so it is in no history and is gone after a reload.
   * @param {{ replace?: boolean }} [options] Whether Back should pass over the screen on show.
   */
  open = async (name, argument, { replace } = {}) => {
    const route = this.#routes.get(name);
    if (route?.kind === "action") return this.#act(name, route, argument);
    const turn = ++this.#turn;
    await this.#attempt(name, async () => {
      const screen = route && (await loadLate(() => load(route)));
      if (screen === null || turn !== this.#turn) return;
      const address = addressOf(name, argument);
      const same = new URL(address, location.href).href === location.href;
      const passing = replace || this.#route?.kind === "step";
      // Two entries in a row for the board would cost a press of Back that does nothing.
      if (passing && !route && this.#trail.afterBoard) return this.#trail.back();
      if (passing) this.#trail.replace(address);
      else if (!same) this.#trail.push(address);
      this.#scrolled[this.#trail.depth] = 0;
      this.#pressed = true;
      await this.#enter(route, screen, argument);
    });
  };

  /** Leaves the page on show: for the one before it, or for Home if it was opened directly. */
  back = () => {
    if (this.#trail.depth > 0) this.#trail.back();
    else this.open(this.#route?.kind === "step" ? "board" : "home", null, { replace: true });
  };

  /**
   * Changes the address of the page on show, to match what it has come to show.
   * @param {ScreenName} name
   * @param {string} [argument]
   */
  rewrite = (name, argument) => this.#trail.replace(addressOf(name, argument));

  /**
   * Puts a page in the window.
   * @param {HTMLElement} element
   * @param {string} title
   * @returns {Promise<void>} Settles when it has been left.
   */
  present = (element, title) =>
    new Promise((leave) => {
      this.#swap({ element, title, leave });
      // A page fills in later, so it is held open to where it was scrolled.
      const top = this.#scrolled[this.#trail.depth] ?? 0;
      style(element, { "--scrolled": `${top}px` });
      scrollTo(0, top);
    });

  /** Shows the first screen. Someone who comes back with no board under way gets Home. */
  async start() {
    const { name, key } = readAddress();
    if (this.#trail.fresh && !name && !key) {
      const { board, solves } = await firstBoard(this.context.session);
      const idle = board && (board.solved || (solves > 0 && !hasBegun(board)));
      if (idle && this.#turn === 0) this.#trail.replace(addressOf("home"));
    }
    await this.follow();
  }

  /** Shows what the address names, waiting through any outage: nobody can ask for it again. */
  async follow() {
    const { key, name = "board", argument } = readAddress();
    // Another key is another role, in another save.
    if (key !== this.#key) return location.reload();
    const turn = ++this.#turn;
    this.#pressed = false;
    const route = this.#routes.get(name);
    if (route && route.kind !== "action") {
      const loading = watchLoad(load(route)).catch(() => null);
      await firstBoard(this.context.session);
      if (turn === this.#turn) this.#showBoard(false);
      const screen = (await loading) ?? (await this.#loadPatiently(route));
      if (turn !== this.#turn || !screen) return;
      const enter = () => this.#enter(route, screen, argument);
      if (await this.#attempt(/** @type {ScreenName} */ (name), enter)) return;
    }
    if (name !== "board" || location.hash.endsWith(name)) this.#trail.replace(addressOf("board"));
    this.#enter();
  }

  /**
   * Runs an action that no button asked for, waiting through any outage.
   * @param {ScreenName} name
   * @param {unknown} [argument]
   */
  async insist(name, argument) {
    const route = /** @type {Route} */ (this.#routes.get(name));
    if (await loadLate(() => load(route), true)) await this.open(name, argument);
  }

  /**
   * Fetches screens ahead of need. A failure costs nothing yet.
   * @param {ScreenName[]} names
   */
  preload(names) {
    for (const name of names) load(/** @type {Route} */ (this.#routes.get(name))).catch(() => {});
  }

  /** @param {Route} route */
  #loadPatiently(route) {
    this.#showBoard(!this.#page);
    return loadLate(() => load(route), true);
  }

  /**
   * @param {Route} [route] None for the board.
   * @param {{ show: Function }} [screen]
   * @param {unknown} [argument]
   */
  #enter(route, screen, argument) {
    while (closeTopDialog());
    this.#route = route;
    return screen ? screen.show(this.context, argument) : this.#swap(null);
  }

  /** @param {{ element: HTMLElement, title: string, leave: () => void } | null} page */
  #swap(page) {
    this.#page?.element.remove();
    this.#page?.leave();
    this.#page = page;
    if (page) document.body.append(page.element);
    this.#showBoard(!page);
    this.#entitle();
  }

  /**
   * @param {ScreenName} name
   * @param {Route} route
   * @param {unknown} argument
   */
  async #act(name, route, argument) {
    if (this.#acting.has(name)) return;
    this.#acting.add(name);
    await this.#attempt(name, async () =>
      (await loadLate(() => load(route)))?.show(this.context, argument),
    );
    this.#acting.delete(name);
  }

  /**
   * Does the work of opening a screen if this role may, and says whether that went well.
   * @param {ScreenName} name
   * @param {() => unknown} work
   */
  async #attempt(name, work) {
    try {
      if (!this.mayOpen(name)) throw new Error(t("common.players-only"));
      await work();
      return true;
    } catch (error) {
      this.context.notify(say(/** @type {Error} */ (error)));
      // These are faults of ours, which the console should show.
      if (error instanceof TypeError || error instanceof ReferenceError) reportError(error);
      return false;
    }
  }

  #entitle() {
    const { puzzle } = this.context.session.view;
    const name = this.#page?.title ?? (puzzle && namePuzzle(puzzle));
    const title =
      name && name !== t("common.name") ? t("common.title", { name }) : t("common.name");
    if (document.title !== title) document.title = title;
  }
}

/** @param {Route} route */
async function load(route) {
  const [screen] = await Promise.all([route.load(), loadArea("pages"), loadArea(route.area)]);
  return screen;
}

/**
 * The view, once it has a board and so a role.
 * @param {Session} session
 * @returns {Promise<Session["view"]>}
 */
function firstBoard(session) {
  return new Promise((resolve) => {
    if (session.view.board) return resolve(session.view);
    const stop = session.on("view", (view) => {
      if (!view.board) return;
      stop();
      resolve(view);
    });
  });
}
