// Says what matters in a race that a member is in or is watching: each finish, the nearing of the
// time limit, and the end. Never a move.

import { secondsLeft } from "../../race/clock.js";
import { isStillIn, nameOf, racerOf, racersOf } from "../../race/racers.js";
import { readAddress } from "../../shell/address.js";
import { formatTime } from "../../ui/format.js";
import { t } from "../../ui/text.js";

/** @import { Group } from "../../groups/groups.js" */
/** @import { Context } from "../../shell/router.js" */
/** @import { RaceView } from "../../sync/wire.js" */
/** @import { Voice } from "./steward.js" */

/** The seconds left at which a racer is warned, the latest first. */
const WARNINGS = [10, 60];

export class Commentary {
  /** @type {Map<string, { race: RaceView, warning?: number }>} Each group's, as last seen. */
  #before = new Map();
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
      const { id, race } = group.view;
      if (!race) continue;
      const before = this.#before.get(id);
      const seconds = isStillIn(race, group.me)
        ? secondsLeft(race, this.#context.session.serverNow())
        : null;
      const warning = WARNINGS.find((each) => seconds && seconds <= each);
      this.#before.set(id, { race, warning });
      const follows = racerOf(race, group.me) || readAddress().argument === id;
      if (!follows || before?.race.number !== race.number || before.race.state !== "running") {
        continue;
      }
      if (before.race !== race) this.#report(group, before.race, race);
      if (!warning || warning === before.warning) continue;
      this.#voice.announce(t("race.said.left", { seconds }));
      this.#voice.feel("count");
    }
  }

  /** @type {(group: Group, before: RaceView, race: RaceView) => void} */
  #report({ view, me }, before, race) {
    const { announce, feel } = this.#voice;
    // The board's guide tells the player of their own finish.
    const finishers = racersOf(view).filter(
      ({ member, place }) => member !== me && place && !racerOf(before, member)?.place,
    );
    for (const { member, place, ms = 0 } of finishers) {
      const name = nameOf(view, member);
      announce(t("race.said.finish", { name, place, time: formatTime(ms) }));
    }
    const over = race.state === "over";
    if (over) announce(t("race.said.over"));
    if (over && readAddress().name === "race") feel("win");
    else if (finishers.length) feel("rival");
  }
}
