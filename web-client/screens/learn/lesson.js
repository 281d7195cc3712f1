// A chapter's lesson: its technique in a few words, then tried and shown on a small board.

import { api } from "../../ui/api.js";
import { BoardView } from "../../ui/board-view.js";
import { h, set } from "../../ui/dom.js";
import { Levels } from "../../ui/levels.js";
import { t } from "../../ui/text.js";
import { Screen } from "../parts/screen.js";
import { link } from "../parts/widgets.js";
import { chapterList, levelProgress, titleOf, wordsOf } from "./level-data.js";
import { numberLines } from "./numbers.js";
import { slideShow } from "./slide-show.js";
import { slidesOf } from "./slides.js";

/** @import { Lesson } from "../../sync/wire.js" */

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {string} [name] A chapter's key, or a technique.
 */
export function show(context, name) {
  const { session } = context;
  const screen = new Screen(context, t("learn.lesson"), { wide: true });
  const mayPlay = context.mayOpen("level");

  async function get() {
    const levels = mayPlay ? await levelProgress(session) : new Levels(await chapterList(session));
    const chapter = levels.chapterFor(name);
    /** @type {Lesson} */
    const lesson = await api(`api/lessons/${encodeURIComponent(chapter?.key ?? "none")}`);
    return { levels, chapter: chapter ?? levels.chapters[0], lesson };
  }

  screen.load(get, ({ levels, chapter, lesson }) => {
    const { slides, marks } = slidesOf(lesson, { asking: true });
    const title = titleOf(levels, chapter);
    slides.unshift({ marks: lesson.marks, title, text: [{ text: wordsOf(chapter, "lesson") }] });
    slides.push({ marks, title: t("learn.learnt"), text: [{ text: wordsOf(chapter, "about") }] });

    const number = levels.firstOpenIn(chapter);
    const playing = mayPlay && number !== undefined;
    const end = playing
      ? { label: t("learn.play", { number }), run: () => context.open("level", `${number}`) }
      : { label: t("learn.done"), run: screen.close };
    const board = new BoardView({ label: t("learn.lesson-board") });
    numberLines(board, lesson.puzzle.size);
    const skip =
      playing &&
      link(context, ["level", `${number}`], { class: "button quiet" }, t("learn.skip", { number }));
    const shown = slideShow(context, board, { puzzle: lesson.puzzle, slides, end, skip });
    set(board.element, { onclick: (event) => shown.answer(board.squareOf(event.target)) });
    const beside = h("div", { class: "stack" }, shown.element, skip);
    screen.show(h("div", { class: "bench" }, board.element, beside));
  });
}
