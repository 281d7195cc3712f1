// The puzzle list: every puzzle with its picture and how far the save has got with it.

import { h } from "../ui/dom.js";
import { describePuzzle } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { thumbnail } from "../ui/thumbnail.js";
import { describeProgress, isSolved, isUnderway, progressIn } from "./model/progress.js";
import { play, puzzleList, saveHistory, withSelected } from "./parts/data.js";
import { isOffline, Screen } from "./parts/screen.js";
import { linkRow, TICK } from "./parts/widgets.js";

/** @import { History, PuzzleInfo } from "../sync/wire.js" */
/** @import { Context } from "../shell/router.js" */
/** @import { Progress } from "./model/progress.js" */

const GROUPS = { teaching: "Learn", practice: "Practice", host: "From your host" };

/** Tiles that a group shows at first, and adds on each request. */
const PAGE = 24;

/** @param {Context} context */
export function show(context) {
  const { session } = context;
  const screen = new Screen(context, "Puzzles", { wide: true });
  const player = session.view.role === "player";
  /** @type {History} The last one fetched, which stands in while offline. */
  let history = { boards: [], past: [], solves: [] };
  /** @type {Record<string, number>} */
  const limits = {};

  const get = async () => {
    const fresh = isOffline(session.view) ? withSelected(session, history) : saveHistory(session);
    return Promise.all([puzzleList(session), fresh]);
  };
  screen.follow(
    (view) => [view.solves, view.board?.puzzle, view.board?.run, isOffline(view)],
    () =>
      screen.load(get, ([{ puzzles }, fetched]) => {
        history = fetched;
        draw(puzzles);
      }),
  );

  /** @param {PuzzleInfo[]} listed */
  function draw(listed) {
    const progressOf = progressIn(history);
    const ids = new Set(listed.map(({ id }) => id));
    const others = history.boards
      .map(({ puzzle }) => progressOf(puzzle))
      .filter(({ puzzle }) => !ids.has(puzzle.id))
      .reverse();
    const going = others.filter(
      (each) => isUnderway(each) || (isSelected(each) && !isSolved(each)),
    );
    const finished = others.filter((each) => !going.includes(each) && isSolved(each));
    const site = Object.entries(GROUPS).map(([kind, title]) =>
      group(title, listed.filter(({ origin }) => origin.kind === kind).map(progressOf), true),
    );
    screen.show(
      isOffline(session.view) &&
        h(
          "p",
          { class: "callout small" },
          "You are offline, so some puzzles and progress are missing.",
        ),
      player &&
        h(
          "div",
          { class: "actions" },
          screen.button("Daily puzzle", () => context.open("calendar")),
          screen.button("New puzzle", () => context.open("new")),
        ),
      group("On the go", going, false),
      site,
      group("Also solved", finished, false),
      h(
        "ul",
        { class: "list" },
        linkRow("Past solves", () => context.open("solves")),
        linkRow("Link to this puzzle", () => context.open("send")),
      ),
    );

    /**
     * @param {string} title
     * @param {Progress[]} members
     * @param {boolean} counted Whether to say how many are solved.
     */
    function group(title, members, counted) {
      if (!members.length) return null;
      const limit = limits[title] ?? PAGE;
      const tally = `${members.filter(isSolved).length} of ${members.length} solved`;
      const more = () => {
        limits[title] = limit + PAGE;
        draw(listed);
      };
      return h(
        "section",
        { class: "part" },
        h(
          "div",
          { class: "spread" },
          h("h2", {}, title),
          counted && h("span", { class: "muted small" }, tally),
        ),
        h(
          "ul",
          { class: members === going ? "tiles slim" : "tiles" },
          members.slice(0, limit).map(tile),
        ),
        members.length > limit && screen.button("Show more", more),
      );
    }
  }

  /** @param {Progress} progress */
  function isSelected({ puzzle }) {
    return puzzle.id === session.view.puzzle?.id;
  }

  /** @param {Progress} progress */
  function tile(progress) {
    const { puzzle, board } = progress;
    const choose = player
      ? () => play(context, puzzle, board)
      : board?.started && (() => context.open("replay", puzzle.id));
    const reachable = session.canSelect(puzzle.id);
    const attributes = {
      class: reachable ? "tile" : "tile away",
      "data-key": puzzle.id,
      "aria-current": isSelected(progress) && "true",
      onclick: choose && screen.action(choose),
    };
    const status = reachable ? describeProgress(progress) : "Needs a connection";
    const content = [
      thumbnail(puzzle, board?.marks),
      isSolved(progress) && h("span", { class: "seal" }, icon(TICK)),
      h("strong", {}, puzzle.name),
      " ",
      h("span", { class: "muted" }, describePuzzle(puzzle)),
      " ",
      status && h("span", { class: "standing" }, status),
    ];
    return h("li", {}, h(choose ? "button" : "div", attributes, content));
  }
}
