// Decides what the panel beside the board says and offers, and what that highlights on the board.

import { cats } from "../sync/rules.js";
import { formatTime, plural, TECHNIQUES } from "../ui/format.js";
import { ICONS } from "../ui/icons.js";
import { coach } from "./coach.js";
import { describeConflicts, nameSquare } from "./words.js";

/** @import { Open } from "../shell/router.js" */
/** @import { Session } from "../sync/session.js" */
/** @import { BoardState, OpenHint, PuzzleInfo, Step } from "../sync/wire.js" */
/** @import { Highlight } from "../ui/board-view.js" */

/**
 * @typedef {object} Offer A button.
 * @property {string} label
 * @property {() => unknown} run
 * @property {boolean} [primary]
 * @property {boolean} [disabled]
 * @property {string} [icon] Shown in place of the label.
 */

/**
 * @typedef {object} Card
 * @property {"rest" | "coach" | "hint" | "conflict" | "alarm" | "win"} kind
 * @property {string} title
 * @property {string} text
 * @property {(Offer | false)[]} [offers]
 * @property {Highlight} [highlight]
 */

/**
 * @typedef {object} Situation
 * @property {Session} session
 * @property {PuzzleInfo} puzzle
 * @property {BoardState} board
 * @property {string} howToPlace The gesture that places a cat in this tab.
 * @property {boolean} celebrating The last cat has only just landed, so the win panel waits.
 * @property {Open} open
 * @property {() => unknown} applyHint
 * @property {() => unknown} endInvitation
 */

/** @type {Record<string, string>} */
const LESSONS = {
  "one-each": "One cat each",
  "no-touching": "No touching",
  confinement: "Claim a line",
};

/**
 * Whether a pause hides the board, and all that is said of it.
 * @param {Session["view"]} view
 */
export function isCovered({ board, role }) {
  return role === "player" && board !== null && board.clock.paused && !board.solved;
}

/**
 * @param {Situation} situation
 * @returns {Card}
 */
export function cardFor(situation) {
  const { session, puzzle, board } = situation;
  const { role, conflicts } = session.view;
  if (isCovered(session.view)) {
    return { kind: "rest", title: "Taking a nap", text: "The clock is stopped." };
  }
  const card = board.solved
    ? winCard(situation)
    : (heartsCard(situation) ?? (board.hint && hintCard(situation, board.hint)));
  if (card) return role === "player" || card.kind === "win" ? card : { ...card, offers: [] };
  if (conflicts.length === 0) return restCard(situation);
  return {
    kind: "conflict",
    title: "A rule is broken",
    text: describeConflicts(puzzle, conflicts),
  };
}

/**
 * Whether the run can still be switched to or from hearts, and the button that does so.
 * @param {Session} session
 * @returns {Offer | false}
 */
export function heartsOffer(session) {
  const { role, board } = session.view;
  if (role !== "player" || !board || board.edited) return false;
  const label = board.hearts ? "Play without hearts" : "Play with hearts";
  return { label, run: () => session.setHearts(!board.hearts) };
}

/**
 * @param {Situation} situation
 * @returns {Card}
 */
function restCard({ session, puzzle, board, howToPlace, endInvitation }) {
  const { role, access, presence, seat } = session.view;
  const hosting = access?.invitation === puzzle.id;
  const end = hosting && { label: "End invitation", run: endInvitation };
  const { origin } = puzzle;
  if (origin.kind === "teaching" && role === "player" && !board.hearts) {
    const lesson = coach(puzzle, origin.lesson, board.marks, howToPlace);
    const title = LESSONS[origin.lesson];
    if (lesson && title) return { kind: "coach", title, ...lesson, offers: [end] };
  }

  const placed = cats(board.marks).length;
  const guests =
    presence?.people.filter((one) => one.guest && one.seat !== seat && one.puzzle === puzzle.id) ??
    [];
  const names = [...new Set(guests.map(({ name }) => name))].join(", ");
  let text = "One in every row, column and colour. No two may touch.";
  if (names) text = `Playing with ${names}.`;
  else if (hosting) text = "Waiting for a friend to join.";
  else if (board.hearts?.unranked) text = "Playing on unranked. Cats are still checked.";
  else if (board.hearts) text = "Every cat is checked, and a wrong one costs a heart.";
  else if (!placed && role !== "spectator")
    text = `${howToPlace} for a cat. Drag to cross out squares.`;
  const title = tally(session, puzzle, board);
  return { kind: "rest", title, text, offers: [end || heartsOffer(session)] };
}

