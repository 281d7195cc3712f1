// Asking what to race on, and starting the race.

import { groupsOf } from "../../groups/groups.js";
import { t } from "../../ui/text.js";
import { keep, puzzleList, recall } from "../parts/data.js";
import { puzzleChoice } from "../parts/puzzle-choice.js";
import { Screen } from "../parts/screen.js";

/** @import { Context } from "../../shell/router.js" */
/** @import { PuzzleList } from "../../sync/wire.js" */
/** @import { Wanted } from "../parts/puzzle-choice.js" */

/**
 * Size and grade, as they were last chosen for a race unless `first` says otherwise.
 * @param {PuzzleList} list
 * @param {Wanted} [first]
 */
export const raceChoice = ({ grades }, first) => puzzleChoice(grades, first ?? recall("race"));

/**
 * Opens a lobby, or joins the one that is open.
 * @type {(context: Context, group: string, wanted: Wanted) => Promise<unknown>}
 */
export function startRace({ session }, group, wanted) {
  keep("race", wanted);
  return groupsOf(session).ask(group, { type: "start-race", ...wanted });
}

/**
 * Start a race: the question, and then the lobby.
 * @param {Context} context
 * @param {string} group
 */
export function askToStart(context, group) {
  askForPuzzle(context, t("race.start"), async (wanted) => {
    await startRace(context, group, wanted);
    await context.open("race", group);
  });
}

/**
 * @param {Context} context
 * @param {string} title
 * @param {(wanted: Wanted) => Promise<unknown>} call Opens the lobby.
 * @param {Wanted} [first]
 */
export function askForPuzzle(context, title, call, first) {
  const screen = new Screen(context, title, { dialog: true });
  screen.load(
    () => puzzleList(context.session),
    (list) => {
      const choice = raceChoice(list, first);
      const open = () => call(choice.wanted()).then(screen.close);
      screen.show(choice.parts, screen.button(t("race.open-lobby"), open, "primary"));
    },
  );
}
