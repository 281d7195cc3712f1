// Handing over a link: a box to copy or share it from, its QR code, and a warning when it will not
// travel.

import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { qrCode } from "../../ui/qr.js";
import { parts, t } from "../../ui/text.js";
import { PAGE_ICONS } from "./icons.js";

/** @import { SharedLink } from "../../sync/wire.js" */

/**
 * Copies a field's text, and says how that went. Plain HTTP has no clipboard API, but the old
 * command works there.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return t("pages.link.copied");
  } catch {
    field.focus();
    field.select();
    return t(document.execCommand("copy") ? "pages.link.copied" : "pages.link.selected");
  }
}

/**
 * Buttons that copy a field's text and, where the system has a share sheet, open that.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {ShareData} shared
 * @param {Element} status Says how it went.
 */
export function copyAndShare(field, shared, status) {
  const copyIt = async () => fill(status, await copy(field));
  // Closing the sheet is no failure. If it cannot open, the text is copied instead.
  const share = () =>
    navigator.share(shared).catch(({ name }) => (name === "AbortError" ? undefined : copyIt()));
  const sheet = "share" in navigator;
  return [
    h(
      "button",
      { class: sheet ? "button" : "button primary", onclick: copyIt },
      t("pages.link.copy"),
    ),
    sheet &&
      h(
        "button",
        { class: "button primary", onclick: share },
        icon(PAGE_ICONS.share),
        t("pages.link.share"),
      ),
  ];
}

/**
 * A link in a read-only text box, with its buttons.
 * @param {string} label
 * @param {string} url
 */
export function copyBox(label, url) {
  /** @type {HTMLInputElement} */
  const field = h("input", {
    class: "field",
    readonly: true,
    dir: "ltr",
    value: url,
    onfocus: () => field.select(),
  });
  const status = h("span", { class: "copied small", role: "status" });
  return h(
    "div",
    { class: "field-row" },
    h("label", { class: "labelled" }, label, field),
    h("div", { class: "actions" }, copyAndShare(field, { url }, status)),
    status,
  );
}

/**
 * What the host must do before another machine can open a link, if anything.
 * @param {SharedLink} link
 */
export function reachNote({ local, url }) {
  if (!local) return null;
  const command = `meowdoku serve --listen 0.0.0.0:${new URL(url).port || 8080}`;
  const code = (/** @type {string} */ text) => h("code", { dir: "ltr" }, text);
  const values = { command: code(command), flag: code("--public-url") };
  return h(
    "div",
    { class: "callout small" },
    h("strong", {}, t("pages.link.local")),
    h("p", {}, parts("pages.link.local.remedy", values)),
  );
}

/**
 * All of it together.
 * @param {string} label
 * @param {SharedLink} link
 * @param {...import("../../ui/dom.js").Child} beside What stands beside the QR code.
 */
export function handover(label, link, ...beside) {
  return [
    h(
      "div",
      { class: "handover" },
      link.qr.length > 0 && qrCode(link, t("pages.link.qr")),
      h("div", {}, beside),
    ),
    copyBox(label, link.url),
    reachNote(link),
  ];
}
