// Draws a link's QR code from the modules that the server worked out.

import { svg } from "./dom.js";

/** Blank modules that a scanner needs around a QR code. */
const QUIET_ZONE = 4;

/**
 * @param {{ qr: string[] }} link
 * @param {string} label
 */
export function qrCode({ qr }, label) {
  const runs = qr.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  const side = qr.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  const attributes = { class: "qr", viewBox, role: "img", "aria-label": label };
  return svg("svg", attributes, svg("path", { d: runs.join("") }));
}
