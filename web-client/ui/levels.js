// Which levels a save has solved, and what that says about chapters and the level to play next.

/** @import { View } from "../sync/types.js" */
/** @import { Chapter, PuzzleInfo, Summary } from "../sync/wire.js" */

/** @param {PuzzleInfo | null} puzzle */
export const levelOf = (puzzle) =>
  puzzle?.origin.kind === "level" ? puzzle.origin.number : undefined;

export class Levels {
  #solved;
  /** @type {number | undefined} The level on the board, if its first solve is the save's latest. */
  #fresh;

  /**
   * @param {Chapter[]} chapters
   * @param {Summary} [summary] Without one, no level is solved.
   * @param {View} [view] Its board may hold a solve that the summary does not know of yet.
   */
  constructor(chapters, summary, view) {
    this.chapters = chapters;
    this.total = chapters.at(-1)?.last ?? 0;
    // Each hex digit holds four levels, lowest bit first.
    this.#solved = summary?.levels.solved ?? "";
    const level = view?.solved && view.board?.rank !== "repeat" && levelOf(view.puzzle);
    if (level && (summary?.latest?.puzzle === view.puzzle?.id || !this.isSolved(level))) {
      this.#fresh = level;
    }
  }

  /** The chapter that the solve on the board has just finished, if it has. */
  get justFinished() {
    const chapter = this.chapterOf(this.#fresh);
    return chapter && this.isFinished(chapter) ? chapter : undefined;
  }

  /** @param {number} number */
  isSolved(number) {
    const digit = Number.parseInt(this.#solved[(number - 1) >> 2] ?? "0", 16);
    return number === this.#fresh || ((digit >> ((number - 1) & 3)) & 1) === 1;
  }

  /** @param {{ first: number, last: number }} [range] A chapter. By default, every level. */
  countIn(range = { first: 1, last: this.total }) {
    return numbersOf(range).filter((number) => this.isSolved(number)).length;
  }

  /** @param {Chapter} chapter */
  isFinished(chapter) {
    return this.firstOpenIn(chapter) === undefined;
  }

  /** @param {{ first: number, last: number }} range */
  firstOpenIn(range) {
    return numbersOf(range).find((number) => !this.isSolved(number));
  }

  /**
   * The first unsolved level after this one, going round to the start. None once all are solved.
   * @param {number} [after] By default, the highest that is solved.
   */
  next(after = numbersOf({ first: 1, last: this.total }).findLast((it) => this.isSolved(it)) ?? 0) {
    return (
      this.firstOpenIn({ first: after + 1, last: this.total }) ??
      this.firstOpenIn({ first: 1, last: after - 1 })
    );
  }

  /** @param {number} [number] */
  chapterOf(number = 0) {
    return this.chapters.find(({ first, last }) => number >= first && number <= last);
  }

  /**
   * The chapter with this key, or the first that teaches this technique.
   * @param {string} [name]
   */
  chapterFor(name = "") {
    const technique = name.replace("deep-", "").replace("ruled-out", "single");
    return (
      this.chapters.find(({ key }) => key === name) ??
      this.chapters.find((chapter) => chapter.technique === technique)
    );
  }

  /** @param {Chapter} chapter */
  numberOf(chapter) {
    return this.chapters.indexOf(chapter) + 1;
  }
}

/** @param {{ first: number, last: number }} range */
export function numbersOf({ first, last }) {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, at) => first + at);
}
