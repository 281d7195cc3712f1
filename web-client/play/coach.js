// Coaching on the teaching boards. The lesson is worked out from the empty puzzle, so that a wrong
// mark can never lead it astray, and it follows the player from whichever step is still undone.

import { rulesOut } from "../ui/board-view.js";
import { inUnit, squaresOf } from "../ui/regions.js";
import { sentence } from "./words.js";

/** @import { Highlight } from "../ui/board-view.js" */
/** @import { Layout, Square, Unit } from "../ui/regions.js" */
/** @import { Sentence } from "./words.js" */

/**
 * A unit with one square left, or, with `line`, a unit whose squares all lie in another.
 * @typedef {{ unit: Unit, squares: Square[], line?: Unit, crosses: Square[] }} Move
 */

/**
 * The singles and confinements that solve a teaching board, or as many as there are.
 * @param {Layout} puzzle
 */
function plan(puzzle) {
  const units = /** @type {const} */ (["region", "row", "column"]).flatMap((kind) =>
    puzzle.rows.map((_, index) => ({ kind, index })),
  );
  let open = squaresOf(puzzle.size);
  /** @param {Unit} unit */
  const openIn = (unit) => open.filter((square) => inUnit(puzzle, unit, square));
  /** @type {Move[]} */
  const moves = [];
  for (;;) {
    const singles = units.map((unit) => ({ unit, squares: openIn(unit), crosses: [] }));
    const confinements = singles.flatMap(({ unit, squares }) =>
      units
        .filter((line) => squares[0] && squares.every((square) => inUnit(puzzle, line, square)))
        .map((line) => ({
          unit,
          squares,
          line,
          crosses: openIn(line).filter((square) => !squares.includes(square)),
        })),
    );
    /** @type {Move | undefined} */
    const move =
      singles.find(({ squares }) => squares.length === 1) ??
      confinements.find(({ crosses }) => crosses.length > 0);
    if (!move) return moves;
    moves.push(move);
    open = open.filter((square) =>
      move.line
        ? !move.crosses.includes(square)
        : !move.squares.some((cat) => rulesOut(puzzle, cat, square)),
    );
  }
}

/** @type {WeakMap<Layout, Move[]>} */
const plans = new WeakMap();

/**
 * What to say and point at next.
 * @param {Layout} puzzle
 * @param {string} lesson
 * @param {string} marks
 * @param {string} gesture What places a cat in this tab.
 * @returns {{ text: Sentence[], highlight: Highlight } | null}
 */
export function coach(puzzle, lesson, marks, gesture) {
  const moves = plans.get(puzzle) ?? plan(puzzle);
  plans.set(puzzle, moves);
  /** @param {Square} square */
  const markOn = ([row, column]) => marks[row * puzzle.size + column];
  /** @param {Move[]} some */
  const catsOf = (some) => some.flatMap((move) => (move.line ? [] : move.squares));
  const answer = catsOf(moves);
  if (answer.length < puzzle.size) return null;

  const wrong = squaresOf(puzzle.size).filter(
    (square) => markOn(square) === "c" && !answer.some((cat) => String(cat) === String(square)),
  );
  if (wrong.length > 0) {
    return { text: [sentence("play.coach.wrong", { gesture })], highlight: { wrong, dim: false } };
  }

  const at = moves.findIndex((move, index) =>
    move.line
      ? move.crosses.some((square) => markOn(square) === ".") &&
        catsOf(moves.slice(index))
          .slice(0, 1)
          .every((cat) => markOn(cat) !== "c")
      : move.squares.some((cat) => markOn(cat) !== "c"),
  );
  const move = moves[at];
  if (!move) return null;
  const { unit, squares, line, crosses } = move;
  if (line) {
    return {
      text: [sentence("play.coach.confined", { unit, line, gesture })],
      highlight: {
        units: [unit],
        targets: [line],
        crosses,
        dim: false,
      },
    };
  }

  const cats = catsOf(moves.slice(0, at));
  const closed = squaresOf(puzzle.size).filter(
    (square) => markOn(square) === "." && cats.some((cat) => rulesOut(puzzle, cat, square)),
  );
  const touching = closed.filter((square) =>
    cats.some((cat) => Math.hypot(cat[0] - square[0], cat[1] - square[1]) < 2),
  );
  /** @type {(keys: string[], cats?: Square[]) => { text: Sentence[], highlight: Highlight }} */
  const say = (keys, cats) => ({
    text: keys.map((key) => sentence(key, { unit, gesture })),
    highlight: { units: [unit], supposedCrosses: closed, dim: false, cats },
  });

  if (markOn(squares[0]) === "x") {
    const { text, highlight } = say(["play.coach.crossed", "play.coach.place"]);
    return { text, highlight: { ...highlight, wrong: squares } };
  }
  if (at === 0) return say(["play.coach.first", "play.coach.place"], squares);
  if (cats.length === puzzle.size - 1) return say(["play.coach.last"]);
  if (lesson === "no-touching" && touching.some((square) => inUnit(puzzle, unit, square))) {
    return say(["play.coach.touching"]);
  }
  if (lesson !== "one-each") return say(["play.coach.single", "play.coach.place"]);
  return at === 1 ? say(["play.coach.second"], squares) : say(["play.coach.which"]);
}
