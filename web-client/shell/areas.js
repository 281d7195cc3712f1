// The words and styles of the screens that load late. Those of one area come together.

import { h } from "../ui/dom.js";
import { LANGUAGE, loadMessages } from "../ui/text.js";

/** @type {Record<string, string[]>} Phrases come with their English, so the first board does without their files. */
const ALSO = { pages: ["server", "steps"], extras: ["steps"], race: ["groups"] };

/** @type {Map<string, Promise<unknown>>} */
const areas = new Map();

/**
 * Loads an area once. A failed load rejects, and is tried again by the next call.
 * @param {string} [area]
 */
export function loadArea(area = "pages") {
  if (!areas.has(area)) {
    const entry = /** @type {HTMLScriptElement} */ (document.querySelector("script[src]")).src;
    const href = new URL(`screens/styles/${area}.css`, entry).href;
    const link = h("link", { rel: "stylesheet", href });
    const styled = new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
    document.head.append(link);
    const worded = [area, ...(ALSO[area] ?? [])].map((name) =>
      loadMessages(new URL(`text/${LANGUAGE}/${name}.json`, entry)),
    );
    const loading = Promise.all([styled, ...worded]).catch((error) => {
      link.remove();
      areas.delete(area);
      throw error;
    });
    areas.set(area, loading);
  }
  return areas.get(area);
}
