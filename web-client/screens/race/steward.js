// Looks after a member's races wherever they are in the site: the call, the start and the finishes.

import { groupsOf } from "../../groups/groups.js";
import { startFeel } from "../../play/extras/feel.js";
import { h } from "../../ui/dom.js";
import { Calls } from "./calls.js";
import { Commentary } from "./commentary.js";
import { Starter } from "./starter.js";

/**
 * How the steward's parts are heard.
 * @typedef {object} Voice
 * @property {import("../../play/extras/feel.js").Feel} feel
 * @property {(words: string) => void} announce To a screen reader.
 */

/** Long enough to have been read out. */
const ENTRY_LIFE_MS = 10_000;
/** The nearing of a time limit comes with no message. */
const REVIEW_MS = 1000;

/** @param {import("../../shell/router.js").Context} context */
export function followRaces(context) {
  const { session } = context;
  const groups = groupsOf(session);
  const log = h("div", { class: "visually-hidden race-log", "aria-live": "polite" });
  document.body.append(log);
  /** @type {Voice} */
  const voice = {
    feel: startFeel(context, () => groups.all.some(({ view }) => view.race)),
    announce(words) {
      const entry = log.appendChild(h("p", {}, words));
      setTimeout(() => entry.remove(), ENTRY_LIFE_MS);
    },
  };
  const parts = [Starter, Calls, Commentary].map((Part) => new Part(context, voice));
  let scheduled = false;
  // The parts change the session, which must not happen while it is handing out a view.
  const review = () => {
    if (scheduled) return;
    scheduled = true;
    queueMicrotask(() => {
      scheduled = false;
      const known = groups.all.filter(({ current }) => current);
      for (const part of parts) part.review(known);
    });
  };
  groups.subscribe(review);
  session.subscribe(review);
  setInterval(review, REVIEW_MS);
}
