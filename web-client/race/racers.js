// Who is in a race and how each stands, from a group's view and its live boards.

import { h } from "../ui/dom.js";
import { describePuzzle, formatTime } from "../ui/format.js";
import { personText } from "../ui/person.js";
import { t } from "../ui/text.js";

/** @import { GroupView, LiveSet, MemberInfo, RacerInfo, RaceView } from "../sync/wire.js" */

/** @typedef {RacerInfo & { who: MemberInfo, cats?: number, marks?: string }} Racer */

/**
 * Whoever leaves a group leaves its race too, so a view's race names only its members.
 * @type {(view: GroupView, id: string) => MemberInfo}
 */
export const memberOf = ({ members }, id) =>
  /** @type {MemberInfo} */ (members.find((member) => member.id === id));

/** @type {(view: GroupView, id: string) => string} For a sentence. */
export const nameOf = (view, id) => personText(memberOf(view, id), view.members);

/** @type {(race: RaceView | null | undefined, id: string | undefined) => RacerInfo | undefined} */
export const racerOf = (race, id) => race?.racers.find(({ member }) => member === id);

/** @type {(race: RaceView | null | undefined, id: string) => boolean} In it, and with no result yet. */
export function isStillIn(race, id) {
  const racer = racerOf(race, id);
  return Boolean(racer && race?.state !== "over" && !racer.place && !racer.gaveUp);
}

/**
 * The racers in order of place, each with what is known of their board.
 * @param {GroupView} view
 * @param {LiveSet | null} [live]
 * @returns {Racer[]}
 */
export function racersOf(view, live) {
  // Boards and views come separately, so the last round's boards may outlast it for a moment.
  const boards = !live || (live.puzzle && live.puzzle.id !== view.race?.puzzle) ? [] : live.boards;
  return (view.race?.racers ?? []).map((racer) => {
    const { cats, marks } = boards.find(({ member }) => member === racer.member) ?? {};
    return { ...racer, who: memberOf(view, racer.member), cats, marks };
  });
}

/**
 * A racer's time, or why there is none. Null while they race.
 * @type {(racer: RacerInfo, race: RaceView) => string | null}
 */
export function resultOf({ place, ms, gaveUp }, { state }) {
  if (place) return formatTime(ms ?? 0);
  if (gaveUp) return t("race.gave-up");
  return state === "over" ? t("race.unfinished") : null;
}

/**
 * `Ann wins!`, for a race that is over.
 * @param {GroupView} view
 */
export function outcomeOf(view) {
  const winner = view.race?.racers.find(({ place }) => place === 1);
  return winner ? t("race.winner", { name: nameOf(view, winner.member) }) : t("race.no-winner");
}

/**
 * `Round 2 · 7×7 · Easy`.
 * @param {RaceView} race
 */
export const describeRace = (race) =>
  t("race.about", { round: race.round, puzzle: describePuzzle(race) });

/**
 * A place on a disc, which is gold, silver or bronze for the first three. With no place, it only
 * takes up a medal's room.
 * @param {number} [place]
 */
export function medal(place) {
  if (!place) return h("span", { class: "race-medal" });
  const attributes = { class: "race-medal", "data-place": place, role: "img" };
  return h(
    "span",
    { ...attributes, "aria-label": t("race.place", { place }) },
    t("race.number", { number: place }),
  );
}
