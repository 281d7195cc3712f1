// Fetches the chapters with the save's progress through them, and opens a level.

import { api } from "../../ui/api.js";
import { Levels, levelOf } from "../../ui/levels.js";
import { say, t } from "../../ui/text.js";
import { keep, play, recall } from "../parts/data.js";
import { progressOf, summaryOf } from "../parts/lookup.js";
import { isOffline } from "../parts/screen.js";

/** @import { Context } from "../../shell/router.js" */
/** @import { Session } from "../../sync/session.js" */
/** @import { Chapter, PuzzleInfo } from "../../sync/wire.js" */

/**
 * The chapters; without a connection, as they were last seen.
 * @param {Session} session
 * @returns {Promise<Chapter[]>}
 */
export async function chapterList(session) {
  const kept = recall("chapters");
  if (Array.isArray(kept) && isOffline(session.view)) return kept;
  const { chapters } = await api("api/levels");
  keep("chapters", chapters);
  return chapters;
}

/** @param {Session} session */
export async function levelProgress(session) {
  const [chapters, summary] = await Promise.all([chapterList(session), summaryOf(session)]);
  return new Levels(chapters, summary, session.view);
}

/**
 * Selects a level and goes to the board. One that this browser remembers needs no connection.
 * @param {Context} context
 * @param {number | string} number
 * @param {() => boolean} [isWanted] Whether to go on, once the level has arrived.
 */
export async function playLevel(context, number, isWanted = () => true) {
  const { session } = context;
  const known = session.remembered().find(({ puzzle }) => levelOf(puzzle) === Number(number));
  if (known) return play(context, known.puzzle, known.board);
  /** @type {PuzzleInfo} */
  const puzzle = await api(`api/levels/${encodeURIComponent(number)}`);
  const [{ board }] = await progressOf(session, [puzzle]);
  if (isWanted()) play(context, puzzle, board);
}

/**
 * One of a chapter's messages. A chapter from a newer node goes by its technique's.
 * @param {Chapter} chapter
 * @param {"name" | "about" | "lesson"} part
 */
export function wordsOf({ key, technique }, part) {
  return (
    say({ phrase: { key: `learn.chapter.${key}.${part}` } }) ||
    say({ phrase: { key: `learn.chapter.${technique}.${part}` } })
  );
}

/**
 * `Chapter 2: Claim a line`.
 * @param {Levels} levels
 * @param {Chapter} chapter
 */
export function titleOf(levels, chapter) {
  return t("learn.chapter", { number: levels.numberOf(chapter), name: wordsOf(chapter, "name") });
}
