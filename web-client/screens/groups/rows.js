// The rows of a day's table and of the week's standing.

import { hasSolved, placed, shortList, withMembers } from "../../groups/tables.js";
import { h, style } from "../../ui/dom.js";
import { formatTime, nameRank } from "../../ui/format.js";
import { ICONS, icon } from "../../ui/icons.js";
import { coatOf, person, personText } from "../../ui/person.js";
import { t } from "../../ui/text.js";
import { link } from "../parts/widgets.js";
import { writePlace } from "./place.js";

/** @import { Group } from "../../groups/groups.js" */
/** @import { Context } from "../../shell/router.js" */
/** @import { MemberInfo, Table, TableRow } from "../../sync/wire.js" */
/** @import { Row } from "./live-list.js" */

/** @param {number} [place] */
const medal = (place) =>
  h("span", { class: "medal digits", "data-place": place }, place ? `${place}` : "");

/**
 * A member's name, and whether that is the reader.
 * @param {MemberInfo} who
 * @param {Group} group
 */
export function nameCell(who, { view, me }) {
  const you = who.id === me && h("span", { class: "badge" }, t("groups.you"));
  return h("span", { class: "grow sitter" }, person(who, view.members), " ", you);
}

/**
 * A day's rows. Given a context, those that the player may look into lead there.
 * @param {Group} group
 * @param {Table} table
 * @param {number} count How many to list, besides the player and, given a context, those who are playing.
 * @param {Context} [context]
 * @returns {Row[]}
 */
export function dayRows(group, table, count, context) {
  const { view, me, current } = group;
  const open = context && hasSolved(table, me);
  /** @param {TableRow} row */
  const needed = ({ member, state }) => member === me || (state === "playing" && Boolean(context));
  return shortList(withMembers(table.rows, view), count, needed).map(({ who, ...row }) => {
    // Nobody can be said to be playing now on the word of a connection that has gone.
    const state = row.state === "playing" && !current ? "begun" : row.state;
    const way =
      open && who.id !== me && state !== "waiting" && (state === "solved" ? "beside" : "playing");
    const name = personText(who, view.members);
    const content = () => [
      medal(row.place),
      nameCell(who, group),
      result({ ...row, state }),
      open && way && look(context, way, writePlace(view.id, table.date, who.id), name),
      open && !way && h("span", { class: "look" }),
    ];
    const attributes = { class: "row", "data-state": state, "data-mine": who.id === me };
    // Rows slide when a table changes, and not when another day takes its place.
    return { key: table.date + who.id, shows: [row, state, name, open], attributes, content };
  });
}

/**
 * A link that takes presses on its whole row.
 * @param {Context} context
 * @param {"beside" | "playing"} way
 * @param {string} place
 * @param {string} name
 */
function look(context, way, place, name) {
  const label = t(`groups.row.${way}`, { name });
  const attributes = { class: "look opener", "aria-label": label, title: label };
  return link(context, [way, place], attributes, icon(way === "beside" ? ICONS.play : ICONS.eye));
}

/** @param {TableRow} row */
function result({ state, ms = 0, rank = "ranked" }) {
  if (state !== "solved")
    return h("span", { class: "outcome small" }, t("groups.state", { state }));
  const label = rank !== "ranked" && h("span", { class: "muted" }, nameRank(rank));
  return h(
    "span",
    { class: "outcome" },
    h("strong", { class: "digits" }, formatTime(ms)),
    " ",
    label,
  );
}

/**
 * @param {Group} group
 * @param {Table} table
 * @param {number} count How many to list, besides the player.
 * @returns {Row[]}
 */
export function weekRows(group, { week }, count) {
  const { view, me } = group;
  const best = week[0]?.points || 1;
  const rows = shortList(withMembers(placed(week), view), count, ({ member }) => member === me);
  return rows.map(({ who, ...row }) => ({
    key: who.id,
    shows: [row, best, personText(who, view.members)],
    attributes: { class: "row", "data-mine": who.id === me },
    content: () => [
      medal(row.place),
      nameCell(who, group),
      h(
        "span",
        { class: "outcome" },
        h("strong", {}, t("groups.week.points", { count: row.points })),
        " ",
        h("span", { class: "muted" }, t("groups.week.solved", { count: row.solved })),
      ),
      style(h("span", { class: "share" }), {
        "--share": row.points / best,
        "--coat": coatOf(who.colour),
      }),
    ],
  }));
}

/**
 * How far the group has got, in a sentence.
 * @param {Table} table
 */
export function tally({ rows }) {
  const solved = rows.filter(({ state }) => state === "solved").length;
  if (solved > 1 && solved === rows.length) return t("groups.tally.all");
  return t("groups.tally", { solved, members: rows.length });
}
