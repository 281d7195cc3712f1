// Watching a member who is still on a daily that the player has solved, with the day's table at hand.

import { hasSolved, rowOf } from "../../groups/tables.js";
import { h } from "../../ui/dom.js";
import { formatTime } from "../../ui/format.js";
import { personText } from "../../ui/person.js";
import { t } from "../../ui/text.js";
import { playDaily } from "../parts/daily-card.js";
import { GroupScreen } from "../parts/group-screen.js";
import { dayOf } from "../parts/lookup.js";
import { link, scene } from "../parts/widgets.js";
import { DayTable } from "./day-table.js";
import { FoldedList } from "./folded-list.js";
import { MemberBoard } from "./member-board.js";
import { readPlace, today, writePlace } from "./place.js";
import { dayRows } from "./rows.js";

/** @import { Group } from "../../groups/groups.js" */
/** @import { MemberInfo, PuzzleInfo, Table, TableRow } from "../../sync/wire.js" */
/** @typedef {{ puzzle: PuzzleInfo, marks: string, ms: number }} Board */

/** A page reports its time this often, so a clock that has not been heard of since has stopped. */
const REPORT_MS = 10_000;

/**
 * What there is to see of a member.
 * @param {Group} group
 * @param {Table | undefined} table
 * @param {string} member
 * @returns {{ state: string, who?: MemberInfo, name?: string, row?: TableRow, board?: Board }}
 */
function sightOf({ view, me, live }, table, member) {
  const who = view.members.find(({ id }) => id === member);
  if (!who) return { state: "left" };
  if (!table) return { state: "loading" };
  const about = { who, name: personText(who, view.members), row: rowOf(table, member) };
  if (!hasSolved(table, me)) return { state: "closed", ...about };
  if (about.row?.state === "solved") return { state: "solved", ...about };
  const { puzzle, boards = [] } = live.daily ?? {};
  const { marks, ms = 0 } = boards.find((each) => each.member === member) ?? {};
  if (puzzle && dayOf(puzzle) === table.date && marks) {
    return { state: "live", ...about, board: { puzzle, marks, ms } };
  }
  return { state: live.daily ? "away" : "loading", ...about };
}

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {string} [argument]
 */
export function show(context, argument) {
  const { id, day = today(), member } = readPlace(argument);
  const screen = new GroupScreen(context, t("groups.playing.title"), id);
  const redraw = () => screen.group && draw(screen.group);
  const shown = new DayTable(context, screen, redraw);
  const stage = h("div", { class: "stack onlooking" });
  const rows = new FoldedList(t("groups.day.rows"), 5);
  /** @type {MemberBoard | undefined} */
  let figure;
  let heard = { ms: -1, at: 0 };
  let drawn = "";

  /** @param {Group} group */
  function draw(group) {
    const { table } = shown;
    const problem = screen.groups.offline ? t("common.needs-connection") : shown.problem;
    const { state, who, name, row, board } = sightOf(group, table, member);
    if (table) rows.draw(table.rows.length, (count) => dayRows(group, table, count, context));
    if (who && board) {
      if (board.ms !== heard.ms) heard = { ms: board.ms, at: performance.now() };
      const running = group.current && row?.state === "playing";
      const since = running ? Math.min(performance.now() - heard.at, REPORT_MS) : 0;
      figure ??= new MemberBoard(context, group, who);
      figure.draw(board, board.ms + since);
    }
    if (state + problem === drawn) return;
    drawn = state + problem;
    screen.refill(stage, board ? figure?.element : explain(state, problem, name, row?.ms));
  }

  /** @type {(state: string, problem: string, name?: string, ms?: number) => HTMLElement} */
  function explain(state, problem, name, ms = 0) {
    if (state === "loading") return h("p", { class: "loading" }, problem || t("pages.loading"));
    const words = (/** @type {string} */ text) => h("p", { role: "alert" }, text);
    if (state === "solved") {
      const place = writePlace(id, day, member);
      return scene(
        "happy",
        words(t("groups.solved", { name, time: formatTime(ms) })),
        link(context, ["beside", place], { class: "button primary" }, t("groups.playing.replay")),
      );
    }
    const play = () => playDaily(context, screen, day);
    const onward = state === "closed" && screen.button(t("groups.day.play"), play, "primary");
    return scene("calm", words(t(`groups.playing.${state}`, { name })), onward);
  }

  shown.turnTo(day);
  screen.closed.then(screen.groups.watch(id, day));
  screen.every(1000, redraw);
  screen.followGroup([h("div", { class: "group-page" }, stage, rows.element)], draw);
}
