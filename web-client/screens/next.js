// What Next puzzle chooses: the site's next unsolved puzzle, and after those a new one like the last.

import { api } from "../ui/api.js";
import { isSolved, nextUnsolved, progressIn } from "./model/progress.js";
import { play, puzzleList, saveHistory } from "./parts/data.js";
import { isOffline } from "./parts/screen.js";

/** @param {import("../shell/router.js").Context} context */
export async function show(context) {
  const { session } = context;
  const current = session.view.puzzle;
  if (!current) return;
  if (isOffline(session.view)) throw new Error("The next puzzle needs a connection.");
  const { puzzles, grades } = await puzzleList(session);
  if (puzzles.some(({ id }) => id === current.id)) {
    const progressOf = progressIn(await saveHistory(session));
    const next = nextUnsolved(puzzles, current.id, (puzzle) => isSolved(progressOf(puzzle)));
    if (next) return play(context, next, progressOf(next).board);
  }
  const { size, grade } = current;
  if (grades.some((each) => each.grade === grade && size >= each.min && size <= each.max)) {
    return play(context, await api("api/puzzles/new", { size, grade }));
  }
  return context.open("new");
}
