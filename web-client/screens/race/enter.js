// The ways into a race: joining its lobby, and going back to its board.

import { groupsOf } from "../../groups/groups.js";

/** @import { Context } from "../../shell/router.js" */
/** @import { RaceView } from "../../sync/wire.js" */

/** @type {(context: Context, group: string, race: RaceView) => Promise<void>} */
export async function joinRace({ session, open }, group, { number }) {
  await groupsOf(session).ask(group, { type: "join-race", race: number });
  await open("race", group);
}

/** @type {(context: Context, group: string, race: RaceView) => Promise<void>} */
export async function returnToRace({ session, open }, group, race) {
  const listed = race.puzzle && session.listed(race.puzzle);
  if (listed) session.select(listed.puzzle);
  else await session.request({ type: "open-race", group, race: race.number });
  await open("board");
}

/**
 * Whether the save's selected board is this race's.
 * @type {(context: Context, group: string, race: RaceView) => boolean}
 */
export function isSelected({ session }, group, { number }) {
  const origin = session.view.puzzle?.origin;
  return origin?.kind === "race" && origin.group === group && origin.race === number;
}
