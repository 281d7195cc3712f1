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
/** @import { Context } from "../../shell/router.js" */
/** @import { RaceView } from "../../sync/wire.js" */
/** @import { Voice } from "./steward.js" */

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

export class Starter {
  /** @type {Map<string, Start>} */
  #starts = new Map();
  /** The board that has been released from a race that ended early. */
  #released = "";
  #context;
  #voice;

  /**
   * @param {Context} context
   * @param {Voice} voice
   */
  constructor(context, voice) {
    this.#context = context;
    this.#voice = voice;
  }

  /** @param {Group[]} groups */
  review(groups) {
    for (const group of groups) {
      const { view, me } = group;
      this.#release(group);
      if (!view.race) continue;
      const key = `${view.id} ${view.race.number}`;
      const start = this.#starts.get(key) ?? {};
      this.#starts.set(key, start);
      if (isStillIn(view.race, me)) this.#advance(group, view.race, start);
      else start.countdown?.close();
    }
  }

  /** @type {(group: Group, race: RaceView, start: Start) => void} */
  #advance(group, race, start) {
    const { id } = group.view;
    start.expected ||= race.state !== "running";
    if (race.state === "lobby") return;
    if (isSelected(this.#context, id, race)) {
      if (!start.asked && !start.expected && this.#justArrived)
        Object.assign(start, { expected: true, begun: true });
      start.asked = true;
      if (start.expected && !start.shown) this.#showBoard(start);
      return;
    }
    if (race.state === "countdown") start.countdown ??= this.#countDown(group, race, start);
    if (start.asked) return;
    start.asked = true;
    this.#fetchBoard(id, race, start).catch((error) => {
      // The next socket asks again. After any other failure, the call has a button for that.
      if (error.code === "offline") start.asked = false;
      else this.#context.notify(say(error));
    });
  }

  /** A device that was last used before the race opens on Home, since it knew of no board under way. */
  get #justArrived() {
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    return visit?.type === "navigate" && readAddress().name === "home" && !this.#context.pressed();
  }

  /** @type {(group: string, race: RaceView, start: Start) => Promise<void>} */
  async #fetchBoard(group, race, start) {
    const { session } = this.#context;
    if (race.puzzle) {
      const known = await ask(session, { type: "progress", puzzles: [race.puzzle] }, "progress");
      if (known.puzzles.some(({ board }) => board)) return;
    }
    start.expected = true;
    await session.request({ type: "open-race", group, race: race.number });
  }

  /** @type {(group: Group, race: RaceView, start: Start) => HTMLDialogElement} */
  #countDown({ view }, race, start) {
    const { session } = this.#context;
    const now = () => session.serverNow();
    const face = countdown(view, race, now, (seconds) =>
      seconds ? this.#voice.feel("count") : this.#soundZero(start),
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

  /** @param {Start} start */
  #soundZero(start) {
    if (!start.begun) this.#voice.feel("go");
    start.begun = true;
  }

  /** @param {Start} start */
  async #showBoard(start) {
    start.shown = true;
    start.countdown?.close();
    await this.#context.open("board");
    this.#soundZero(start);
    this.#voice.announce(t("race.begun"));
    const cell = document.querySelector('main.play [role="gridcell"][tabindex="0"]');
    /** @type {HTMLElement | null} */ (cell)?.focus({ preventScroll: true });
  }

  /**
   * A board knows only its race's time limit. If the caller ends the race sooner, the board is given
   * up, so that it stops its clock and takes hints.
   * @param {Group} group
   */
  #release({ view: { id, race } }) {
    const { session } = this.#context;
    const { racing, solved, puzzle } = session.view;
    const origin = puzzle?.origin;
    if (!racing || solved || origin?.kind !== "race" || origin.group !== id || !race) return;
    const over = race.number === origin.race ? race.state === "over" : race.number > origin.race;
    if (!over || this.#released === puzzle?.id) return;
    this.#released = puzzle?.id ?? "";
    session.request({ type: "give-up", group: id, race: origin.race }).catch(({ code }) => {
      if (code === "offline") this.#released = "";
    });
  }
}
