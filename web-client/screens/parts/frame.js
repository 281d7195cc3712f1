// What surrounds a page: Back, its title and the way Home, and on a wide window a rail of places.

import { h } from "../../ui/dom.js";
import { ICONS, icon } from "../../ui/icons.js";
import { piece } from "../../ui/pieces.js";
import { t } from "../../ui/text.js";
import { PAGE_ICONS } from "./icons.js";
import { link } from "./widgets.js";

/** @import { ScreenName } from "../../routes.js" */
/** @import { Context } from "../../shell/router.js" */

/** @typedef {ScreenName & keyof typeof PAGE_ICONS} Place */

/** @type {Place[]} */
const RAIL = [
  "home",
  "calendar",
  "table",
  "levels",
  "puzzles",
  "stats",
  "invite",
  "devices",
  "settings",
  "how-to-play",
];

/** @param {ScreenName} name */
export const nameOfPlace = (name) => t(`pages.place.${name}`);

/** @param {string} label */
const round = (label) => ({ class: "button round quiet", "aria-label": label, title: label });

/**
 * A link that shows only its place's icon.
 * @param {Context} context
 * @param {Place} name
 */
export function roundLink(context, name) {
  return link(context, [name], round(nameOfPlace(name)), icon(PAGE_ICONS[name]));
}

/**
 * @param {Context} context
 * @param {string} title
 * @param {HTMLElement} body
 * @param {{ wide?: boolean, bare?: boolean }} options
 */
export function frame(context, title, body, { wide, bare }) {
  const head = h(
    "header",
    { class: "page-head" },
    h("button", { ...round(t("pages.back")), onclick: context.back }, icon(ICONS.back)),
    h("h1", { tabindex: -1 }, title),
    roundLink(context, "home"),
    roundLink(context, "board"),
  );
  return h(
    "div",
    { class: `page screen${wide ? " wide" : ""}` },
    !bare && rail(context),
    h("main", { "aria-label": title }, !bare && head, body),
  );
}

/** @param {Context} context */
function rail(context) {
  const here = location.pathname + location.search + location.hash;
  /** @param {Place} name */
  const item = (name) => {
    const attributes = { "aria-current": context.addressOf(name) === here && "page" };
    return (
      context.mayOpen(name) &&
      link(context, [name], attributes, icon(PAGE_ICONS[name]), nameOfPlace(name))
    );
  };
  return h(
    "nav",
    { class: "rail", "aria-label": t("pages.places") },
    h("p", { class: "brand" }, h("span", { class: "portrait" }, piece()), t("common.name")),
    RAIL.map(item),
    link(context, ["board"], { class: "button primary" }, nameOfPlace("board")),
  );
}
