// The way in to every screen but the play screen. Each is a module with a `show` function, loaded
// when it is first opened.

import { loadStyles } from "../ui/dom.js";
import { loadLate } from "../ui/late.js";
import { loadMessages } from "../ui/text.js";

/** @import { Role } from "../sync/wire.js" */

/**
 * @typedef {object} Context
 * @property {import("../sync/session.js").Session} session
 * @property {import("../ui/prefs.js").Prefs} prefs
 * @property {(text: string) => void} notify Shows a notice on the play screen.
 */

/** @type {Role[]} */
const PLAYER = ["player"];
/** @type {Role[]} */
const VIEWERS = ["player", "spectator"];

/**
 * Each screen, and who may open it (null for anyone). The server enforces the same limits.
 * @satisfies {Record<string, [() => Promise<{ show: Function }>, Role[] | null]>}
 */
const SCREENS = {
  puzzles: [() => import("./puzzles.js"), VIEWERS],
  solves: [() => import("./solves.js"), VIEWERS],
  daily: [() => import("./daily.js"), VIEWERS],
  result: [() => import("./result.js"), VIEWERS],
  stats: [() => import("./stats.js"), VIEWERS],
  replay: [() => import("./replay.js"), VIEWERS],
  new: [() => import("./new.js"), PLAYER],
  own: [() => import("./own.js"), PLAYER],
  editor: [() => import("./editor.js"), PLAYER],
  "puzzle-link": [() => import("./puzzle-link.js"), null],
  "shared-puzzle": [() => import("./shared-puzzle.js"), PLAYER],
  devices: [() => import("./devices.js"), PLAYER],
  "add-device": [() => import("./add-device.js"), PLAYER],
  join: [() => import("./join.js"), PLAYER],
  share: [() => import("./share.js"), PLAYER],
  together: [() => import("./together.js"), PLAYER],
  settings: [() => import("./settings.js"), null],
  "how-to-play": [() => import("./how-to-play.js"), null],
  privacy: [() => import("./privacy.js"), null],
  feedback: [() => import("./feedback.js"), null],
  ended: [() => import("./ended.js"), null],
};

/** @typedef {keyof typeof SCREENS} ScreenName */

const STYLES = ["parts", "progress", "boards"].map(
  (name) => new URL(`./styles/${name}.css`, import.meta.url),
);

const MESSAGES = ["pages", "make", "devices"].map(
  (name) => new URL(`../text/en/${name}.json`, import.meta.url),
);

/** @type {Set<string>} What is being loaded, so that an impatient second press does nothing. */
const loading = new Set();

/**
 * Fetches a screen's code and styles.
 * @param {ScreenName} name
 * @returns {Promise<{ show: Function }>}
 */
export async function load(name) {
  const [screen] = await Promise.all([
    SCREENS[name][0](),
    ...STYLES.map(loadStyles),
    ...MESSAGES.map(loadMessages),
  ]);
  return screen;
}

/**
 * Opens a screen over whatever is showing. A failure becomes a notice.
 * @param {ScreenName} name
 * @param {Context} context
 * @param {unknown} [argument] What the screen's `show` takes after the context.
 */
export async function open(name, context, argument) {
  const [, roles] = SCREENS[name];
  if (roles && !roles.some((role) => role === context.session.view.role)) {
    return context.notify("Only the player can open that.");
  }
  await once(name, context, async () => {
    const { show } = await load(name);
    return async () => show(context, argument);
  });
}

/**
 * Moves on from the selected puzzle.
 * @param {Context} context
 */
export async function nextPuzzle(context) {
  await once("next", context, async () => {
    const { selectNext } = await import("./next.js");
    return () => selectNext(context);
  });
}

/**
 * @param {string} name
 * @param {Context} context
 * @param {() => Promise<() => Promise<unknown>>} prepare Fetches the code, and returns what to run.
 */
async function once(name, { notify }, prepare) {
  if (loading.has(name)) return;
  loading.add(name);
  try {
    const run = await loadLate(prepare);
    await run?.();
  } catch (error) {
    notify(/** @type {Error} */ (error).message);
  } finally {
    loading.delete(name);
  }
}
