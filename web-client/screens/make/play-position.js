// Starts play from the position in a screenshot.

import { confirmDialog } from "../../ui/dialog.js";
import { t } from "../../ui/text.js";
import { progressOf } from "../parts/lookup.js";
import { regionsInOrder } from "./painting.js";

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {import("../../sync/wire.js").PuzzleInfo} puzzle
 * @param {string} painting The same regions, lettered as the position's colours are.
 * @param {import("./kept-painting.js").Position} position
 * @returns {Promise<boolean>} Whether the player went on.
 */
export async function playPosition({ session, open }, puzzle, painting, { marks, colours }) {
  const [{ board }] = await progressOf(session, [puzzle]);
  if (board && !board.solved && board.marks !== marks && /[cx]/.test(board.marks)) {
    const why = t("make.position.why");
    if (!(await confirmDialog(t("make.position.title"), why, t("make.position.agree"))))
      return false;
  }
  session.select(puzzle, board ?? undefined);
  const names = regionsInOrder(painting).map((region) => colours[region].name);
  if (!session.position(puzzle, marks, names)) return false;
  await open("board");
  return true;
}
