// Let them watch. A link that shows the past is a second link, so that turning it on gives nothing
// more to those who hold the first.

import { h, set } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { ask } from "../parts/data.js";
import { handover } from "../parts/links.js";
import { aside } from "../parts/widgets.js";
import { endButton, switchRow } from "./controls.js";

/** @import { Scope } from "../../sync/wire.js" */
/** @import { MakePanel } from "../invite.js" */

/**
 * What each live watch link shows. The first release has one kind, which shows all.
 * @param {import("../../sync/types.js").View} view
 * @returns {Scope[]}
 */
export const liveScopes = ({ access }) => access?.scopes ?? (access?.sharing ? ["all"] : []);

/** @type {MakePanel} */
export function watchPanel(tools) {
  const { session } = tools.context;
  const wide = !session.can("scope") || String(liveScopes(session.view)) === "all";
  return linkPanel(wide ? "all" : "board")(tools);
}

/** @type {(scope: Scope) => MakePanel} */
const linkPanel = (scope) => async (tools) => {
  const { context, screen, replace } = tools;
  const { session } = context;
  const narrows = session.can("scope");
  const link = await ask(session, { type: "share", ...(narrows && { scope }) }, "link");
  const other = scope === "all" ? "board" : "all";

  // The switch moves once its link is on show, so it never stands beside the other one.
  const past = switchRow(t("invite.watch.past"), t("invite.watch.past.about"), {
    checked: scope === "all",
    onclick: screen.action(() => replace(linkPanel(other))),
  });
  const stopOther = async () => {
    await session.request({ type: "stop-sharing", scope: other });
    context.notify(t("invite.watch.other.ended"));
  };
  const note = h(
    "div",
    { class: "callout small" },
    h("p", {}, t(`invite.watch.other.${other}`)),
    screen.button(t("invite.watch.other.end"), stopOther, "error"),
  );
  screen.follow(liveScopes, (scopes) => set(note, { hidden: !scopes.includes(other) }));
  return {
    content: [
      ...handover(t("invite.watch.link"), link, h("p", {}, t(`invite.watch.terms.${scope}`))),
      narrows ? h("div", { class: "list" }, past) : aside(t("invite.watch.old")),
      note,
      endButton(tools, "watch"),
    ],
    holds: (view) => liveScopes(view).includes(scope),
  };
};
