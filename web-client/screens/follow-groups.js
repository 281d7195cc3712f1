// Starts what a member has wherever they are in the site. It runs once the save has a group or a name.

import { groupsOf } from "../groups/groups.js";

/** @param {import("../shell/router.js").Context} context */
export function show({ session, prefs }) {
  groupsOf(session);
  // A guest's page is in another's save, so it finds the name in the browser.
  session.subscribe(({ access }) => {
    if (access?.name && access.name !== prefs.values.name) prefs.set({ name: access.name });
  });
}
