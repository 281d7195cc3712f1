// The seconds before a race, by the server's clock, over a starting line of the racers' cats.

import { fill, h, set, style } from "../ui/dom.js";
import { face } from "../ui/person.js";
import { t } from "../ui/text.js";
import { describeRace, racersOf } from "./racers.js";

/** @import { GroupView, RaceView } from "../sync/wire.js" */

/** How often the clock is read. A timer set for each second would drift from it. */
const LOOK_MS = 40;
/** The page's idea of the server's time can lag, which would flash a larger number first. */
const FIRST_NUMBER = 5;

/**
 * It counts from now until zero, or until it has been taken out of the page.
 * @param {GroupView} view
 * @param {RaceView} race
 * @param {() => number} now The server's time.
 * @param {(seconds: number) => void} [counted] Called with each number that it shows, and zero.
 */
export function countdown(view, race, now, counted) {
  const dial = h("p", { class: "race-dial", "aria-live": "assertive" });
  let shown = -1;
  const timer = setInterval(() => {
    const left = Math.ceil(((race.starts ?? 0) - now()) / 1000);
    const seconds = Math.max(0, Math.min(left, FIRST_NUMBER));
    if (!seconds || !dial.isConnected) clearInterval(timer);
    if (seconds === shown || !dial.isConnected) return;
    shown = seconds;
    const words = seconds ? t("race.number", { number: seconds }) : t("race.zero");
    fill(set(dial, { "data-seconds": seconds }), h("span", {}, words));
    counted?.(seconds);
  }, LOOK_MS);
  const line = racersOf(view).map(({ who }, at) => style(face(who.colour), { "--at": at }));
  return h(
    "div",
    { class: "race-countdown" },
    h("h2", {}, t("race.ready")),
    h("p", {}, describeRace(race)),
    dial,
    h("div", { class: "race-line" }, line),
  );
}
