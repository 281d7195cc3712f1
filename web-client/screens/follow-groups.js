// Starts what a member has wherever they are in the site. It runs once the save has a group or a name.

import { groupsOf } from "../groups/groups.js";
import { loadArea } from "../shell/areas.js";
import { loadLate } from "../ui/late.js";
import { reviewNotice } from "../ui/notices.js";
import { endingText } from "./parts/group-ending.js";

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const { session, prefs, notify } = context;
  const groups = groupsOf(session);
  const load = () => Promise.all([import("./race/steward.js"), loadArea("race")]);
  loadLate(load, true).then((loaded) => loaded?.[0].followRaces(context));
  /** @type {string[]} */
  let known = [];
  groups.subscribe(() => {
    // A group's own pages say so themselves.
    const ended = known.find((id) => groups.ending(id) && !location.hash.includes(id));
    // A group that moves to another save with this browser ends in the old one first.
    const holds = () => Boolean(ended && groups.ending(ended));
    if (ended && !session.view.ended) notify(endingText(groups, ended), { holds });
    reviewNotice();
    known = groups.all.map(({ view }) => view.id);
  });
  // A guest's page is in another's save, so it finds the name in the browser.
  session.subscribe(({ access, ended }) => {
    const name = ended === "save_deleted" || ended === "device_removed" ? "" : access?.name;
    if (name !== undefined && name !== prefs.values.name) prefs.set({ name });
  });
}
