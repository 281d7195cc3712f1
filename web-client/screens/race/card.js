// A group's race as a card: how it stands, and the way in.

import { describeRace, isStillIn, nameOf, outcomeOf, racerOf } from "../../race/racers.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { PAGE_ICONS } from "../parts/icons.js";
import { caption, emblem, link } from "../parts/widgets.js";
import { joinRace, returnToRace } from "./enter.js";
import { askToStart } from "./setup.js";

/** @import { Group } from "../../groups/groups.js" */
/** @import { Context } from "../../shell/router.js" */
/** @import { Child } from "../../ui/dom.js" */
/** @import { Screen } from "../parts/screen.js" */

/**
 * It needs the area `race`, whose words and styles it has.
 * @param {Context} context
 * @param {Screen} screen
 * @param {Group} group
 * @param {Child} [title]
 */
export function raceCard(context, screen, group, title = t("race.races")) {
  const { id, race } = group.view;
  const open = race && race.state !== "over";
  const actions = actionsFor(context, screen, group);
  for (const action of actions) action.dataset.key += id;
  return h(
    "section",
    { class: "card race-card", "data-tint": open && "peach" },
    emblem(PAGE_ICONS["race-friends"], "pink"),
    h("div", { class: "grow" }, h("h2", {}, title), standing(group)),
    h("div", { class: "actions" }, actions),
  );
}

/** @param {Group} group */
function standing({ view }) {
  const { race } = view;
  if (!race) return h("p", { class: "muted small" }, t("race.pitch"));
  let words = t("race.standing.on", { count: race.racers.length });
  if (race.state === "lobby") words = t("race.standing.lobby", { name: nameOf(view, race.caller) });
  if (race.state === "over") words = outcomeOf(view);
  return caption(words, describeRace(race));
}

/** @type {(context: Context, screen: Screen, group: Group) => HTMLElement[]} */
function actionsFor(context, screen, { view: { id, race }, me }) {
  /** @type {(label: string, kind?: string) => HTMLElement} */
  const visit = (label, kind = "primary") =>
    link(context, ["race", id], { class: `button ${kind}` }, label);
  /** @type {(label: string, work: () => unknown) => HTMLElement} */
  const button = (label, work) => screen.button(label, work, "primary");
  const start = button(t("race.start"), () => askToStart(context, id));
  if (!race) return [start];
  if (race.state === "over") return [visit(t("race.to.over"), ""), start];
  if (race.state === "lobby") {
    if (racerOf(race, me)) return [visit(t("race.to.lobby"))];
    return [button(t("race.join"), () => joinRace(context, id, race))];
  }
  if (!isStillIn(race, me)) return [visit(t("race.to.running"))];
  return [button(t("race.return"), () => returnToRace(context, id, race))];
}
