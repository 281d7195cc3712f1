// What stands in the way of making or joining a group, said before the player has typed anything.

import { fill, h } from "../../ui/dom.js";
import { say, t } from "../../ui/text.js";
import { isOffline } from "./screen.js";

/**
 * A note that is hidden while there is nothing to say.
 * @param {import("../../shell/router.js").Context} context
 * @param {import("./screen.js").Screen} screen
 */
export function obstacle({ session }, screen) {
  const note = h("p", { class: "callout small", role: "status" });
  /** @param {import("../../sync/types.js").View} view */
  const wordsFor = (view) => {
    if (!session.can("follow")) return t("groups.none.old");
    if (isOffline(view)) return t("groups.none.offline");
    const { kind, problem } = view.status;
    return kind === "unkept" && (problem ? say(problem) : t("groups.unkept"));
  };
  screen.follow(wordsFor, (words) => {
    fill(note, words).hidden = !words;
  });
  return note;
}
