// Opens the level that the address names, and says so if there is none.

import { t } from "../../ui/text.js";
import { Screen } from "../parts/screen.js";
import { playLevel } from "./level-data.js";

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {string} [number]
 */
export function show(context, number) {
  if (!number) return context.open("levels");
  const screen = new Screen(context, t("learn.levels"));
  screen.load(
    () => playLevel(context, number, () => screen.isOpen),
    () => {},
  );
}
