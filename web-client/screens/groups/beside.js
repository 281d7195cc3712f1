// A member's solve of a daily, played back beside the player's own on one clock.

import { loadArea } from "../../shell/areas.js";
import { cats } from "../../sync/rules.js";
import { h, style } from "../../ui/dom.js";
import { describePuzzle } from "../../ui/format.js";
import { coatOf, personText } from "../../ui/person.js";
import { t } from "../../ui/text.js";
import { formatDay, IN_FULL } from "../model/days.js";
import { catTimes, sharedTimeline, solveAt } from "../model/side-by-side.js";
import { touchedAt } from "../model/timeline.js";
import { ask } from "../parts/data.js";
import { GroupScreen } from "../parts/group-screen.js";
import { messageOf } from "../parts/screen.js";
import { Transport } from "../parts/transport.js";
import { aside, scene } from "../parts/widgets.js";
import { MemberBoard } from "./member-board.js";
import { readPlace, today } from "./place.js";

/** @import { Group } from "../../groups/groups.js" */
/** @import { Context } from "../../shell/router.js" */
/** @import { MemberInfo, Replay } from "../../sync/wire.js" */
/** @typedef {{ who: MemberInfo, replay: Replay }} Solve */

const SPEED = 4;

/**
 * @param {Context} context
 * @param {string} [argument]
 */
export function show(context, argument) {
  const { id, day = today(), member } = readPlace(argument);
  const screen = new GroupScreen(context, t("groups.beside.title"), id);
  const stage = h(
    "div",
    { class: "stack" },
    h("p", { class: "loading", role: "status" }, t("pages.loading")),
  );
  let asked = false;

  /** @param {Group} group */
  async function load(group) {
    /** @param {string} member */
    const solveOf = async (member) => {
      const who = group.view.members.find((each) => each.id === member);
      if (!who) throw new Error(t("groups.playing.left"));
      const wanted = /** @type {const} */ ({ type: "replay", date: day, member });
      return {
        who,
        replay: await ask(context.session, { type: "group", group: id, ask: wanted }, "replay"),
      };
    };
    asked = true;
    try {
      // Theirs is worth seeing even if the player's own cannot be had.
      const own = member !== group.me && solveOf(group.me).catch(() => null);
      const [theirs, mine] = await Promise.all([solveOf(member), own, loadArea("learn")]);
      if (!screen.isOpen) return;
      const { puzzle } = theirs.replay;
      screen.refill(
        stage,
        playback(context, screen, group, mine ? [theirs, mine] : [theirs]),
        mine === null && h("p", { class: "callout small" }, t("groups.beside.alone")),
        aside(
          t("groups.beside.about", { date: formatDay(day, IN_FULL), kind: describePuzzle(puzzle) }),
        ),
      );
    } catch (error) {
      asked = group.current && !screen.groups.offline;
      const again = screen.button(t("pages.try-again"), () => load(screen.group ?? group));
      screen.refill(stage, scene("upset", h("p", { role: "alert" }, messageOf(error)), again));
    }
  }

  screen.followGroup([stage], (group) => asked || load(group));
}

/**
 * The boards, and their controls under a lane for each, with a dot for every cat that stayed.
 * @param {Context} context
 * @param {GroupScreen} screen
 * @param {Group} group
 * @param {Solve[]} solves
 */
function playback(context, screen, group, solves) {
  const boards = solves.map(({ who }) => new MemberBoard(context, group, who));
  /** @param {number} ms */
  const lead = (ms) => {
    const [theirs, mine] = solves.map(({ replay }) => {
      const { finished, marks } = solveAt(replay, ms);
      // Of two who have finished, the quicker is ahead.
      return finished ? Number.MAX_SAFE_INTEGER - replay.ms : cats(marks).length;
    });
    if (mine === undefined) return "";
    const name = personText(solves[0].who, group.view.members);
    const who = theirs === mine ? "neither" : theirs > mine ? "them" : "you";
    const won = Math.max(theirs, mine) > solves[0].replay.puzzle.size ** 2;
    return t(won ? "groups.beside.won" : "groups.beside.lead", { who, name });
  };
  const timeline = sharedTimeline(
    solves.map(({ replay }) => replay),
    lead,
  );
  const lanes = h(
    "div",
    { class: "solve-lanes", dir: "ltr", "aria-hidden": "true" },
    solves.map((solve) => lane(solve, timeline.whole)),
  );

  const transport = new Transport(() => {
    const ms = timeline.timeAt(transport.position);
    style(lanes, { "--now": ms / (timeline.whole || 1) });
    for (const [at, { replay }] of solves.entries()) {
      const { marks, misses, position, finished } = solveAt(replay, ms);
      const highlight = { squares: finished ? [] : touchedAt(replay, position), dim: false };
      const board = { puzzle: replay.puzzle, marks, misses, highlight, solved: finished };
      boards[at].draw(board, finished ? replay.ms : undefined);
    }
  }, SPEED);
  transport.load(timeline);
  transport.element.querySelector("input")?.before(lanes);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) transport.seek(0);
  else transport.play(0);
  screen.closed.then(() => transport.stop());
  return [
    h(
      "div",
      { class: "side-by-side" },
      boards.map(({ element }) => element),
    ),
    h("div", { class: "card shared-transport" }, transport.element),
    solves.some(({ replay }) => replay.cut) &&
      h("p", { class: "callout small" }, t("learn.replay.cut")),
  ];
}

/** @type {(solve: Solve, whole: number) => HTMLElement} */
function lane({ who, replay }, whole) {
  const dots = catTimes(replay).map((ms) => style(h("i"), { "--at": ms / (replay.ms || 1) }));
  return style(h("div", {}, dots), {
    "--coat": coatOf(who.colour),
    "--share": replay.ms / (whole || 1),
  });
}