/**
 * `2 of 8 cats`.
 * @param {Session} session
 * @param {PuzzleInfo} puzzle
 * @param {BoardState} board
 */
function tally(session, puzzle, board) {
  return `${cats(board.marks).length} of ${puzzle.size} ${session.view.settings.pieces}`;
}

/**
 * @param {Situation} situation
 * @returns {Card | null}
 */
function heartsCard({ session, board }) {
  if (!board.hearts || board.hearts.left > 0 || board.hearts.unranked) return null;
  return {
    kind: "alarm",
    title: "Out of hearts",
    text: "Start this puzzle afresh, or finish it unranked.",
    offers: [
      { label: "Carry on unranked", run: () => session.carryOn() },
      { label: "Retry", run: () => session.reset(), primary: true },
    ],
  };
}

/**
 * @param {Situation} situation
 * @param {OpenHint} hint
 * @returns {Card}
 */
function hintCard({ session, applyHint }, hint) {
  const close = { label: "Close hint", icon: ICONS.close, run: () => session.dismiss() };
  if (hint.kind === "none") {
    return { kind: "hint", title: "No step found", text: hint.text, offers: [close] };
  }
  if (hint.kind === "mistake") {
    const { units, squares, wrong } = hint;
    return {
      kind: "alarm",
      title: "Something is wrong",
      text: wrong
        ? `The mark at ${nameSquare(wrong)} is wrong. Clear it, or use Undo or Reset.`
        : hint.text,
      highlight: wrong ? { wrong: [wrong] } : { targets: units, squares, dim: units.length > 0 },
      offers: [!wrong && { label: "Show the wrong square", run: () => session.hint() }, close],
    };
  }

  const { step, link } = hint;
  const { units, targets, squares, chain } = step.reason;
  const apply = { label: "Apply this step", run: applyHint, primary: true };
  const title = TECHNIQUES[step.technique] ?? "A step";
  if (!chain[link]) {
    const highlight = { units, targets, squares, cats: step.cats, crosses: step.crosses };
    return { kind: "hint", title, text: step.text, highlight, offers: [apply, close] };
  }
  /** @type {(label: string, icon: string, to: number) => Offer} */
  const walk = (label, icon, to) => ({
    label,
    icon,
    run: () => session.walk(to),
    disabled: !chain[to],
  });
  return {
    kind: "hint",
    title: `${title} ${link + 1} of ${chain.length}`,
    ...chainLink(step, link),
    offers: [
      walk("Previous link", ICONS.back, link - 1),
      walk("Next link", ICONS.next, link + 1),
      apply,
      close,
    ],
  };
}

/**
 * One link of a what-if, over the fainter marks of the links before it.
 * @param {Step} step
 * @param {number} link
 * @returns {{ text: string, highlight: Highlight }}
 */
function chainLink({ reason, crosses: result }, link) {
  const { text, cats, crosses, units } = reason.chain[link];
  const earlier = reason.chain.slice(0, link);
  const last = link === reason.chain.length - 1;
  const highlight = {
    [last ? "targets" : "units"]: units,
    squares: reason.squares,
    cats,
    crosses: last ? [...crosses, ...result] : crosses,
    supposedCats: earlier
      .flatMap((each) => each.cats)
      .filter((cat) => !last || String(cat) !== String(result[0])),
    supposedCrosses: earlier.flatMap((each) => each.crosses),
  };
  return { text, highlight };
}

/**
 * @param {Situation} situation
 * @returns {Card}
 */
function winCard({ session, puzzle, board, celebrating, open }) {
  if (celebrating) return { kind: "rest", title: tally(session, puzzle, board), text: "" };
  const { role } = session.view;
  const { hearts } = board;
  const playing = role === "player";
  const remarks = [
    board.assisted ? "With a helping paw." : !hearts?.misses.length && "Purrfect.",
    board.shared && "Solved together.",
    hearts && (hearts.unranked ? "Unranked." : `${plural(hearts.left, "heart")} left.`),
  ];
  return {
    kind: "win",
    title: `Solved in ${formatTime(session.clockMs())}`,
    text: remarks.filter(Boolean).join(" "),
    offers: [
      role === "guest"
        ? { label: "Play your own", run: () => location.assign("./") }
        : { label: "Review", run: () => open("replay") },
      playing &&
        puzzle.origin.kind === "daily" && { label: "Copy result", run: () => open("result") },
      playing && { label: "Next puzzle", run: () => open("next"), primary: true },
    ],
  };
}
