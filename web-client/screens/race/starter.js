// Gets a racer to the board: the countdown, asking for the puzzle, and showing it. It does each once,
// and never selects a board that the save already has. So a racer who goes elsewhere is left there,
// and their other devices do not pull them back.

import { countdown } from "../../race/countdown.js";
import { isStillIn } from "../../race/racers.js";
import { readAddress } from "../../shell/address.js";
import { closeTopDialog } from "../../ui/dismiss.js";
import { h } from "../../ui/dom.js";
import { say, t } from "../../ui/text.js";
import { ask } from "../parts/data.js";
import { isSelected } from "./enter.js";

/** @import { Group } from "../../groups/groups.js" */
/** @import { RaceView } from "../../sync/wire.js" */
/** @import { Steward } from "./steward.js" */

/**
 * What this tab has done about one race.
 * @typedef {object} Start
 * @property {boolean} [expected] The board is to be shown when it comes.
 * @property {boolean} [asked]
 * @property {boolean} [shown]
 * @property {boolean} [begun] Zero has been sounded.
 * @property {HTMLDialogElement} [countdown]
 */

/** How long past zero the countdown waits for the board, before it lets go of the window. */
const PATIENCE_MS = 4000;

/** @type {Map<string, Start>} */
const starts = new Map();

/** @type {(steward: Steward, group: Group) => void} */
export function startRacer(steward, group) {
  const { id, race } = group.view;
  if (!race) return;
  const key = `${id} ${race.number}`;
  const start = starts.get(key) ?? {};
  starts.set(key, start);
  if (!isStillIn(race, group.me)) return start.countdown?.close();
  start.expected ||= race.state !== "running";
  if (race.state === "lobby") return;
  if (isSelected(steward, id, race)) {
    if (!start.asked && !start.expected && justArrived(steward))
      Object.assign(start, { expected: true, begun: true });
    start.asked = true;
    if (start.expected && !start.shown) showBoard(steward, start);
    return;
  }
  if (race.state === "countdown") start.countdown ??= countDown(steward, group, race, start);
  if (start.asked) return;
  start.asked = true;
  fetchBoard(steward, id, race, start).catch((error) => {
    // The next socket asks again. After any other failure, the call has a button for that.
    if (error.code === "offline") start.asked = false;
    else steward.notify(say(error));
  });
}

/**
 * A device that was last used before the race opens on Home, since it knew of no board under way.
 * @param {Steward} steward
 */
function justArrived({ pressed }) {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return visit?.type === "navigate" && readAddress().name === "home" && !pressed();
}

/** @type {(steward: Steward, group: string, race: RaceView, start: Start) => Promise<void>} */
async function fetchBoard({ session }, group, race, start) {
  if (race.puzzle) {
    const known = await ask(session, { type: "progress", puzzles: [race.puzzle] }, "progress");
    if (known.puzzles.some(({ board }) => board)) return;
  }
  start.expected = true;
  await session.request({ type: "open-race", group, race: race.number });
}

/** @type {(steward: Steward, group: Group, race: RaceView, start: Start) => HTMLDialogElement} */
function countDown(steward, { view }, race, start) {
  const now = () => steward.session.serverNow();
  const face = countdown(view, race, now, (seconds) =>
    seconds ? steward.feel("count") : soundZero(steward, start),
  );
  const attributes = { class: "race-start", "aria-label": t("race.ready"), tabindex: -1 };
  const dialog = h("dialog", attributes, face);
  dialog.onclose = () => dialog.remove();
  while (closeTopDialog());
  document.body.append(dialog);
  dialog.showModal();
  setTimeout(() => dialog.close(), (race.starts ?? 0) - now() + PATIENCE_MS);
  // So that the lanes are there with the board. A failure here costs nothing yet.
  import("../../play/race/index.js").catch(() => {});
  return dialog;
}

/** @type {(steward: Steward, start: Start) => void} */
function soundZero({ feel }, start) {
  if (!start.begun) feel("go");
  start.begun = true;
}

/** @type {(steward: Steward, start: Start) => Promise<void>} */
async function showBoard(steward, start) {
  start.shown = true;
  start.countdown?.close();
  await steward.open("board");
  soundZero(steward, start);
  steward.announce(t("race.begun"));
  const cell = document.querySelector('main.play [role="gridcell"][tabindex="0"]');
  /** @type {HTMLElement | null} */ (cell)?.focus({ preventScroll: true });
}
