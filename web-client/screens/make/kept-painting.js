// The painting that this browser keeps between visits, and the way to put another in its place.

import { confirmDialog } from "../../ui/dialog.js";
import { t } from "../../ui/text.js";
import { keep, recall } from "../parts/data.js";
import { blank, isPainting, sizeOf } from "./painting.js";

/**
 * What came with a painting from a screenshot.
 * @typedef {object} Position
 * @property {string} marks
 * @property {import("../../ui/regions.js").Colour[]} colours For each of the painting's letters.
 */

/** @typedef {{ painting: string, position?: Position }} Start */

const KEY = "draft";

export function keptPainting() {
  const kept = recall(KEY);
  return isPainting(kept) ? kept : null;
}

/** @param {string} painting */
export const keepPainting = (painting) => keep(KEY, painting);

/**
 * Opens the editor on a painting, having asked if that would replace another.
 * @param {import("../../shell/router.js").Context} context
 * @param {Start} start
 */
export async function openEditor(context, start) {
  const kept = keptPainting();
  if (kept && kept !== start.painting && kept !== blank(sizeOf(kept))) {
    const why = t("make.replace.why", { size: sizeOf(kept) });
    if (!(await confirmDialog(t("make.replace.title"), why, t("make.replace.agree")))) return;
  }
  await context.open("editor", start);
}
