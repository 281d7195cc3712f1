// How a race came out: the podium, everyone's result, and the score over the rounds.

import { placed } from "../groups/tables.js";
import { h, style } from "../ui/dom.js";
import { coatOf, person } from "../ui/person.js";
import { t } from "../ui/text.js";
import { medal, memberOf, outcomeOf, racersOf, resultOf } from "./racers.js";

/** @import { GroupView, RaceView } from "../sync/wire.js" */
/** @import { Child } from "../ui/dom.js" */

const SCRAPS = 28;

/** @type {(view: GroupView, race: RaceView) => HTMLElement} */
export function podium(view, race) {
  const best = racersOf(view)
    .filter(({ place }) => place)
    .slice(0, 3);
  const steps = best.map((racer, at) =>
    h(
      "div",
      { class: "race-step", "data-step": at + 1 },
      person(racer.who, view.members),
      h("p", {}, medal(racer.place), resultOf(racer, race)),
    ),
  );
  const scraps = Array.from({ length: SCRAPS }, (_, at) =>
    style(h("i"), { background: coatOf(at), "--at": at, "--x": `${(at * 37) % 100}%` }),
  );
  return h(
    "section",
    { class: "race-podium" },
    h("h2", {}, outcomeOf(view)),
    // The list of results says all of this, in order.
    best.length > 0 && h("div", { class: "race-steps", "aria-hidden": "true" }, steps, scraps),
  );
}

/** @type {(view: GroupView, race: RaceView, me?: string) => HTMLElement} */
export function results(view, race, me) {
  const rows = racersOf(view).map((racer) =>
    row(
      racer.member === me,
      medal(racer.place),
      person(racer.who, view.members),
      h("span", { class: "race-time" }, resultOf(racer, race)),
      h("b", {}, t("race.gain", { points: racer.points })),
    ),
  );
  return table(t("race.results", { round: race.round }), rows);
}

/**
 * In the first round there is nothing to add up.
 * @type {(view: GroupView, race: RaceView, me?: string) => HTMLElement | false}
 */
export function score(view, race, me) {
  const rows = placed(race.score).map(({ member, points, place }) =>
    row(
      member === me,
      medal(place),
      person(memberOf(view, member), view.members),
      h("b", {}, t("race.points", { points })),
    ),
  );
  const rounds = race.state === "over" ? race.round : race.round - 1;
  return race.round > 1 && table(t("race.score", { rounds }), rows);
}

/** @type {(own: boolean, ...cells: Child[]) => HTMLElement} */
const row = (own, ...cells) =>
  h(
    "li",
    { "data-own": own },
    cells.flatMap((cell) => [cell, " "]),
  );

/** @type {(title: string, rows: HTMLElement[]) => HTMLElement} */
function table(title, rows) {
  const list = h("ol", { "aria-label": title }, rows);
  const part = h("section", { class: "race-table" }, h("h2", {}, title), list);
  return style(part, { "--count": rows.length });
}
