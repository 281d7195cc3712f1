// What surrounds a page: Back, its title and the way Home, and on a wide window a rail of places.

import { h } from "../../ui/dom.js";
import { ICONS, icon } from "../../ui/icons.js";
import { piece } from "../../ui/pieces.js";
import { t } from "../../ui/text.js";
import { PAGE_ICONS } from "./icons.js";
import { link } from "./widgets.js";

/** @import { ScreenName } from "../../routes.js" */
/** @import { Context } from "../../shell/router.js" */

/** @type {[ScreenName, icon: string][]} */
export const PLACES = [
  ["puzzles", PAGE_ICONS.puzzles],
  ["calendar", PAGE_ICONS.calendar],
  ["stats", PAGE_ICONS.stats],
  ["invite", PAGE_ICONS.invite],
  ["devices", PAGE_ICONS.devices],
  ["settings", PAGE_ICONS.settings],
  ["how-to-play", PAGE_ICONS.help],
];

/** @param {ScreenName} name One of `PLACES`, `home` or `board`. */
export const nameOfPlace = (name) => t(`pages.place.${name}`);

/**
 * @param {Context} context
 * @param {string} title
 * @param {HTMLElement} body
 * @param {{ wide?: boolean, bare?: boolean }} options
 */
export function frame(context, title, body, { wide, bare }) {
  /** @type {(label: string) => Record<string, string>} */
  const round = (label) => ({ class: "button round quiet", "aria-label": label, title: label });
  const head = h(
    "header",
    { class: "page-head" },
    h("button", { ...round(t("pages.back")), onclick: context.back }, icon(ICONS.back)),
    h("h1", { tabindex: -1 }, title),
    link(context, ["home"], round(nameOfPlace("home")), icon(PAGE_ICONS.home)),
    link(context, ["board"], round(nameOfPlace("board")), icon(PAGE_ICONS.board)),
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
  /** @param {[ScreenName, string]} place */
  const item = ([name, path]) => {
    const attributes = { "aria-current": context.addressOf(name) === here && "page" };
    return (
      context.mayOpen(name) && link(context, [name], attributes, icon(path), nameOfPlace(name))
    );
  };
  return h(
    "nav",
    { class: "rail", "aria-label": t("pages.places") },
    h("p", { class: "brand" }, h("span", { class: "portrait" }, piece()), t("common.name")),
    item(["home", PAGE_ICONS.home]),
    PLACES.map(item),
    link(context, ["board"], { class: "button primary" }, nameOfPlace("board")),
  );
}
