// A link that opens a puzzle in someone else's save. It holds the layout, and nothing of this save.

import { api } from "../../ui/api.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { handover } from "./links.js";

/** @type {(fragment: string) => import("../../sync/wire.js").SharedLink} */
const onThisPage = (fragment) => ({
  url: new URL(fragment, location.href).href,
  key: "",
  qr: [],
  local: false,
});

/** @param {import("../../sync/wire.js").SharedLink} link */
const show = (link) => handover(t("pages.send.link"), link, h("p", {}, t("pages.send.terms")));

/**
 * The link, ready to hand over.
 * @param {string[]} rows
 */
export async function puzzleLink(rows) {
  // Only the QR code and the site's public address need the server.
  const offline = () => onThisPage(`#puzzle=${rows.join("-")}`);
  return show(await api("api/puzzles/link", { rows }).catch(offline));
}

/**
 * The same for the selected puzzle. A covered daily goes by its date, so that nobody reads it off the link.
 * @param {import("../../sync/types.js").View} view
 */
export async function selectedLink({ puzzle, cover }) {
  if (cover && puzzle?.origin.kind === "daily")
    return show(onThisPage(`#daily=${puzzle.origin.date}`));
  return puzzleLink(puzzle?.rows ?? []);
}
