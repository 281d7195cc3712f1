// New puzzle: a freshly generated one, of a chosen size and grade.

import { api } from "../ui/api.js";
import { fill, h, set } from "../ui/dom.js";
import { capitalise } from "../ui/format.js";
import { keep, play, puzzleList, recall } from "./parts/data.js";
import { Screen } from "./parts/screen.js";
import { choices, section } from "./parts/widgets.js";

/** @import { Grade, PuzzleList } from "../sync/wire.js" */

/** @type {Record<Grade, string>} */
const NEEDS = {
  easy: "Look for a last free square, or a colour that fits in one line.",
  medium: "Some squares go because a cat there would leave no room elsewhere.",
  hard: "You will need to weigh two or more rows, columns or colours together.",
  expert: "You will need to suppose a cat, and follow it until something breaks.",
};

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const { session } = context;
  const screen = new Screen(context, "New puzzle");
  screen.load(() => puzzleList(session), draw);

  /** @param {PuzzleList} list */
  function draw({ grades }) {
    const last = recall("new");
    let chosen = grades.find(({ grade }) => grade === last?.grade) ?? grades[0];
    let size = Number.isInteger(last?.size) ? Number(last.size) : 7;

    const smallest = Math.min(...grades.map(({ min }) => min));
    const largest = Math.max(...grades.map(({ max }) => max));
    const range = Array.from({ length: largest - smallest + 1 }, (_, at) => smallest + at);
    const sizes = choices(
      "Size",
      range.map((each) => [each, `${each}×${each}`]),
      (value) => {
        size = value;
        update();
      },
    );
    sizes.element.classList.add("wrapped");
    const levels = choices(
      "Grade",
      grades.map(({ grade }) => [grade, capitalise(grade)]),
      (value) => {
        chosen = grades.find(({ grade }) => grade === value) ?? chosen;
        update();
      },
    );
    const needs = h("p", { class: "muted small two-lines" });

    function update() {
      const { grade, min, max } = chosen;
      size = Math.min(max, Math.max(min, size));
      for (const input of sizes.element.querySelectorAll("input")) {
        set(input, { disabled: Number(input.value) < min || Number(input.value) > max });
      }
      sizes.check(size);
      levels.check(grade);
      fill(needs, NEEDS[grade]);
    }

    const start = async () => {
      const wanted = { size, grade: chosen.grade };
      keep("new", wanted);
      const puzzle = await api("api/puzzles/new", wanted);
      if (screen.isOpen) play(context, puzzle);
    };
    update();
    screen.show(
      section("Grade", levels.element, needs),
      section("Size", sizes.element),
      screen.button("Start", start, "primary pinned"),
    );
  }
}
