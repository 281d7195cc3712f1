// What stands in the way of making or joining a group, said before the player has typed anything.

import { fill, h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { isOffline } from "./screen.js";

/**
 * A note that is hidden while there is nothing to say.
 * @param {import("../../shell/router.js").Context} context
 * @param {import("./screen.js").Screen} screen
 */
export function obstacle({ session }, screen) {
  const note = h("p", { class: "callout small", role: "status" });
  /** @param {import("../../sync/types.js").View} view */
  const keyFor = (view) => {
    if (!session.can("follow")) return "groups.none.old";
    if (isOffline(view)) return "groups.none.offline";
    return view.status.kind === "unkept" && "groups.unkept";
  };
  screen.follow(keyFor, (key) => {
    fill(note, key && t(key)).hidden = !key;
  });
  return note;
}
