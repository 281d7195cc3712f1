// A link that opens a puzzle in someone else's save. It holds the layout, and nothing of this save.

import { api } from "../../ui/api.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { handover } from "./links.js";

/**
 * The link, ready to hand over.
 * @param {string[]} rows
 */
export async function puzzleLink(rows) {
  const url = new URL(`#puzzle=${rows.join("-")}`, location.href).href;
  // Only the QR code and the site's public address need the server.
  const link = await api("api/puzzles/link", { rows }).catch(() => ({ url, qr: [], local: false }));
  return handover(t("pages.send.link"), link, h("p", {}, t("pages.send.terms")));
}
