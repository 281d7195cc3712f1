// The controls that Invite's panels share.

import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { caption } from "../parts/widgets.js";

/** @import { Tools } from "../invite.js" */

/**
 * A labelled switch, as a line of a `.list`.
 * @param {string} label
 * @param {string} about
 * @param {import("../../ui/dom.js").Attributes} attributes Those of its checkbox.
 */
export function switchRow(label, about, attributes) {
  const input = h("input", { type: "checkbox", class: "switch", "data-key": label, ...attributes });
  return h("div", {}, h("label", { class: "row" }, caption(label, about), input));
}

/**
 * The button that ends every link of a kind.
 * @param {Tools} tools
 * @param {"watch" | "together"} way
 */
export function endButton({ context, screen }, way) {
  const end = async () => {
    const { session } = context;
    await session.request({ type: way === "watch" ? "stop-sharing" : "end-invitation" });
    // The tally would go on showing spectators who have been sent away.
    if (way === "watch" && session.view.board?.asked) session.dismiss();
    context.notify(t(`invite.${way}.ended`));
  };
  return screen.button(t(`invite.${way}.end`), end, "error");
}
