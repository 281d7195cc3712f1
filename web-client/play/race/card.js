// What the guide says on a race's board. A place is the group's to give, so it is never foreseen.

import { racerOf } from "../../race/racers.js";
import { formatTime } from "../../ui/format.js";
import { t } from "../../ui/text.js";
import { sentence } from "../words.js";

/** @import { Group } from "../../groups/groups.js" */
/** @import { Context } from "../../shell/router.js" */
/** @import { RaceView } from "../../sync/wire.js" */
/** @import { Card, Offer } from "../cards.js" */

/**
 * @param {Context} context
 * @param {Card} usual
 * @param {Group | undefined} group
 * @param {RaceView | undefined} race The board's, as it was last seen.
 * @returns {Card}
 */
export function raceCard(context, usual, group, race) {
  const { racing, solved, status } = context.session.view;
  const racer = racerOf(race, group?.me);
  const onward = onwardOffer(context, group);
  if (usual.kind === "rest" && !solved) {
    if (!racing) return { ...usual, text: [sentence("race.card.after")], offers: [onward] };
    return status.kind === "offline" ? { ...usual, text: [sentence("race.card.offline")] } : usual;
  }
  if (usual.kind !== "win") return usual;
  if (!racer?.place && (racing || status.waiting > 0)) {
    const text = [sentence(racing ? "race.card.unsent.text" : "race.card.late")];
    return { kind: "line", title: t("race.card.unsent"), text };
  }
  const [review] = usual.offers ?? [];
  const offers = onward ? [review, { ...onward, primary: true }] : usual.offers;
  if (racer?.place && context.session.view.board?.rank !== "repeat") {
    const { place, points, ms = 0 } = racer;
    const text = [sentence("race.card.placed.text", { time: formatTime(ms), points })];
    return { kind: "win", title: t("race.card.placed", { place }), text, offers };
  }
  const awaited = race?.state === "running" && racer && !racer.place && !racer.gaveUp;
  return { ...usual, ...(awaited && { text: [sentence("race.card.placing")], feats: [] }), offers };
}

/**
 * The way to whatever the group's races have come to.
 * @param {Context} context
 * @param {Group | undefined} group
 * @returns {Offer | false}
 */
function onwardOffer({ open }, group) {
  const state = group?.view.race?.state;
  if (!group || !state) return false;
  return { label: t(`race.to.${state}`), run: () => open("race", group.view.id) };
}
