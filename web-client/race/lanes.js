// How many cats each racer has down, as a lane each. A crowd's lanes shrink to a cat and a number.

import { fill, h, set, style } from "../ui/dom.js";
import { coatOf, face, person } from "../ui/person.js";
import { t } from "../ui/text.js";
import { medal, racersOf, resultOf } from "./racers.js";

/** @import { GroupView, LiveSet, RaceView } from "../sync/wire.js" */
/** @import { Racer } from "./racers.js" */

/** The most lanes that the smallest phone shows in one column, and in two. */
const [FEW, SOME] = [4, 8];

export class Lanes {
  #list = h("ul", { "aria-label": t("race.lanes") });
  element = h("div", { class: "race-lanes" }, this.#list);
  /** @type {Map<string, ReturnType<typeof newLane>>} Kept, so that a cat runs instead of jumping. */
  #lanes = new Map();

  /** @type {(view: GroupView, live: LiveSet | null, me: string, ownCats?: number) => void} */
  draw(view, live, me, ownCats) {
    const { race } = view;
    if (!race) return;
    const racers = racersOf(view, live);
    const crowd = racers.length <= FEW ? "few" : racers.length <= SOME ? "some" : "many";
    set(this.element, { "data-crowd": crowd });
    const items = racers.map((racer) => {
      const own = racer.member === me;
      const cats = (own ? ownCats : undefined) ?? racer.cats;
      return set(this.#drawLane({ ...racer, cats }, race, view), { "data-own": own });
    });
    const { children } = this.#list;
    if (items.length !== children.length || items.some((item, at) => item !== children[at])) {
      fill(this.#list, items);
    }
  }

  /** @type {(racer: Racer, race: RaceView, view: GroupView) => HTMLElement} */
  #drawLane(racer, race, { members }) {
    const { who, place, cats } = racer;
    const lane = this.#lanes.get(who.id) ?? newLane(who.colour);
    this.#lanes.set(who.id, lane);
    const result = resultOf(racer, race);
    const name = person(who, members);
    const drawn = JSON.stringify([name.textContent, place, result, cats, race.size]);
    if (drawn === lane.drawn) return lane.item;
    lane.drawn = drawn;
    const done = place ? 1 : Math.min(1, (cats ?? 0) / race.size);
    const known = !result && cats !== undefined;
    const words = known ? t("play.rest.tally", { count: cats, size: race.size }) : result;
    const count = known ? t("race.number", { number: cats }) : result && "–";
    fill(lane.name, name);
    fill(
      lane.state,
      place ? medal(place) : h("b", { "aria-hidden": "true" }, count),
      h("span", { class: "visually-hidden" }, words),
    );
    set(lane.item, { "data-out": Boolean(result) && !place, title: name.textContent });
    return style(lane.item, { "--done": done, "--size": race.size });
  }
}

/** @param {number} colour */
function newLane(colour) {
  const [name, state] = [h("span", { class: "race-name" }), h("span", { class: "race-count" })];
  const track = h("span", { class: "race-track" }, face(colour));
  const item = h("li", { class: "race-lane" }, name, " ", track, state);
  return { item: style(item, { "--coat": coatOf(colour) }), name, state, drawn: "" };
}
