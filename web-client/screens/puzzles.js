// The puzzle list: every puzzle with its picture and how far the save has got with it.

import { h } from "../ui/dom.js";
import { describePuzzle } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { namePuzzle } from "../ui/names.js";
import { t } from "../ui/text.js";
import { describeProgress, isSolved, isUnderway } from "./model/progress.js";
import { ask, play, puzzleList } from "./parts/data.js";
import { PAGE_ICONS } from "./parts/icons.js";
import { latestBoard, listsChange, progressOf } from "./parts/lookup.js";
import { puzzlePicture } from "./parts/puzzle-picture.js";
import { isOffline, Screen } from "./parts/screen.js";
import { ways } from "./parts/ways.js";
import { aside, link } from "./parts/widgets.js";

/** @import { Context } from "../shell/router.js" */
/** @import { Session } from "../sync/session.js" */
/** @import { Progress } from "./model/progress.js" */

/**
 * @typedef {object} Group
 * @property {string} name Its words in the catalogue.
 * @property {(skip: number) => Promise<{ found: Progress[], more: boolean }>} fetch The next few.
 * @property {Progress[]} members
 * @property {boolean} more
 */

/** How many of the site's own puzzles a group shows at first, and adds on each request. */
const PAGE = 12;
const SITE_KINDS = ["teaching", "practice", "host"];

/** @param {Context} context */
export function show(context) {
  const { session } = context;
  const screen = new Screen(context, t("pages.place.puzzles"), { wide: true });
  screen.follow(listsChange, () => screen.load(() => groupsOf(session), draw));

  /** @param {Group[]} groups */
  function draw(groups) {
    screen.show(
      isOffline(session.view) && h("p", { class: "callout small" }, t("pages.puzzles.offline")),
      context.mayOpen("new") && ways(context, ["levels", "calendar", "new", "own"], true),
      groups.map((group) => drawGroup(group, () => extend(group).then(() => draw(groups)))),
      h("p", {}, link(context, ["solves"], { class: "button" }, t("pages.place.solves"))),
    );
  }

  /**
   * @param {Group} group
   * @param {() => unknown} showMore
   */
  function drawGroup({ name, members, more }, showMore) {
    const site = SITE_KINDS.includes(name);
    const shown = site
      ? members
      : members.filter(({ puzzle }) => !SITE_KINDS.includes(puzzle.origin.kind));
    if (!shown.length && !more) return null;
    const tally = { solved: members.filter(isSolved).length, count: members.length };
    const counted = site && !more && !isOffline(session.view);
    const moreButton = screen.button(
      t(members.length ? "pages.show-more" : "pages.puzzles.show-solved"),
      showMore,
    );
    moreButton.dataset.key = `more ${name}`;
    return h(
      "section",
      { class: "part" },
      h(
        "div",
        { class: "spread" },
        h("h2", {}, t(`pages.puzzles.group.${name}`)),
        counted && aside(t("pages.puzzles.tally", tally)),
      ),
      shown.length > 0 &&
        h(
          "ul",
          { class: name === "going" || name === "teaching" ? "tiles slim" : "tiles" },
          shown.map(tile),
        ),
      more && h("p", {}, moreButton),
    );
  }

  /** @param {Progress} progress */
  function tile(progress) {
    const { puzzle, board, solve } = progress;
    const replayable = isSolved(progress) || isUnderway(progress);
    const choose =
      session.view.role === "player"
        ? () => play(context, puzzle, board)
        : replayable && (() => context.open("replay", puzzle.id));
    const reachable = session.canSelect(puzzle.id);
    const attributes = {
      class: reachable ? "tile" : "tile away",
      "data-key": puzzle.id,
      "aria-current": puzzle.id === session.view.puzzle?.id && "true",
      onclick: choose && screen.action(choose),
    };
    const standing = reachable ? describeProgress(progress) : t("pages.puzzles.away");
    const words = [
      h("strong", {}, namePuzzle(puzzle)),
      " ",
      h("span", { class: "muted" }, describePuzzle(puzzle)),
      " ",
      standing && h("span", { class: "standing" }, standing),
    ];
    return h(
      "li",
      {},
      h(
        choose ? "button" : "div",
        attributes,
        h("span", { class: "tile-picture" }, puzzlePicture(puzzle, board, solve !== null)),
        h("span", { class: "tile-words" }, words),
        isSolved(progress) && h("span", { class: "seal" }, icon(PAGE_ICONS.tick)),
      ),
    );
  }
}

/**
 * The groups with their first members. Solved puzzles of the player's own wait until asked for.
 * @param {Session} session
 */
async function groupsOf(session) {
  const offline = isOffline(session.view);
  // A browser that has never seen the list can still reopen the boards that it keeps.
  const kept = () => ({ puzzles: session.remembered().map(({ puzzle }) => puzzle) });
  const { puzzles } = await (offline ? puzzleList(session).catch(kept) : puzzleList(session));
  /** @type {(name: string, fetch: Group["fetch"]) => Group} */
  const group = (name, fetch) => ({ name, fetch, members: [], more: true });
  const groups = [
    group("going", (skip) => ownBoards(session, skip, false)),
    ...SITE_KINDS.map((kind) => {
      const all = puzzles.filter(({ origin }) => origin.kind === kind);
      return group(kind, async (skip) => ({
        found: await progressOf(session, all.slice(skip, skip + PAGE)),
        more: all.length > skip + PAGE,
      }));
    }),
  ];
  await Promise.all(groups.map(extend));
  const solved = group("solved", (skip) => ownBoards(session, skip, true));
  return session.view.solves && !offline ? [...groups, solved] : groups;
}

/** @param {Group} group */
async function extend(group) {
  const { found, more } = await group.fetch(group.members.length);
  Object.assign(group, { members: [...group.members, ...found], more });
}

/**
 * @param {Session} session
 * @param {number} skip
 * @param {boolean} solved
 */
async function ownBoards(session, skip, solved) {
  const { boards, more } = isOffline(session.view)
    ? { boards: session.remembered().filter(({ board }) => board.solved === solved), more: false }
    : await ask(session, { type: "boards", skip, solved }, "boards");
  const found = boards.map(({ puzzle, board }) => ({
    puzzle,
    board: latestBoard(session, puzzle.id, board),
    solve: null,
  }));
  return { found, more };
}
