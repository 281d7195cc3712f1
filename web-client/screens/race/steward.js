// Looks after a member's races wherever they are in the site: the call, the start and the end.

import { groupsOf } from "../../groups/groups.js";
import { startFeel } from "../../play/extras/feel.js";
import { h } from "../../ui/dom.js";
import { callMember } from "./calls.js";
import { commentate } from "./commentary.js";
import { startRacer } from "./starter.js";

/** @import { Group } from "../../groups/groups.js" */
/** @import { Context } from "../../shell/router.js" */

/**
 * How the steward is heard.
 * @typedef {object} Voice
 * @property {import("../../play/extras/feel.js").Feel} feel
 * @property {(words: string) => void} announce To a screen reader.
 */

/** @typedef {Context & Voice} Steward */

/** Long enough to have been read out. */
const ENTRY_LIFE_MS = 10_000;
/** The nearing of a time limit comes with no message. */
const REVIEW_MS = 1000;

/** The board that has been released from a race that ended early. */
let released = "";

/**
 * Call once.
 * @param {Context} context
 */
export function followRaces(context) {
  const { session } = context;
  const groups = groupsOf(session);
  const log = h("div", { class: "visually-hidden race-log", "aria-live": "polite" });
  document.body.append(log);
  /** @type {Steward} */
  const steward = {
    ...context,
    feel: startFeel(context, () => groups.all.some(({ view }) => view.race)),
    announce(words) {
      const entry = log.appendChild(h("p", {}, words));
      setTimeout(() => entry.remove(), ENTRY_LIFE_MS);
    },
  };
  let scheduled = false;
  // A review changes the session, which must not happen while it is handing out a view.
  const review = () => {
    if (scheduled) return;
    scheduled = true;
    queueMicrotask(() => {
      scheduled = false;
      const known = groups.all.filter(({ current }) => current);
      for (const group of known) {
        releaseBoard(context, group);
        startRacer(steward, group);
        commentate(steward, group);
      }
      callMember(steward, known);
    });
  };
  groups.subscribe(review);
  session.subscribe(review);
  setInterval(review, REVIEW_MS);
}

/**
 * A board knows only its race's time limit. If the caller ends the race sooner, the board is given
 * up, so that it stops its clock and takes hints.
 * @type {(context: Context, group: Group) => void}
 */
function releaseBoard({ session }, { view: { id, race } }) {
  const { racing, solved, puzzle } = session.view;
  const origin = puzzle?.origin;
  if (!racing || solved || origin?.kind !== "race" || origin.group !== id || !race) return;
  const over = race.number === origin.race ? race.state === "over" : race.number > origin.race;
  if (!over || released === puzzle?.id) return;
  released = puzzle?.id ?? "";
  session.request({ type: "give-up", group: id, race: origin.race }).catch(({ code }) => {
    if (code === "offline") released = "";
  });
}
