// `#daily`: opens today's puzzle, for a newcomer as for anyone else.

import { dayAt } from "../sync/clock.js";
import { t } from "../ui/text.js";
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
