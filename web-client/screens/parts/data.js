// What the screens fetch from the server, and what they keep in the browser.

import { LocalStore } from "../../sync/storage.js";
import { api } from "../../ui/api.js";
import { t } from "../../ui/text.js";
import { isOffline } from "./screen.js";

/** @import { Session } from "../../sync/session.js" */
/** @import { Answer, BoardState, PuzzleInfo, PuzzleList, Request } from "../../sync/wire.js" */

/** Sites under different paths of one origin share its storage. */
const local = new LocalStore(`meowdoku.screens.1${new URL(".", location.href).pathname}`);

export const recall = local.get.bind(local);
export const keep = local.set.bind(local);

/**
 * Makes a request whose kind of answer is known.
 * @template {Answer["type"]} Type
 * @param {Session} session
 * @param {Request} request
 * @param {Type} type
 */
export async function ask(session, request, type) {
  const answer = await session.request(request);
  if (answer.type !== type) throw new Error(t("pages.odd-answer"));
  return /** @type {Extract<Answer, { type: Type }>} */ (answer);
}

/**
 * The site's puzzles; without a connection, as they were last seen.
 * @param {Session} session
 * @returns {Promise<PuzzleList>}
 */
export async function puzzleList(session) {
  const kept = recall("puzzles");
  if (Array.isArray(kept?.puzzles) && isOffline(session.view)) return kept;
  const list = await api("api/puzzles");
  keep("puzzles", list);
  return list;
}

/**
 * Selects a puzzle and goes back to the board.
 * @param {import("../../shell/router.js").Context} context
 * @param {PuzzleInfo} puzzle
 * @param {BoardState | null} [board] Its board from a list, to show until the server's arrives.
 */
export function play({ session, open }, puzzle, board) {
  if (!session.canSelect(puzzle.id)) throw new Error(t("pages.puzzles.unreachable"));
  session.select(puzzle, board ?? undefined);
  open("board");
}
