// One of a group's links, ready to hand over. It fetches itself, and again now and then, since the
// maker may have replaced it and a dead link must not stay on show.

import { groupsOf } from "../../groups/groups.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { ask } from "./data.js";
import { handover } from "./links.js";
import { isOffline, messageOf } from "./screen.js";

const REFRESH_MS = 20_000;

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {import("./screen.js").Screen} screen
 * @param {string} group
 * @param {"join" | "watch"} [kind] The Group link, or the watch link.
 */
export function groupLink({ session }, screen, group, kind = "join") {
  const waiting = h("p", { class: "loading", role: "status" }, t("pages.loading"));
  const element = h("div", { class: "stack" }, waiting);
  let [asked, shown] = [0, ""];

  async function refresh() {
    const turn = ++asked;
    try {
      const links = await ask(
        session,
        { type: "group", group, ask: { type: "links" } },
        "group-links",
      );
      if (turn !== asked || links[kind].url === shown) return;
      shown = links[kind].url;
      const terms = h("p", { class: "small" }, t(`groups.link.${kind}.terms`));
      screen.refill(element, handover(t(`groups.link.${kind}`), links[kind], terms));
    } catch (error) {
      if (turn !== asked || shown) return;
      screen.refill(element, h("p", { class: "callout small" }, messageOf(error)));
    }
  }

  const groups = groupsOf(session);
  let headcount = 0;
  // Removing a member replaces the links.
  const recount = () => {
    const now = groups.get(group)?.view.members.length ?? headcount;
    if (now < headcount) refresh();
    headcount = now;
  };
  screen.closed.then(groups.subscribe(recount));
  screen.onChange(isOffline, (offline) => offline || refresh());
  screen.every(REFRESH_MS, () => !document.hidden && element.isConnected && refresh());
  refresh();
  return { element, refresh };
}
