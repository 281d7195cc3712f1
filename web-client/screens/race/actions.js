// What a member can do about a race, as the buttons and the line of words on its page.

import { groupsOf } from "../../groups/groups.js";
import { isStillIn, nameOf, racerOf } from "../../race/racers.js";
import { confirmDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { returnToRace } from "./enter.js";
import { askForPuzzle } from "./setup.js";

/** @import { Group } from "../../groups/groups.js" */
/** @import { Context } from "../../shell/router.js" */
/** @import { RaceView } from "../../sync/wire.js" */
/** @import { Screen } from "../parts/screen.js" */

/**
 * `lead` is what moves the race on, or whom that waits for. `rest` is everything else.
 * @param {Context} context
 * @param {Screen} screen
 * @param {Group} group
 * @param {RaceView} race
 */
export function raceActions(context, screen, { view, me }, race) {
  /** @type {(type: "join-race" | "leave-race" | "go" | "next-round" | "take-over" | "end-race", more?: object) => Promise<unknown>} */
  const ask = (type, more) =>
    groupsOf(context.session).ask(view.id, { type, race: race.number, ...more });
  /** @type {(label: string, work: () => unknown) => HTMLElement} */
  const primary = (label, work) => screen.button(label, work, "primary");
  const { state } = race;
  const [calling, joined] = [race.caller === me, Boolean(racerOf(race, me))];
  const deserted = !calling && !view.here.includes(race.caller);
  const takeOver = deserted && screen.button(t("race.take-over"), () => ask("take-over"));
  const name = nameOf(view, race.caller);
  /** @param {string} key */
  const waiting = (key) =>
    !calling && h("p", {}, t(deserted ? "race.waiting.deserted" : key, { name }));

  if (state === "lobby") {
    const join = () => ask("join-race");
    return {
      lead: [
        joined && waiting("race.waiting.go"),
        !joined && screen.button(t("race.join"), join, calling ? "" : "primary"),
        calling && race.racers.length > 0 && primary(t("race.go"), () => ask("go")),
        takeOver,
      ],
      rest: [
        joined && screen.button(t("race.leave"), () => ask("leave-race")),
        calling && screen.button(t("race.call-off"), () => ask("end-race")),
      ],
    };
  }
  if (state === "over") {
    const change = () =>
      askForPuzzle(context, t("race.next"), (wanted) => ask("next-round", wanted), race);
    return {
      lead: [
        waiting("race.waiting.next"),
        calling && primary(t("race.next"), () => ask("next-round")),
        takeOver,
      ],
      rest: [calling && screen.button(t("race.change"), change)],
    };
  }
  const end = async () =>
    (await confirmDialog(t("race.end.title"), t("race.end.text"), t("race.end"))) &&
    ask("end-race");
  const back = () => returnToRace(context, view.id, race);
  const running = state === "running";
  return {
    lead: [
      !joined && h("p", {}, t("race.waiting.round")),
      running && isStillIn(race, me) && primary(t("race.return"), back),
    ],
    rest: [running && calling && screen.button(t("race.end"), end), running && takeOver],
  };
}
