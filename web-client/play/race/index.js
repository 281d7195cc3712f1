// What the play screen adds to a race's board: the rivals' lanes, Give up, the time that is left,
// and the place when it comes. It loads with the first such board.

import { groupsOf } from "../../groups/groups.js";
import { RaceClock } from "../../race/clock.js";
import { Lanes } from "../../race/lanes.js";
import { medal, racerOf } from "../../race/racers.js";
import { cats } from "../../sync/rules.js";
import { confirmDialog } from "../../ui/dialog.js";
import { h, set } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { say, t } from "../../ui/text.js";
import { raceCard } from "./card.js";

/** @import { Context } from "../../shell/router.js" */
/** @import { RaceView } from "../../sync/wire.js" */

const FLAG = "M6 21V4h12l-3 4.5 3 4.5H6";
const TICK_MS = 200;
/** How long a place lies on the board. */
const FLOURISH_MS = 2400;

export class RaceBoard {
  #lanes = new Lanes();
  #clock = new RaceClock();
  #giveUp = h("button", { class: "button race-give-up" }, icon(FLAG), t("race.give-up"));
  /** @type {{ group: string, release: () => void } | undefined} */
  #watch;
  /** @type {{ puzzle: string, race: RaceView } | undefined} The board's race, which outlasts its round. */
  #known;
  /** The board that was seen racing, and whose place is therefore news. */
  #awaited = "";
  #context;
  #groups;
  #parts;

  /**
   * @param {Context} context
   * @param {{ main: HTMLElement, pane: { element: HTMLElement }, panel: HTMLElement }} parts
   * @param {() => void} redraw
   */
  constructor(context, parts, redraw) {
    this.#context = context;
    this.#groups = groupsOf(context.session);
    this.#parts = parts;
    this.#giveUp.onclick = () => this.#askToGiveUp();
    parts.panel.prepend(this.#lanes.element);
    parts.main.querySelector(".help")?.prepend(this.#giveUp);
    parts.main.querySelector(".facts")?.append(this.#clock.left);
    /** @type {unknown[]} */
    let drawn = [];
    this.#groups.subscribe(() => {
      const { view, current } = this.#group ?? {};
      // Rivals' moves change only their lanes.
      if (view !== drawn[0] || current !== drawn[1]) redraw();
      else this.#drawLanes();
      drawn = [view, current];
    });
    setInterval(() => this.#tick(), TICK_MS);
  }

  get #origin() {
    const origin = this.#context.session.view.puzzle?.origin;
    return origin?.kind === "race" ? origin : undefined;
  }

  get #group() {
    return this.#origin && this.#groups.get(this.#origin.group);
  }

  /** The board's race, while it is the group's latest. */
  get #race() {
    const race = this.#group?.view.race;
    return race?.puzzle && race.puzzle === this.#context.session.view.puzzle?.id ? race : undefined;
  }

  /**
   * What the guide says on a race's board, in place of what it would say on another.
   * @param {import("../cards.js").Card} usual
   */
  card(usual) {
    const puzzle = this.#context.session.view.puzzle?.id;
    if (!puzzle || !this.#origin) return usual;
    if (this.#race) this.#known = { puzzle, race: this.#race };
    const race = this.#known?.puzzle === puzzle ? this.#known.race : undefined;
    return raceCard(this.#context, usual, this.#group, race);
  }

  draw() {
    const { racing, solved, puzzle } = this.#context.session.view;
    const running = this.#race?.state === "running";
    set(this.#parts.panel, { "data-race": racing ? "racing" : running && "done" });
    set(this.#giveUp, { hidden: !racing, "aria-disabled": solved && "true" });
    this.#follow(running ? this.#origin?.group : undefined);
    this.#drawLanes();
    this.#tick();
    if (racing) this.#awaited = puzzle?.id ?? "";
    const place = racerOf(this.#race, this.#group?.me)?.place;
    if (!place || racing || this.#awaited !== puzzle?.id) return;
    this.#awaited = "";
    const flourish = h("div", { class: "race-flourish", "aria-hidden": "true" }, medal(place));
    this.#parts.pane.element.append(flourish);
    setTimeout(() => flourish.remove(), FLOURISH_MS);
  }

  /** @param {string | undefined} group Whose live boards are wanted. */
  #follow(group) {
    if (group === this.#watch?.group) return;
    this.#watch?.release();
    this.#watch = group ? { group, release: this.#groups.watch(group) } : undefined;
  }

  #drawLanes() {
    const group = this.#race?.state === "running" ? this.#group : undefined;
    set(this.#lanes.element, { hidden: !group, "data-stale": !group?.current });
    const own = cats(this.#context.session.view.board?.marks ?? "").length;
    if (group) this.#lanes.draw(group.view, group.live.race, group.me, own);
  }

  #tick() {
    const { session } = this.#context;
    this.#clock.draw(session.view.racing ? this.#origin : null, session.serverNow());
  }

  async #askToGiveUp() {
    const { session, notify, open } = this.#context;
    const origin = this.#origin;
    const words = /** @type {const} */ ([t("race.give-up.title"), t("race.give-up.text")]);
    if (!origin || session.view.solved) return;
    if (!(await confirmDialog(...words, t("race.give-up")))) return;
    const { group, race } = origin;
    try {
      await session.request({ type: "give-up", group, race });
      if (this.#groups.get(group)) open("race", group);
    } catch (error) {
      notify(say(/** @type {Error} */ (error)));
    }
  }
}
