// Each group's table for today, in short, as Home shows it.

import { groupsOf } from "../../groups/groups.js";
import { withMembers } from "../../groups/tables.js";
import { fill, h } from "../../ui/dom.js";
import { ICONS, icon } from "../../ui/icons.js";
import { t } from "../../ui/text.js";
import { formatDay, IN_FULL } from "../model/days.js";
import { link } from "../parts/widgets.js";
import { LiveList } from "./live-list.js";
import { today } from "./place.js";
import { dayRows, tally } from "./rows.js";
import { Seats } from "./seats.js";

/** @import { Group } from "../../groups/groups.js" */
/** @import { Context } from "../../shell/router.js" */

const ROWS = 3;

/**
 * Keeps a card for each group in `holder`, until the screen closes.
 * @param {Context} context
 * @param {import("../parts/screen.js").Screen} screen
 * @param {HTMLElement} holder
 */
export function showTables(context, screen, holder) {
  const groups = groupsOf(context.session);
  /** @type {Map<string, ReturnType<typeof card>>} */
  let cards = new Map();
  const draw = () => {
    const { all } = groups;
    const ids = all.map(({ view }) => view.id);
    if (String(ids) !== String([...cards.keys()])) {
      cards = new Map(ids.map((id) => [id, cards.get(id) ?? card(context, id)]));
      screen.refill(
        holder,
        [...cards.values()].map(({ element }) => element),
      );
    }
    for (const group of all) cards.get(group.view.id)?.draw(group);
  };
  screen.closed.then(groups.subscribe(draw));
}

/**
 * @param {Context} context
 * @param {string} id
 */
function card(context, id) {
  const [name, line] = [h("bdi"), h("p", { class: "muted small" })];
  const [seats, rows] = [new Seats(), new LiveList({ class: "sitters" })];
  const title = h(
    "h3",
    {},
    link(context, ["table", id], { class: "opener" }, name, icon(ICONS.next)),
  );
  const head = h(
    "div",
    { class: "group-card-head" },
    h("div", { class: "grow" }, title, line),
    seats.element,
  );
  /** @param {Group} group */
  const draw = (group) => {
    const { view, me, current } = group;
    const { table } = view;
    if (name.textContent !== view.name) fill(name, view.name);
    const date = table.date !== today() && formatDay(table.date, IN_FULL);
    fill(line, current ? tally(table) : date ? t("groups.stale.day", { date }) : t("groups.stale"));
    seats.draw(withMembers(table.rows, view).slice(0, ROWS + 1), me);
    rows.draw(dayRows(group, table, ROWS));
  };
  return { element: h("section", { class: "card group-card" }, head, rows.element), draw };
}
