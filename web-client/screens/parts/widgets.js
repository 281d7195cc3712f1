// Small pieces of page that several screens use.

import { h } from "../../ui/dom.js";
import { formatDate } from "../../ui/format.js";
import { ICONS, icon } from "../../ui/icons.js";
import { piece } from "../../ui/pieces.js";
import { t } from "../../ui/text.js";

/** @import { Child } from "../../ui/dom.js" */

let groups = 0;

/**
 * The cat, with something to say.
 * @param {"calm" | "happy" | "upset"} mood
 * @param {...Child} children
 */
export function scene(mood, ...children) {
  const cat = h("div", { class: "portrait", "data-mood": mood !== "calm" && mood }, piece());
  return h("div", { class: "scene" }, cat, children);
}

/**
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function section(title, ...children) {
  return h("section", { class: "part" }, h("h2", {}, title), ...children);
}

/**
 * An icon on a tinted tile.
 * @param {string} path
 * @param {string} [tint]
 */
export function emblem(path, tint) {
  return h("span", { class: "emblem", "data-tint": tint }, icon(path));
}

/** @param {...Child} children */
export function aside(...children) {
  return h("p", { class: "muted small" }, children);
}

/**
 * A name over a line of detail, filling a `.row`.
 * @param {Child | Child[]} name
 * @param {Child | Child[]} [detail]
 */
export function caption(name, detail) {
  return h(
    "span",
    { class: "grow caption" },
    h("span", {}, name),
    detail && " ",
    detail && h("span", { class: "muted small" }, detail),
  );
}

/**
 * A link to another screen, which can also be opened in a new tab.
 * @param {import("../../shell/router.js").Context} context
 * @param {[name: import("../../routes.js").ScreenName, argument?: string]} to
 * @param {import("../../ui/dom.js").Attributes} attributes
 * @param {...(Child | Child[])} children
 */
export function link(context, to, attributes, ...children) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    context.open(...to);
  };
  const href = context.addressOf(...to);
  return h("a", { href, "data-key": href, ...attributes, onclick }, ...children);
}

/**
 * A list item that leads to another screen.
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function linkRow(label, onclick) {
  const attributes = { class: "row", "data-key": label, onclick };
  return h("li", {}, h("button", attributes, caption(label), icon(ICONS.next)));
}

/**
 * Large numbers side by side.
 * @param {[label: string, value: string | number][]} entries
 */
export function figures(entries) {
  const figure = (/** @type {(typeof entries)[0]} */ [label, value], /** @type {number} */ at) =>
    h(
      "div",
      { class: "card", "data-tint": ["peach", "pink", "lilac", "blue"][at] },
      h("dt", {}, label),
      h("dd", {}, String(value)),
    );
  return h("dl", { class: "figures" }, entries.map(figure));
}

/**
 * A group of radio buttons, drawn as one bar.
 * @template {string | number} T
 * @param {string} label
 * @param {[value: T, ...content: Child[]][]} options
 * @param {(value: T) => void} choose
 */
export function choices(label, options, choose) {
  const name = `choices-${++groups}`;
  const labels = options.map(([value, ...content]) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name, value, onchange: () => choose(value) }),
      content,
    ),
  );
  const element = h("div", { class: "choices", role: "radiogroup", "aria-label": label }, labels);
  /** @param {T} value */
  const check = (value) => {
    for (const input of element.querySelectorAll("input"))
      input.checked = input.value === `${value}`;
  };
  return { element, check };
}

/**
 * A moment as briefly as will do: the time for today, the date for any other day.
 * @param {number} time
 */
export function formatMoment(time) {
  const [date, now] = [new Date(time), new Date()];
  if (date.toDateString() === now.toDateString()) {
    return t("pages.today-at", {
      time: formatDate(date, { timeStyle: "short" }),
    });
  }
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return formatDate(date, { day: "numeric", month: "short", year });
}
