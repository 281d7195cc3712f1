// Tells a player who comes back to the board on a later day that there is a new daily puzzle.

import { dayAt } from "../sync/clock.js";
import { t } from "../ui/text.js";
import { isSolved, isUnderway } from "./model/progress.js";
import { keep, recall } from "./parts/data.js";
import { dailyProgress } from "./parts/lookup.js";
import { isOffline } from "./parts/screen.js";

/** @param {import("../shell/router.js").Context} context */
export function show({ session, notify, open }) {
  async function check() {
    const [today, seen] = [dayAt(Date.now()), recall("daily-seen")];
    if (document.hidden || isOffline(session.view) || seen >= today) return;
    if (!seen) return keep("daily-seen", today);
    const progress = await dailyProgress(session, today);
    // Home may have shown it meanwhile.
    if (recall("daily-seen") >= today) return;
    keep("daily-seen", today);
    const holds = () => session.view.puzzle?.id !== progress.puzzle.id;
    if (isSolved(progress) || isUnderway(progress)) return;
    const offer = { label: t("pages.daily.ready.play"), run: () => open("daily"), holds };
    notify(t("pages.daily.ready"), offer);
  }
  // After a failure, the next return to the page tries again.
  const attempt = () => check().catch(() => {});
  document.addEventListener("visibilitychange", attempt);
  attempt();
}
