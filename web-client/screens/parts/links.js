// Handing over a link: a box to copy it from, its QR code, and a warning when it will not travel.

import { fill, h, svg } from "../../ui/dom.js";

/** @import { SharedLink } from "../../sync/wire.js" */

/** Blank modules that a scanner needs around a QR code. */
const QUIET_ZONE = 4;

/**
 * Copies a field's text, and says how that went. Plain HTTP has no clipboard API, but the old
 * command works there.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export async function copy(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return "Copied.";
  } catch {
    field.focus();
    field.select();
    return document.execCommand("copy") ? "Copied." : "The text is selected, ready to copy.";
  }
}

/**
 * A read-only text box with a copy button.
 * @param {string} label
 * @param {string} value
 */
export function copyBox(label, value) {
  /** @type {HTMLInputElement} */
  const field = h("input", {
    class: "field",
    readonly: true,
    value,
    onfocus: () => field.select(),
  });
  const status = h("span", { class: "copied small", role: "status" });
  const onclick = async () => fill(status, await copy(field));
  return h(
    "div",
    { class: "field-row" },
    h("label", { class: "labelled" }, label, field),
    h("button", { class: "button primary", onclick }, "Copy"),
    status,
  );
}

/** @param {SharedLink} link */
export function qrCode({ qr }) {
  const runs = qr.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  const side = qr.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  const attributes = { class: "qr", viewBox, role: "img", "aria-label": "QR code" };
  return svg("svg", attributes, svg("path", { d: runs.join("") }));
}

/**
 * What the host must do before another machine can open a link, if anything.
 * @param {SharedLink} link
 */
export function reachNote({ local, url }) {
  if (!local) return null;
  const command = `meowdoku serve --listen 0.0.0.0:${new URL(url).port || 8080}`;
  return h(
    "div",
    { class: "callout small" },
    h("strong", {}, "Only this computer can open this link."),
    h("p", {}, "For a phone on the same network to reach it, start the server with"),
    h("code", {}, command),
    h("p", {}, "Behind a proxy, give its address with ", h("code", {}, "--public-url"), "."),
  );
}
