// Opens the puzzle of a `#puzzle=` link, or says why it cannot be played.

import { t } from "../../ui/text.js";
import { play } from "../parts/data.js";
import { Screen } from "../parts/screen.js";
import { Verdict } from "./verdict.js";

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {string} [rows] As in the link, with dashes between.
 */
export function show(context, rows = "") {
  const screen = new Screen(context, t("make.shared.title"));
  const verdict = new Verdict(context, screen);
  verdict.restMs = 0;
  verdict.onChecked = (checked) => {
    if (checked?.solutions === 1 && screen.isOpen) play(context, checked.puzzle);
  };
  screen.show(verdict.element);
  verdict.check(rows.replaceAll("-", "\n"));
}
