// The menu: the way to every other screen that this role may open.

import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { ICONS, icon } from "../ui/icons.js";
import { t } from "../ui/text.js";
import { heartsOffer } from "./cards.js";

/** @import { ScreenName as Screen } from "../routes.js" */

/** @type {[screen: Screen | "hearts", icon: string][][]} */
const GROUPS = [
  [
    ["puzzles", ICONS.puzzles],
    ["calendar", "M4 6h16v14H4zM4 11h16M8 3v4M16 3v4"],
    ["new", "M12 5v14M5 12h14"],
    ["own", "M4 20l1-5L16 4l4 4L9 19z"],
    ["stats", "M6 20v-7M12 20V5M18 20V10"],
    ["replay", ICONS.play],
    ["hearts", ICONS.heart],
  ],
  [
    ["invite", ICONS.eye],
    ["together", "M9 5a3 3 0 1 0 .01 0M3 20a6 6 0 0 1 12 0M16 5a3 3 0 0 1 0 6M18 15q3 1 3 5"],
    ["add-device", "M7 3h10v18H7zM12 9v6M9 12h6"],
    ["devices", "M5 6h14v10H5zM2 19h20"],
  ],
  [
    ["settings", "M4 8h16M4 16h16M9 5v6M15 13v6"],
    ["how-to-play", "M8 8a4 4 0 1 1 6 3.5q-2 1-2 3.5M12 20v.01"],
    ["privacy", "M5 11h14v9H5zM8 11V8a4 4 0 0 1 8 0v3"],
    ["feedback", "M4 5h16v11h-9l-5 4v-4H4z"],
  ],
];

/** @param {import("../shell/router.js").Context} context */
export function show({ session, open, mayOpen }) {
  const groups = GROUPS.map((group) =>
    group.flatMap(([screen, path]) => {
      const offer =
        screen === "hearts"
          ? heartsOffer(session)
          : { label: t(`play.menu.${screen}`), run: () => open(screen) };
      if (!offer || (screen !== "hearts" && !mayOpen(screen))) return [];
      const onclick = () => {
        dialog.close();
        offer.run();
      };
      return h("button", { class: "button", onclick }, icon(path), offer.label);
    }),
  );
  const dialog = openDialog(
    t("play.menu"),
    groups.map((buttons) => buttons.length > 0 && h("div", { class: "menu" }, buttons)),
  );
}
