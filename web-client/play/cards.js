// Decides what the panel beside the board says and offers, and what that highlights on the board.

import { cats, isOutOfHearts } from "../sync/rules.js";
import { formatTime } from "../ui/format.js";
import { ICONS } from "../ui/icons.js";
import { nameTechnique } from "../ui/phrase.js";
import { t } from "../ui/text.js";
import { coach } from "./coach.js";
import { describeConflicts, sentence } from "./words.js";

/** @import { Open } from "../shell/router.js" */
/** @import { Session } from "../sync/session.js" */
/** @import { BoardState, OpenHint, PuzzleInfo, Step } from "../sync/wire.js" */
/** @import { Highlight } from "../ui/board-view.js" */
/** @import { Sentence } from "./words.js" */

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
 * @property {Sentence[]} text
 * @property {(Offer | false)[]} [offers]
 * @property {Highlight} [highlight]
 */

/**
 * @typedef {object} Situation
 * @property {Session} session
 * @property {PuzzleInfo} puzzle
 * @property {BoardState} board
 * @property {string} gesture What places a cat in this tab.
 * @property {boolean} celebrating The last cat has only just landed, so the win panel waits.
 * @property {Open} open
 * @property {() => unknown} applyHint
 * @property {() => unknown} endInvitation
 */

const LESSONS = ["one-each", "no-touching", "confinement"];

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
    return {
      kind: "rest",
      title: t("play.cover.pause.title"),
      text: [sentence("play.cover.pause.text")],
    };
  }
  const card = board.solved
    ? winCard(situation)
    : (heartsCard(situation) ?? (board.hint && hintCard(situation, board.hint)));
  if (card) return role === "player" || card.kind === "win" ? card : { ...card, offers: [] };
  if (conflicts.length === 0) return restCard(situation);
  return {
    kind: "conflict",
    title: t("play.conflict.title"),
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
  const label = t(board.hearts ? "play.hearts.off" : "play.hearts.on");
  return { label, run: () => session.setHearts(!board.hearts) };
}

/**
 * @param {Situation} situation
 * @returns {Card}
 */
function restCard({ session, puzzle, board, gesture, endInvitation }) {
  const { role, access, presence, seat } = session.view;
  const hosting = access?.invitation === puzzle.id;
  const end = hosting && { label: t("play.invitation.end"), run: endInvitation };
  const { origin } = puzzle;
  if (origin.kind === "teaching" && role === "player" && !board.hearts) {
    const lesson =
      LESSONS.includes(origin.lesson) && coach(puzzle, origin.lesson, board.marks, gesture);
    if (lesson)
      return {
        kind: "coach",
        title: t(`play.coach.title.${origin.lesson}`),
        ...lesson,
        offers: [end],
      };
  }

  const placed = cats(board.marks).length;
  const guests =
    presence?.people.filter((one) => one.guest && one.seat !== seat && one.puzzle === puzzle.id) ??
    [];
  const names = [...new Set(guests.map(({ name }) => name))].join(", ");
  let key = "play.rest.rules";
  if (names) key = "play.rest.company";
  else if (hosting) key = "play.rest.waiting";
  else if (board.hearts) key = board.hearts.unranked ? "play.rest.unranked" : "play.rest.hearts";
  else if (!placed && role !== "spectator") key = "play.rest.begin";
  const text = [sentence(key, { names, gesture })];
  return { kind: "rest", title: tally(puzzle, board), text, offers: [end || heartsOffer(session)] };
}

/**
 * `2 of 8 cats`.
 * @param {PuzzleInfo} puzzle
 * @param {BoardState} board
 */
function tally(puzzle, board) {
  return t("play.rest.tally", { count: cats(board.marks).length, size: puzzle.size });
}

/**
 * @param {Situation} situation
 * @returns {Card | null}
 */
function heartsCard({ session, board }) {
  if (!isOutOfHearts(board)) return null;
  return {
    kind: "alarm",
    title: t("play.hearts.out.title"),
    text: [sentence("play.hearts.out.text")],
    offers: [
      { label: t("play.hearts.carry-on"), run: () => session.carryOn() },
      { label: t("play.hearts.retry"), run: () => session.reset(), primary: true },
    ],
  };
}

/**
 * @param {Situation} situation
 * @param {OpenHint} hint
 * @returns {Card}
 */
function hintCard({ session, applyHint }, hint) {
  const close = { label: t("play.hint.close"), icon: ICONS.close, run: () => session.dismiss() };
  if (hint.kind === "none") {
    return { kind: "hint", title: t("play.hint.none"), text: [hint], offers: [close] };
  }
  if (hint.kind === "mistake") {
    const { units, squares, wrong } = hint;
    return {
      kind: "alarm",
      title: t("play.hint.mistake"),
      text: [wrong ? sentence("play.hint.wrong", { square: wrong }) : hint],
      highlight: wrong ? { wrong: [wrong] } : { targets: units, squares, dim: units.length > 0 },
      offers: [!wrong && { label: t("play.hint.show-wrong"), run: () => session.hint() }, close],
    };
  }

  const { step, link } = hint;
  const { units, targets, squares, chain } = step.reason;
  const apply = { label: t("play.hint.apply"), run: applyHint, primary: true };
  const title = nameTechnique(step.technique);
  if (!chain[link]) {
    const highlight = { units, targets, squares, cats: step.cats, crosses: step.crosses };
    return { kind: "hint", title, text: [step], highlight, offers: [apply, close] };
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
    title: t("play.hint.link", { title, link: link + 1, links: chain.length }),
    ...chainLink(step, link),
    offers: [
      walk(t("play.hint.previous"), ICONS.back, link - 1),
      walk(t("play.hint.next"), ICONS.next, link + 1),
      apply,
      close,
    ],
  };
}

/**
 * One link of a what-if, over the fainter marks of the links before it.
 * @param {Step} step
 * @param {number} link
 * @returns {{ text: Sentence[], highlight: Highlight }}
 */
function chainLink({ reason, crosses: result }, link) {
  const { cats, crosses, units } = reason.chain[link];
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
  return { text: [reason.chain[link]], highlight };
}

/**
 * @param {Situation} situation
 * @returns {Card}
 */
function winCard({ session, puzzle, board, celebrating, open }) {
  if (celebrating) return { kind: "rest", title: tally(puzzle, board), text: [] };
  const { role } = session.view;
  const { hearts } = board;
  const playing = role === "player";
  const remarks = [
    board.assisted ? "play.win.assisted" : !hearts?.misses.length && "play.win.perfect",
    board.shared && "play.win.shared",
    hearts && (hearts.unranked ? "play.win.unranked" : "play.win.hearts"),
  ];
  return {
    kind: "win",
    title: t("play.win.title", { time: formatTime(session.clockMs()) }),
    text: remarks.flatMap((key) => (key ? sentence(key, { count: hearts?.left ?? 0 }) : [])),
    offers: [
      role === "guest"
        ? { label: t("play.own"), run: () => location.assign("./") }
        : { label: t("play.win.review"), run: () => open("replay") },
      playing &&
        puzzle.origin.kind === "daily" && {
          label: t("play.win.result"),
          run: () => open("result"),
        },
      playing && { label: t("play.win.next"), run: () => open("next"), primary: true },
    ],
  };
}
