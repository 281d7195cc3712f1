// `#daily`: opens today's puzzle, for a newcomer as for anyone else.

import { t } from "../ui/text.js";
import { dayAt } from "./model/days.js";
import { playDaily } from "./parts/daily-card.js";
import { Screen } from "./parts/screen.js";

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const screen = new Screen(context, t("pages.place.calendar"));
  screen.load(
    () => playDaily(context, screen, dayAt(Date.now())),
    () => {},
  );
}
