// `#daily` opens today's puzzle and `#daily=2026-12-25` that day's, for a newcomer as for anyone else.

import { dayAt } from "../sync/clock.js";
import { t } from "../ui/text.js";
import { playDaily } from "./parts/daily-card.js";
import { Screen } from "./parts/screen.js";

/**
 * @param {import("../shell/router.js").Context} context
 * @param {string} [day]
 */
export function show(context, day = dayAt(Date.now())) {
  const screen = new Screen(context, t("pages.place.calendar"));
  screen.load(
    () => playDaily(context, screen, encodeURIComponent(day)),
    () => {},
  );
}
