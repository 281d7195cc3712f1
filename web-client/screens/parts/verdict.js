// The server's verdict on a player's own puzzle, kept up to date as the puzzle changes.

import { api } from "../../ui/api.js";
import { BoardView } from "../../ui/board-view.js";
import { fill, h, set } from "../../ui/dom.js";
import { describePuzzle } from "../../ui/format.js";
import { thumbnail } from "../../ui/thumbnail.js";
import { play } from "./data.js";
import { isOffline, messageOf } from "./screen.js";

/** @import { CheckedPuzzle, Square } from "../../sync/wire.js" */
/** @import { Layout } from "../../ui/regions.js" */

/**
 * The squares where one rival solution has a cat and the other has none.
 * @param {number[]} solution
 * @param {number[]} other
 * @returns {Square[]}
 */
export function differing(solution, other) {
  return solution.flatMap((column, row) => (column === other[row] ? [] : [[row, column]]));
}

export class Verdict {
  #status = h("p", { class: "callout", role: "status" });
  #detail = h("div", { class: "stack" });
  element = h("div", { class: "stack verdict" }, this.#status, this.#detail);
  /** How long the puzzle must rest before it is sent, so that typing costs one check. */
  restMs = 250;
  /** @type {(checked: CheckedPuzzle) => void} */
  onChecked = () => {};
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #turn = 0;
  /** @type {(() => void) | null} */
  #retry = null;
  #context;
  #screen;

  /**
   * @param {import("../../shell/router.js").Context} context
   * @param {import("./screen.js").Screen} screen
   */
  constructor(context, screen) {
    this.#context = context;
    this.#screen = screen;
    screen.onChange(isOffline, (offline) => offline || this.#retry?.());
  }

  /**
   * Shows a message in place of a verdict, and drops any check under way.
   * @param {string} text
   * @param {"" | "good" | "bad"} [tone]
   */
  say(text, tone = "") {
    clearTimeout(this.#timer);
    this.#turn += 1;
    this.#retry = null;
    fill(set(this.#status, { class: `callout ${tone}` }), text);
    fill(this.#detail);
  }

  /**
   * @param {string} text A puzzle in any format that the server reads.
   * @param {Layout} [painted] The same puzzle as it is already on screen, in its own colours.
   */
  check(text, painted) {
    this.say("Checking…");
    const turn = this.#turn;
    this.#timer = setTimeout(async () => {
      try {
        const checked = await api("api/puzzles/check", { text });
        if (turn === this.#turn) this.#present(checked, painted);
      } catch (error) {
        if (turn !== this.#turn) return;
        this.say(messageOf(error), "bad");
        if (/** @type {{ code?: string }} */ (error).code === "bad_puzzle") return;
        this.#retry = () => this.check(text, painted);
        fill(this.#detail, this.#screen.button("Try again", this.#retry));
      }
    }, this.restMs);
  }

  /**
   * @param {CheckedPuzzle} checked
   * @param {Layout} [painted]
   */
  #present(checked, painted) {
    const { puzzle, connected, solutions, rivals } = checked;
    const apart = connected ? "" : " A region is in separate pieces, which is allowed.";
    const preview = !painted && h("div", { class: "preview" }, thumbnail(puzzle));
    if (solutions === 1) {
      const ungraded = puzzle.grade ? "" : " It is too hard for the hints to finish.";
      this.say(`One solution. ${describePuzzle(puzzle)}.${ungraded}${apart}`, "good");
      const actions = h(
        "div",
        { class: "actions" },
        this.#screen.button("Play it", () => play(this.#context, puzzle), "primary"),
        this.#screen.button("Get a link", () => this.#context.open("send", puzzle.rows.join("-"))),
      );
      fill(this.#detail, preview ? h("div", { class: "beside" }, preview, actions) : actions);
    } else if (rivals) {
      this.say(
        "More than one solution, so it cannot be played. These two differ at the ringed squares.",
        "bad",
      );
      const [first, second] = rivals;
      const layout = painted ?? puzzle;
      fill(
        this.#detail,
        h("div", { class: "rivals" }, rival(layout, first, second), rival(layout, second, first)),
      );
    } else {
      this.say("No solution: the cats cannot all be placed.", "bad");
      fill(this.#detail, preview);
    }
    this.onChecked(checked);
  }
}

/**
 * @param {Layout} puzzle
 * @param {number[]} solution
 * @param {number[]} other
 */
function rival(puzzle, solution, other) {
  const columns = solution.map((column) => column + 1).join(", ");
  const board = new BoardView({
    label: `A solution with cats in columns ${columns}`,
    picture: true,
  });
  const marks = solution
    .map((column) => "c".padStart(column + 1, ".").padEnd(puzzle.size, "."))
    .join("");
  board.draw({ puzzle, marks, highlight: { squares: differing(solution, other), dim: false } });
  return board.element;
}
