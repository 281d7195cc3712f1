// A running race's clock, and the time that is left once the limit is near.

import { h, set } from "../ui/dom.js";
import { formatTime } from "../ui/format.js";
import { t } from "../ui/text.js";

/** @typedef {{ starts?: number, ends?: number }} Times The server's. */

/** How near the limit is when it comes into sight. */
const NEAR_MS = 60_000;

/**
 * The seconds that are left, if the limit is near and has not passed.
 * @type {(times: Times, now: number) => number | null}
 */
export function secondsLeft({ ends = 0 }, now) {
  return now < ends && ends - now <= NEAR_MS ? Math.ceil((ends - now) / 1000) : null;
}

export class RaceClock {
  time = h("span", { class: "race-clock", role: "timer", "aria-label": t("play.time") });
  left = h("span", { class: "race-left", hidden: true });

  /** @type {(times: Times | null | undefined, now: number) => void} With no times, it is hidden. */
  draw(times, now) {
    const { starts = now, ends = now } = times ?? {};
    const seconds = times && secondsLeft(times, now);
    write(this.time, times && formatTime(Math.min(now, ends) - starts));
    write(this.left, seconds ? t("race.left", { time: formatTime(seconds * 1000) }) : null);
  }
}

/** @type {(element: HTMLElement, text: string | null | undefined) => void} */
function write(element, text) {
  set(element, { hidden: !text });
  if (text && element.textContent !== text) element.textContent = text;
}
