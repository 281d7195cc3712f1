// A group's race, whatever it has come to: the lobby, the countdown, every board, or the podium.

import { Boards } from "../../race/boards.js";
import { RaceClock } from "../../race/clock.js";
import { countdown } from "../../race/countdown.js";
import { Lanes } from "../../race/lanes.js";
import { Roster } from "../../race/lobby.js";
import { describeRace, isStillIn } from "../../race/racers.js";
import { podium, results, score } from "../../race/results.js";
import { h, set } from "../../ui/dom.js";
import { formatTime } from "../../ui/format.js";
import { t } from "../../ui/text.js";
import { GroupScreen } from "../parts/group-screen.js";
import { aside, link, scene } from "../parts/widgets.js";
import { raceActions } from "./actions.js";
import { invitation } from "./invitation.js";
import { askToStart } from "./setup.js";

/** @import { Group } from "../../groups/groups.js" */
/** @import { Context } from "../../shell/router.js" */
/** @import { RaceView } from "../../sync/wire.js" */
/** @import { Child } from "../../ui/dom.js" */

const TICK_MS = 200;
/** About what the page takes of the window's height, above and below the boards. */
const AROUND_BOARDS = 190;
/** A board narrower than this many pixels is hard to follow, so the page scrolls instead. */
const NARROWEST_BOARD = 110;

/**
 * @param {Context} context
 * @param {string} [id] The group's.
 */
export function show(context, id = "") {
  new RacePage(context, id).start();
}

class RacePage {
  #head = h("div", { class: "race-head" });
  /** What is being watched. It is drawn apart from the rest, so that a new view restarts no movement. */
  #centre = h("div", { class: "race-centre" });
  #details = h("div", { class: "stack race-details" });
  #invitation = h("div", { class: "race-invitation" });
  #lead = h("div", { class: "race-lead" });
  #rest = h("div", { class: "actions race-rest" });
  #layout = h("div", { class: "race-page" });
  /** Outlasts each drawing, so that a screen reader hears of each arrival. */
  #count = h("h2", { "aria-live": "polite" });
  #boards = new Boards(() => innerHeight - AROUND_BOARDS, NARROWEST_BOARD);
  #lanes = new Lanes();
  #roster = new Roster();
  #clock = new RaceClock();
  /** @type {Map<HTMLElement, string>} What each part was last drawn from. */
  #drawn = new Map();
  #context;
  #screen;

  /**
   * @param {Context} context
   * @param {string} id
   */
  constructor(context, id) {
    this.#context = context;
    this.#screen = new GroupScreen(context, t("race.title"), id);
  }

  start() {
    const screen = this.#screen;
    screen.closed.then(screen.groups.watch(screen.id));
    screen.followGroup([this.#layout], (group) => this.#draw(group));
    screen.every(TICK_MS, () => this.#tick());
  }

  /** @type {(part: HTMLElement, facts: unknown, content: () => Child | Child[]) => void} */
  #update(part, facts, content) {
    const drawn = JSON.stringify(facts);
    if (drawn === this.#drawn.get(part)) return;
    this.#drawn.set(part, drawn);
    this.#screen.refill(part, content());
  }

  #tick() {
    const race = this.#screen.group?.view.race;
    this.#clock.draw(race?.state === "running" ? race : null, this.#context.session.serverNow());
  }

  /** @param {Group} group */
  #draw(group) {
    const { view, me, live } = group;
    const { race } = view;
    const gathering = race?.round === 1 && race.caller === me;
    set(this.#layout, { "data-state": race?.state, "data-gathering": gathering });
    this.#update(this.#head, [view.name, race && describeRace(race)], () => [
      h(
        "p",
        { class: "grow" },
        link(this.#context, ["table", view.id], {}, h("bdi", {}, view.name)),
        " ",
        race && h("span", { class: "muted small" }, describeRace(race)),
      ),
      this.#clock.left,
      this.#clock.time,
    ]);
    this.#tick();
    if (!race) return this.#update(this.#layout, "none", () => [this.#head, this.#noRace()]);
    const parts = [this.#head, this.#centre, this.#details, this.#invitation, this.#rest];
    this.#update(this.#layout, "race", () => [...parts, this.#lead]);
    const { session, prefs } = this.#context;
    const looks = { pieces: session.view.settings.pieces, cues: prefs.values.cues };
    const watching = this.#boards.draw(view, live.race, looks, me);
    this.#lanes.draw(view, live.race, me);
    this.#drawRace(group, race, watching);
  }

  /** @type {(group: Group, race: RaceView, watching: boolean) => void} */
  #drawRace(group, race, watching) {
    const { view, me } = group;
    const { number, state } = race;
    const facts = [race, view.members, view.here];
    if (state === "lobby") {
      const count = t("race.lobby.count", { count: race.racers.length });
      if (this.#count.textContent !== count) this.#count.textContent = count;
      this.#update(this.#centre, state, () => this.#count);
      this.#update(this.#details, facts, () => [
        this.#roster.draw(view, me),
        aside(t("race.lobby.rules", { limit: formatTime(race.limit) })),
        score(view, race, me),
      ]);
    } else if (state === "over") {
      const outcome = [number, race.racers, race.score, view.members];
      this.#update(this.#centre, outcome, () => podium(view, race));
      this.#update(this.#details, outcome, () => [results(view, race, me), score(view, race, me)]);
    } else {
      const now = () => this.#context.session.serverNow();
      const racing = isStillIn(race, me);
      this.#update(this.#centre, [number, state, watching, racing], () => {
        // A racer's countdown covers the page.
        if (state === "countdown") return !racing && countdown(view, race, now);
        return watching ? this.#boards.element : this.#lanes.element;
      });
      this.#update(this.#details, null, () => null);
    }
    set(this.#invitation, { hidden: state !== "lobby" });
    if (state === "lobby") {
      this.#update(this.#invitation, null, () => invitation(this.#context, this.#screen, view.id));
    }
    /** @type {ReturnType<typeof raceActions> | undefined} */
    let made;
    const actions = () => (made ??= raceActions(this.#context, this.#screen, group, race));
    this.#update(this.#lead, facts, () => actions().lead);
    this.#update(this.#rest, facts, () => actions().rest);
  }

  #noRace() {
    const start = () => askToStart(this.#context, this.#screen.id);
    return scene(
      "calm",
      h("h2", {}, t("race.none")),
      h("p", {}, t("race.pitch")),
      this.#screen.button(t("race.start"), start, "primary"),
    );
  }
}
