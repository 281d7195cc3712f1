// Tiles that lead to other pages.

import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { nameOfPlace } from "./frame.js";
import { PAGE_ICONS } from "./icons.js";
import { emblem, link } from "./widgets.js";

const TINTS = {
  screenshot: "lilac",
  levels: "mint",
  calendar: "yellow",
  new: "peach",
  puzzles: "blue",
  own: "yellow",
  "new-group": "blue",
  invite: "pink",
  "race-friends": "peach",
  stats: "lilac",
  devices: "mint",
  "how-to-play": "yellow",
};

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {(keyof typeof TINTS)[]} names Those that this role may not open are left out.
 * @param {boolean} [brief] Whether to show only the names.
 */
export function ways(context, names, brief) {
  const tiles = names.filter(context.mayOpen).map((name) => {
    const about = h("span", { id: `about-${name}`, class: "muted small" }, t(`pages.way.${name}`));
    const opener = link(
      context,
      [name],
      { class: "opener", "aria-describedby": about.id },
      nameOfPlace(name),
    );
    const words = h("span", { class: "grow" }, opener, about);
    return h("div", { class: "card way" }, emblem(PAGE_ICONS[name], TINTS[name]), words);
  });
  return tiles.length > 0 && h("div", { class: brief ? "ways brief" : "ways" }, tiles);
}
