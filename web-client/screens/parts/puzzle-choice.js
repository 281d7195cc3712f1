// Choosing the size and grade of a puzzle that is yet to be generated.

import { h, set } from "../../ui/dom.js";
import { describePuzzle } from "../../ui/format.js";
import { icon } from "../../ui/icons.js";
import { t } from "../../ui/text.js";
import { PAGE_ICONS } from "./icons.js";
import { choices, section } from "./widgets.js";

/** @typedef {import("../../sync/wire.js").NewPuzzle} Wanted */

const FIRST_SIZE = 7;

/**
 * @param {import("../../sync/wire.js").GradeSizes[]} grades
 * @param {Partial<Wanted> | null | undefined} first What is chosen to begin with, if it can be.
 * @param {(wanted: Wanted) => void} [changed] Called now, and after each choice.
 */
export function puzzleChoice(grades, first, changed) {
  let chosen = grades.find(({ grade }) => grade === first?.grade) ?? grades[0];
  let size = Number.isInteger(first?.size) ? Number(first?.size) : FIRST_SIZE;
  const wanted = () => ({ size, grade: chosen.grade });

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

  function update() {
    const { grade, min, max } = chosen;
    size = Math.min(max, Math.max(min, size));
    for (const input of sizes.element.querySelectorAll("input")) {
      set(input, { disabled: Number(input.value) < min || Number(input.value) > max });
    }
    sizes.check(size);
    levels.check(grade);
    changed?.(wanted());
  }

  update();
  const parts = [
    section(t("pages.new.grade"), levels.element),
    section(t("pages.new.size"), sizes.element),
  ];
  return { parts, wanted };
}

/** @param {number} count */
function paws(count) {
  const prints = Array.from({ length: count }, () => icon(PAGE_ICONS.paw));
  return h("span", { class: "paws" }, prints);
}
