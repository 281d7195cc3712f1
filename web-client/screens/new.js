// New puzzle: a freshly generated one, of a chosen size and grade.

import { api } from "../ui/api.js";
import { fill, h, set, style } from "../ui/dom.js";
import { describePuzzle } from "../ui/format.js";
import { t } from "../ui/text.js";
import { keep, play, puzzleList, recall } from "./parts/data.js";
import { puzzleChoice } from "./parts/puzzle-choice.js";
import { Screen } from "./parts/screen.js";

const GRADE_TINTS = { easy: "mint", medium: "yellow", hard: "peach", expert: "pink" };

/** @import { PuzzleList } from "../sync/wire.js" */

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const screen = new Screen(context, t("pages.place.new"), { wide: true });
  screen.load(() => puzzleList(context.session), draw);

  /** @param {PuzzleList} list */
  function draw({ grades }) {
    const sketch = h("div", { class: "sketch" });
    const words = h("div", { class: "stack" });
    const preview = h("div", { class: "card order" }, sketch, words);

    /** @param {import("./parts/puzzle-choice.js").Wanted} wanted */
    function update({ size, grade }) {
      set(preview, { "data-tint": GRADE_TINTS[grade] });
      const squares = Array.from({ length: size * size }, () => h("span"));
      style(fill(sketch, squares), { "--across": size });
      fill(
        words,
        h("h2", {}, describePuzzle({ size, grade })),
        h("p", { class: "small" }, t(`pages.new.needs.${grade}`)),
      );
    }

    const choice = puzzleChoice(grades, recall("new"), update);
    const start = async () => {
      const wanted = choice.wanted();
      keep("new", wanted);
      const puzzle = await api("api/puzzles/new", wanted);
      if (screen.isOpen) play(context, puzzle);
    };
    const controls = h(
      "div",
      { class: "stack" },
      choice.parts,
      screen.button(t("pages.new.start"), start, "primary pinned"),
    );
    screen.show(h("div", { class: "halves" }, preview, controls));
  }
}
