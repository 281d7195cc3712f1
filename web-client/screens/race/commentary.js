// Says what matters in a race that a member is in or is watching: each finish, the nearing of the
// time limit, and the end. Never a move.

import { secondsLeft } from "../../race/clock.js";
import { isStillIn, nameOf, racerOf } from "../../race/racers.js";
import { readAddress } from "../../shell/address.js";
import { formatTime } from "../../ui/format.js";
import { t } from "../../ui/text.js";

/** @import { Group } from "../../groups/groups.js" */
/** @import { RaceView } from "../../sync/wire.js" */
/** @import { Steward } from "./steward.js" */

/** The seconds left at which a racer is warned, the latest first. */
const WARNINGS = [10, 60];

/** @type {Map<string, { race: RaceView, warning?: number }>} Each group's, as last seen. */
const seen = new Map();

/** @type {(steward: Steward, group: Group) => void} */
export function commentate(steward, group) {
  const { id, race } = group.view;
  if (!race) return;
  const before = seen.get(id);
  const seconds = isStillIn(race, group.me) ? secondsLeft(race, steward.session.serverNow()) : null;
  const warning = WARNINGS.find((each) => seconds && seconds <= each);
  seen.set(id, { race, warning });
  const follows = racerOf(race, group.me) || readAddress().argument === id;
  if (!follows || before?.race.number !== race.number || before.race.state !== "running") return;
  if (before.race !== race) report(steward, group, before.race, race);
  if (!warning || warning === before.warning) return;
  steward.announce(t("race.said.left", { seconds }));
  steward.feel("count");
}

/** @type {(steward: Steward, group: Group, before: RaceView, race: RaceView) => void} */
function report({ announce, feel }, { view, me }, before, race) {
  // The board's guide tells the player of their own finish.
  const finishers = race.racers.filter(
    ({ member, place }) => member !== me && place && !racerOf(before, member)?.place,
  );
  for (const { member, place, ms = 0 } of finishers) {
    announce(t("race.said.finish", { name: nameOf(view, member), place, time: formatTime(ms) }));
  }
  const over = race.state === "over";
  if (over) announce(t("race.said.over"));
  if (over && readAddress().name === "race") feel("win");
  else if (finishers.length) feel("rival");
}
