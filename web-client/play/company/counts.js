// A count of spectators in a few characters.

import { LOCALE } from "../../ui/text.js";

/** @type {Intl.NumberFormat | undefined} */
let format;

/**
 * `7`, `340`, `1.2K`.
 * @param {number} count
 */
export function shortCount(count) {
  format ??= new Intl.NumberFormat(LOCALE, { notation: "compact" });
  return format.format(count);
}
