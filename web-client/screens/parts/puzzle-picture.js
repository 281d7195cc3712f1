// A puzzle's picture in a list. Pages stop the clock, so they must not show a board that is
// covered, or a daily puzzle whose time still counts.

import { coverOf, recoloured } from "../../sync/rules.js";
import { h } from "../../ui/dom.js";
import { dayOfMonth } from "../../ui/format.js";
import { ICONS, icon } from "../../ui/icons.js";
import { piece } from "../../ui/pieces.js";
import { thumbnail } from "../../ui/thumbnail.js";
import { formatDay } from "../model/days.js";

/** @import { BoardState, PuzzleInfo } from "../../sync/wire.js" */

/**
 * @param {PuzzleInfo} puzzle
 * @param {BoardState | null} [board]
 * @param {boolean} [solvedBefore]
 */
export function puzzlePicture(puzzle, board = null, solvedBefore = false) {
  const { origin } = puzzle;
  if (origin.kind === "daily" && !board?.solved && !solvedBefore && board?.rank !== "repeat")
    return dayPicture(origin.date);
  if (coverOf(puzzle, board) === "pause") return iconPicture(ICONS.pause);
  return thumbnail(board ? recoloured(puzzle, board) : puzzle, board?.marks);
}

/** @param {string} path */
export const iconPicture = (path) => cover("sign", icon(path));

/**
 * A leaf from a calendar, with a cat looking in.
 * @param {string} day
 */
export function dayPicture(day) {
  return cover(
    "dated",
    h("span", {}, formatDay(day, { month: "short" })),
    h("span", {}, dayOfMonth(day)),
    piece(),
  );
}

/**
 * @param {string} kind
 * @param {...Element} content
 */
function cover(kind, ...content) {
  return h("span", { class: `stand-in ${kind}`, "aria-hidden": "true" }, h("span", {}, content));
}
