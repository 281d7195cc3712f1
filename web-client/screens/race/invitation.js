// A lobby's links: the Group link for friends, and on request the watch link for a big screen.

import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { groupLink } from "../parts/group-link.js";

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {import("../parts/screen.js").Screen} screen
 * @param {string} group
 */
export function invitation(context, screen, group) {
  const more = h("details", {}, h("summary", {}, t("groups.link.watch.show")));
  const reveal = () => more.append(groupLink(context, screen, group, "watch").element);
  more.addEventListener("toggle", reveal, { once: true });
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, t("race.invite")),
    groupLink(context, screen, group).element,
    more,
  );
}
