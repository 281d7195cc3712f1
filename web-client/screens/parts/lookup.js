// What pages look up about a save. Each answer is small whatever the save's age, and without a
// connection the boards that this browser keeps stand in for the server's.

import { dayAt } from "../../sync/clock.js";
import { api } from "../../ui/api.js";
import { ask } from "./data.js";
import { isOffline } from "./screen.js";

/** @import { Session } from "../../sync/session.js" */
/** @import { View } from "../../sync/types.js" */
/** @import { BoardState, PuzzleInfo } from "../../sync/wire.js" */
/** @import { Progress } from "../model/progress.js" */

/** The most that one `progress` request may name. */
const MAX_IDS = 64;

/**
 * What changes when a page's lists may have.
 * @param {View} view
 */
export const listsChange = (view) => [
  view.solves,
  view.board?.puzzle,
  view.board?.run,
  isOffline(view),
];

/** @param {Session} session */
export const summaryOf = (session) =>
  ask(session, { type: "summary", today: dayAt(Date.now()) }, "summary");

/**
 * @param {Session} session
 * @param {string} day
 * @returns {Promise<Progress>}
 */
export async function dailyProgress(session, day) {
  const kept = session.remembered().find(({ puzzle }) => dayOf(puzzle) === day);
  const [progress] = await progressOf(session, [kept?.puzzle ?? (await api(`api/daily/${day}`))]);
  return progress;
}

/** @param {{ origin: PuzzleInfo["origin"] }} puzzle */
export const dayOf = ({ origin }) => (origin.kind === "daily" ? origin.date : undefined);

/**
 * The board as this tab knows it where that may be ahead of the server's answer, or else `stored`.
 * @param {Session} session
 * @param {string} id
 * @param {BoardState | null} stored
 */
export function latestBoard(session, id, stored) {
  const { board, status } = session.view;
  if (board?.puzzle === id) return board;
  return (status.kind !== "saved" && session.listed(id)?.board) || stored;
}

/**
 * @param {Session} session
 * @param {PuzzleInfo[]} puzzles
 * @returns {Promise<Progress[]>} In the same order.
 */
export async function progressOf(session, puzzles) {
  const ids = isOffline(session.view) ? [] : puzzles.map(({ id }) => id);
  const asked = [];
  while (ids.length) {
    asked.push(ask(session, { type: "progress", puzzles: ids.splice(0, MAX_IDS) }, "progress"));
  }
  const found = (await Promise.all(asked)).flatMap((answer) => answer.puzzles);
  const byId = new Map(found.map((each) => [each.puzzle, each]));
  return puzzles.map((puzzle) => {
    const { board = null, solve = null } = byId.get(puzzle.id) ?? {};
    return { puzzle, board: latestBoard(session, puzzle.id, board), solve };
  });
}
