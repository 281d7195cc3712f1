// What the board shows for a view of the session: its marks and flags.

import { apply, isFixed } from "../sync/rules.js";
import { crowdedBy } from "./words.js";

/** @import { View } from "../sync/types.js" */
/** @import { BoardState, PuzzleInfo } from "../sync/wire.js" */
/** @import { Gestures } from "./gestures.js" */

/**
 * @param {View} view
 * @param {PuzzleInfo} puzzle
 * @param {BoardState} board
 * @param {Gestures["preview"]} gesture The one in progress, which may have begun on another board.
 * @returns {import("../ui/board-view.js").Scene}
 */
export function sceneOf({ conflicts, pending, settings }, puzzle, board, gesture) {
  const here = gesture?.target.puzzle === board.puzzle && gesture.target.run === board.run;
  const changes = here ? gesture.changes.filter((change) => !isFixed(board, change)) : [];
  return {
    puzzle,
    marks: apply(board.marks, changes).marks,
    bookmark: board.solved ? null : board.bookmark,
    ...settings,
    conflicts: conflicts.flatMap(({ squares }) => squares),
    crowded: conflicts.flatMap((conflict) => crowdedBy(puzzle, conflict)),
    misses: board.hearts?.misses,
    pending,
    solved: board.solved,
  };
}
