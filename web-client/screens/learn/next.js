// What Next puzzle chooses. A level leads to the next, and so does the last of the site's own
// puzzles. Any other puzzle leads to a new one like it.

import { api } from "../../ui/api.js";
import { levelOf } from "../../ui/levels.js";
import { t } from "../../ui/text.js";
import { isSolved } from "../model/progress.js";
import { play, puzzleList } from "../parts/data.js";
import { progressOf } from "../parts/lookup.js";
import { isOffline } from "../parts/screen.js";
import { levelProgress, playLevel } from "./level-data.js";

/** @import { Context } from "../../shell/router.js" */

/** @param {Context} context */
export async function show(context) {
  const { session } = context;
  const current = session.view.puzzle;
  if (!current) return;
  if (isOffline(session.view)) throw new Error(t("learn.next-offline"));
  if (levelOf(current)) return followLevels(context, levelOf(current));
  const { puzzles, grades } = await puzzleList(session);
  const place = puzzles.findIndex(({ id }) => id === current.id);
  if (place >= 0) {
    const others = [...puzzles.slice(place + 1), ...puzzles.slice(0, place)];
    const next = (await progressOf(session, others)).find((each) => !isSolved(each));
    if (next) return play(context, next.puzzle, next.board);
    await followLevels(context);
    return context.notify(t("learn.levels-follow"));
  }
  const { size, grade } = current;
  if (grades.some((each) => each.grade === grade && size >= each.min && size <= each.max)) {
    return play(context, await api("api/puzzles/new", { size, grade }));
  }
  return context.open("new");
}

/**
 * A chapter that has just been finished is celebrated, and one not yet begun opens with its lesson.
 * @param {Context} context
 * @param {number} [from] The level on the board.
 */
async function followLevels(context, from) {
  const levels = await levelProgress(context.session);
  const chapter = levels.chapterOf(from);
  if (levels.justFinished) return context.open("chapter", levels.justFinished.key);
  const next = levels.next(from);
  const coming = levels.chapterOf(next);
  if (!next || !coming) return context.open("levels");
  if (chapter && coming !== chapter && !levels.countIn(coming)) {
    return context.open("lesson", coming.key);
  }
  return playLevel(context, next);
}
