// The server's verdict on a player's own puzzle, kept up to date as the puzzle changes.

import { api } from "../../ui/api.js";
import { BoardView } from "../../ui/board-view.js";
import { fill, h, set } from "../../ui/dom.js";
import { describePuzzle } from "../../ui/format.js";
import { t } from "../../ui/text.js";
import { play } from "../parts/data.js";
import { isFinal, isOffline, messageOf } from "../parts/screen.js";
import { BLANK, rowsOf, unfinished } from "./painting.js";
import { rings } from "./rings.js";

/** @import { CheckedPuzzle, PuzzleInfo, Square } from "../../sync/wire.js" */
/** @import { Layout } from "../../ui/regions.js" */

/**
 * The squares where one rival solution has a cat and the other has none.
 * @param {number[]} solution
 * @param {number[]} other
 * @returns {Square[]}
 */
const differing = (solution, other) =>
  solution.flatMap((column, row) => (column === other[row] ? [] : [[row, column]]));

/**
 * The squares that leave a puzzle with more than one solution.
 * @param {CheckedPuzzle} checked
 */
export const unsettled = ({ rivals }) =>
  rivals ? [...differing(...rivals), ...differing(rivals[1], rivals[0])] : [];

export class Verdict {
  #status = h("p", { class: "callout", role: "status" });
  #detail = h("div", { class: "stack" });
  element = h("div", { class: "stack verdict" }, this.#status, this.#detail);
  /** How long the puzzle must rest before it is sent, so that typing costs one check. */
  restMs = 250;
  /** @type {(checked: CheckedPuzzle | null) => void} Told of each verdict, and when it is gone. */
  onChecked = () => {};
  /** @type {(puzzle: PuzzleInfo) => unknown} What Play it does. */
  onPlay = (puzzle) => play(this.#context, puzzle);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #turn = 0;
  /** @type {(() => void) | null} */
  #retry = null;
  #context;
  #screen;

  /**
   * @param {import("../../shell/router.js").Context} context
   * @param {import("../parts/screen.js").Screen} screen
   */
  constructor(context, screen) {
    this.#context = context;
    this.#screen = screen;
    screen.onChange(isOffline, (offline) => offline || this.#retry?.());
  }

  /**
   * Shows a message in place of a verdict, and drops any check under way.
   * @param {string | string[]} sentences
   * @param {"" | "good" | "bad"} [tone]
   */
  say(sentences, tone = "") {
    clearTimeout(this.#timer);
    this.#turn += 1;
    this.#retry = null;
    const text = [sentences].flat().filter(Boolean).join(" ");
    fill(set(this.#status, { class: `callout ${tone}` }), text);
    fill(this.#detail);
    this.onChecked(null);
  }

  /**
   * Says what a painting lacks, or else checks it.
   * @param {string} painting
   * @param {Layout} painted As it is on screen, in its own colours.
   */
  checkPainting(painting, painted) {
    const todo = unfinished(painting);
    if (!todo) return this.check(rowsOf(painting).join("\n"), painted);
    const { blanks, unused } = todo;
    if (!painting.replaceAll(BLANK, ""))
      return this.say(t("make.todo.all", { count: painted.size }));
    this.say([
      blanks ? t("make.todo.blanks", { count: blanks }) : "",
      unused.length ? t("make.todo.unused", { letters: unused.join(", ") }) : "",
    ]);
  }

  /**
   * @param {string | Blob} source A puzzle in any format that the server reads.
   * @param {Layout} [painted] The same puzzle as it is already on screen, in its own colours.
   */
  check(source, painted) {
    this.say(t("make.verdict.checking"));
    const turn = this.#turn;
    this.#timer = setTimeout(async () => {
      try {
        const body = source instanceof Blob ? source : { text: source };
        const checked = await api("api/puzzles/check", body);
        if (turn === this.#turn) this.#present(checked, painted);
      } catch (error) {
        if (turn !== this.#turn) return;
        this.say(messageOf(error), "bad");
        if (isFinal(error)) return;
        this.#retry = () => this.check(source, painted);
        fill(this.#detail, this.#screen.button(t("pages.try-again"), this.#retry));
      }
    }, this.restMs);
  }

  /**
   * @param {CheckedPuzzle} checked
   * @param {Layout} [painted]
   */
  #present(checked, painted) {
    const { puzzle, connected, solutions, rivals, more } = checked;
    const second = more ? t("make.verdict.second") : "";
    if (solutions === 1) {
      const sentences = [
        t("make.verdict.one", { puzzle: describePuzzle(puzzle) }),
        puzzle.grade ? "" : t("make.verdict.ungraded"),
        connected ? "" : t("make.verdict.apart"),
      ];
      this.say([...sentences, second], "good");
      const send = () => this.#context.open("send", puzzle.rows.join("-"));
      fill(
        this.#detail,
        h(
          "div",
          { class: "actions" },
          this.#screen.button(t("make.verdict.play"), () => this.onPlay(puzzle), "primary"),
          this.#screen.button(t("make.verdict.link"), send),
        ),
      );
    } else if (rivals) {
      this.say([t("make.verdict.many"), second], "bad");
      const [one, other] = rivals;
      const layout = painted ?? puzzle;
      const pair = [rival(layout, one, other), rival(layout, other, one)];
      fill(this.#detail, h("div", { class: "rivals" }, pair));
    } else this.say([t("make.verdict.none"), second], "bad");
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
  const board = new BoardView({ label: t("make.verdict.rival", { columns }), picture: true });
  const marks = solution
    .map((column) => "c".padStart(column + 1, ".").padEnd(puzzle.size, "."))
    .join("");
  board.draw({ puzzle, marks });
  board.element.append(rings(puzzle.size, differing(solution, other)));
  return board.element;
}
