// New puzzle: a freshly generated one, of a chosen size and grade.

import { api } from "../ui/api.js";
import { fill, h, set, style } from "../ui/dom.js";
import { describePuzzle } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { t } from "../ui/text.js";
import { keep, play, puzzleList, recall } from "./parts/data.js";
import { PAGE_ICONS } from "./parts/icons.js";
import { Screen } from "./parts/screen.js";
import { choices, GRADE_TINTS, section } from "./parts/widgets.js";

/** @import { PuzzleList } from "../sync/wire.js" */

const FIRST_SIZE = 7;

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const screen = new Screen(context, t("pages.place.new"), { wide: true });
  screen.load(() => puzzleList(context.session), draw);

  /** @param {PuzzleList} list */
  function draw({ grades }) {
    const last = recall("new");
    let chosen = grades.find(({ grade }) => grade === last?.grade) ?? grades[0];
    let size = Number.isInteger(last?.size) ? Number(last.size) : FIRST_SIZE;

    const smallest = Math.min(...grades.map(({ min }) => min));
    const largest = Math.max(...grades.map(({ max }) => max));
    const range = Array.from({ length: largest - smallest + 1 }, (_, at) => smallest + at);
    const sizes = choices(
      t("pages.new.size"),
      range.map((each) => [each, describePuzzle({ size: each })]),
      (value) => {
        size = value;
        update();
      },
    );
    const levels = choices(
      t("pages.new.grade"),
      grades.map(({ grade }, at) => [grade, paws(at + 1), t(`pages.grade.${grade}`)]),
      (value) => {
        chosen = grades.find(({ grade }) => grade === value) ?? chosen;
        update();
      },
    );
    sizes.element.classList.add("sizes");
    levels.element.classList.add("pictured");
    const sketch = h("div", { class: "sketch" });
    const words = h("div", { class: "stack" });
    const preview = h("div", { class: "card order" }, sketch, words);

    function update() {
      const { grade, min, max } = chosen;
      size = Math.min(max, Math.max(min, size));
      for (const input of sizes.element.querySelectorAll("input")) {
        set(input, { disabled: Number(input.value) < min || Number(input.value) > max });
      }
      sizes.check(size);
      levels.check(grade);
      set(preview, { "data-tint": GRADE_TINTS[grade] });
      const squares = Array.from({ length: size * size }, () => h("span"));
      style(fill(sketch, squares), { "--across": size });
      fill(
        words,
        h("h2", {}, describePuzzle({ size, grade })),
        h("p", { class: "small" }, t(`pages.new.needs.${grade}`)),
      );
    }

    const start = async () => {
      const wanted = { size, grade: chosen.grade };
      keep("new", wanted);
      const puzzle = await api("api/puzzles/new", wanted);
      if (screen.isOpen) play(context, puzzle);
    };
    update();
    const controls = h(
      "div",
      { class: "stack" },
      section(t("pages.new.grade"), levels.element),
      section(t("pages.new.size"), sizes.element),
      screen.button(t("pages.new.start"), start, "primary pinned"),
    );
    screen.show(h("div", { class: "halves" }, preview, controls));
  }
}

/** @param {number} count */
function paws(count) {
  const prints = Array.from({ length: count }, () => icon(PAGE_ICONS.paw));
  return h("span", { class: "paws" }, prints);
}
