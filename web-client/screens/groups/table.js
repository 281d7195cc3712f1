// A group's page: the daily's table, live for today, its races, the week's standing and its link.

import { groupsOf } from "../../groups/groups.js";
import { hasTable } from "../../groups/tables.js";
import { fill, h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { formatDay, mondayOf } from "../model/days.js";
import { groupLink } from "../parts/group-link.js";
import { GroupScreen } from "../parts/group-screen.js";
import { PAGE_ICONS } from "../parts/icons.js";
import { aside, emblem, link, section } from "../parts/widgets.js";
import { DayCard } from "./day-card.js";
import { DayTable } from "./day-table.js";
import { FoldedList } from "./folded-list.js";
import { readPlace, today, writePlace } from "./place.js";
import { raceSlot } from "./race-slot.js";
import { weekRows } from "./rows.js";

/** @import { Group } from "../../groups/groups.js" */
/** @import { Context } from "../../shell/router.js" */

/**
 * @param {Context} context
 * @param {string} [argument] Without a group it is the player's first, and without a day today.
 */
export function show(context, argument) {
  const place = readPlace(argument);
  const groups = groupsOf(context.session);
  const id = place.id || groups.ids?.[0] || "";
  const screen = new GroupScreen(context, t("groups.title"), id);
  if (!id) return awaitGroups(context, screen, argument);

  const shown = new DayTable(context, screen, () => screen.group && draw(screen.group));
  /** @param {string} [day] */
  const turn = (day) => {
    shown.turnTo(day && day !== today() && hasTable(day, today()) ? day : undefined);
    context.rewrite("table", writePlace(id, shown.day));
    if (screen.group) draw(screen.group);
    listGroups();
  };
  const day = new DayCard(context, screen, turn);
  const others = h("nav", { class: "group-tabs", "aria-label": t("groups.yours") });
  const [race, invitation] = [raceSlot(context, screen), h("div")];
  const week = new FoldedList(t("groups.week.rows"), 5);
  const standing = section("", week.element, aside(t("groups.week.rule")));
  const headcount = h("span", { class: "muted small" });
  const opener = link(context, ["members", id], { class: "opener" }, t("groups.members"));
  const members = h(
    "div",
    { class: "card way" },
    emblem(PAGE_ICONS.invite, "pink"),
    h("span", { class: "grow" }, opener, headcount),
  );

  /** @param {Group} group */
  function draw(group) {
    const { view } = group;
    screen.headWith(view.name);
    day.draw(group, shown);
    race.draw();
    fill(headcount, t("groups.members.about", { count: view.members.length }));
    // It stays when the first friend joins: others may still be scanning it.
    if (view.members.length === 1 && !invitation.firstChild) {
      const card = section(t("groups.alone"), groupLink(context, screen, id).element);
      card.classList.add("card");
      fill(invitation, card);
    }
    const { table } = shown;
    standing.hidden = !table?.week.some(({ points }) => points > 0);
    if (!table) return;
    fill(standing.children[0], weekTitle(table.date));
    week.draw(table.week.length, (count) => weekRows(group, table, count));
  }

  let listed = "";
  const listGroups = () => {
    const names = groups.all.map(({ view }) => [view.id, view.name]);
    const now = JSON.stringify([names, shown.day, others.isConnected]);
    if (now === listed) return;
    listed = now;
    const tabs = names.map(([other, name]) =>
      link(
        context,
        ["table", writePlace(other, shown.day)],
        { class: "button", "aria-current": other === id && "page" },
        h("bdi", {}, name),
      ),
    );
    screen.refill(others, tabs.length > 1 && tabs);
    const current = others.querySelector("[aria-current]");
    if (scrollY === 0) current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  };

  turn(place.day);
  const main = h("div", { class: "stack" }, invitation, day.element);
  const side = h("div", { class: "stack" }, race.beside, standing, members);
  screen.followGroup([others, race.above, h("div", { class: "group-page" }, main, side)], draw);
  screen.closed.then(groups.subscribe(listGroups));
}

/** @param {string} day */
function weekTitle(day) {
  const monday = mondayOf(day);
  if (monday === mondayOf(today())) return t("groups.week.this");
  return t("groups.week.of", { date: formatDay(monday, { day: "numeric", month: "long" }) });
}

/**
 * Goes on to the first group once the save's are known, or to New group if it has none.
 * @param {Context} context
 * @param {GroupScreen} screen
 * @param {string} [argument]
 */
function awaitGroups(context, screen, argument) {
  const { groups } = screen;
  screen.followGroup([], () => {});
  const onward = () => {
    if (!groups.ids || !groups.supported || !screen.isOpen) return;
    if (groups.ids.length) context.open("table", argument, { replace: true });
    else context.open("new-group", null, { replace: true });
  };
  screen.closed.then(groups.subscribe(onward));
}
