// The link to a puzzle that the player has pasted or painted.

import { h } from "../ui/dom.js";
import { t } from "../ui/text.js";
import { puzzleLink, selectedLink } from "./parts/puzzle-link.js";
import { isOffline, Screen } from "./parts/screen.js";

/**
 * @param {import("../shell/router.js").Context} context
 * @param {string} [rows] With dashes between. By default, the selected puzzle's.
 */
export function show(context, rows) {
  const screen = new Screen(context, t("pages.send.title"));
  const { view } = context.session;
  const load = () =>
    screen.load(
      () => (rows ? puzzleLink(rows.split("-")) : selectedLink(view)),
      (content) => screen.show(h("div", { class: "card stack" }, content)),
    );
  load();
  // A link made offline lacks its QR code and the site's public address.
  screen.onChange(isOffline, (offline) => offline || load());
}
