// A spectator's pointing at the square where they would put a cat.

import { sameRun } from "../../sync/clock.js";
import { includes, markAt } from "../../sync/rules.js";
import { h, set, style } from "../../ui/dom.js";
import { squareWords } from "../../ui/phrase.js";
import { t } from "../../ui/text.js";
import { nameKey } from "../keyboard.js";
import { cheerIcon } from "./cheers.js";

/** @import { Session } from "../../sync/session.js" */
/** @import { Target } from "../../sync/types.js" */
/** @import { BoardState, Square } from "../../sync/wire.js" */

/** Players place a cat with a double tap, so here its second half must not take the first back. */
const DOUBLE_TAP_MS = 500;

/** @param {Session} session */
export function canPoint(session) {
  const { role, board, puzzle, cover, ended } = session.view;
  const open = board && !board.solved && !cover && puzzle?.origin.kind !== "race";
  return Boolean(role === "spectator" && open && !ended && session.can("point"));
}

/** @type {(board: BoardState, square: Square) => boolean} The server forgets a point at any other. */
const isFree = (board, square) =>
  markAt(board.marks, square) !== "cat" && !includes(board.hearts?.misses ?? [], square);

export class Pointing {
  element = h("div", { class: "pointed", "aria-hidden": "true", hidden: true }, cheerIcon("paw"));
  /** @type {(Target & { square: Square, at: number }) | null} */
  #pointed = null;
  /** Whether the socket of the moment has been told. */
  #told = true;
  /** @type {HTMLElement | undefined} */
  #cell;
  #session;
  #board;
  #changed;

  /**
   * @param {Session} session
   * @param {import("../../ui/board-view.js").BoardView} board
   * @param {(words: string) => void} changed Given what a screen reader should hear.
   */
  constructor(session, board, changed) {
    this.#session = session;
    this.#board = board;
    this.#changed = changed;
    const { grid } = board;
    grid.addEventListener("click", (event) => this.#press(event, true));
    grid.addEventListener("keydown", (event) => {
      if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      const key = nameKey(event);
      if (["Enter", " ", "C"].includes(key)) this.#press(event, false);
      else if (["Backspace", "Delete"].includes(key) && this.#pointed) this.#point(null);
    });
    session.on("message", ({ type }) => {
      if (type === "welcome") this.#told = !this.#pointed;
    });
  }

  get square() {
    return this.#pointed?.square;
  }

  /** Call before each drawing: it drops a point that the board has made void. */
  review() {
    const { board } = this.#session.view;
    const pointed = this.#pointed;
    if (
      pointed &&
      !(board && sameRun(pointed, board) && !board.solved && isFree(board, pointed.square))
    ) {
      this.#pointed = null;
    }
    if (this.#told || !board) return;
    const square = this.square ?? null;
    this.#told = this.#session.send({ type: "point", puzzle: board.puzzle, square });
  }

  draw() {
    const { square } = this;
    const cell = square && this.#board.cell(square);
    set(this.#board.element, { "data-pointable": canPoint(this.#session) });
    if (cell === this.#cell) return;
    this.#cell?.removeAttribute("aria-selected");
    cell?.setAttribute("aria-selected", "true");
    this.#cell = cell;
    set(this.element, { hidden: !square });
    if (square) style(this.element, { "--row": square[0], "--column": square[1] });
  }

  /**
   * @param {Event} event
   * @param {boolean} tap
   */
  #press({ target, timeStamp }, tap) {
    const { board } = this.#session.view;
    const square = this.#board.squareOf(target);
    if (!square || !board || !canPoint(this.#session) || !isFree(board, square)) return;
    const before = this.#pointed;
    if (String(before?.square) !== String(square)) {
      this.#point({ puzzle: board.puzzle, run: board.run, square, at: timeStamp });
    } else if (!tap || timeStamp - (before?.at ?? 0) > DOUBLE_TAP_MS) this.#point(null);
  }

  /** @param {(Target & { square: Square, at: number }) | null} pointed */
  #point(pointed) {
    this.#pointed = pointed;
    this.#told = false;
    this.#changed(
      pointed
        ? t("company.pointed", { square: squareWords(pointed.square) })
        : t("company.unpointed"),
    );
  }
}
