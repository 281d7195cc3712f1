// The words and styles of the screens that load late. Those of one area come together.

import { h } from "../ui/dom.js";
import { addMessages } from "../ui/text.js";

/** @type {Record<string, string[]>} The files of the phrases that an area is sent. */
const ALSO = {
  pages: ["server", "steps"],
  extras: ["company", "server", "steps"],
  make: ["formats"],
  race: ["groups"],
};

/** @type {Map<string, Promise<unknown>>} */
const areas = new Map();

/**
 * Loads an area once. A failed load rejects, and is tried again by the next call.
 * @param {string} [area]
 */
export function loadArea(area = "pages") {
  if (!areas.has(area)) {
    const href = addressOf(`screens/styles/${area}.css`);
    const link = h("link", { rel: "stylesheet", href });
    const styled = new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
    document.head.append(link);
    const worded = [area, ...(ALSO[area] ?? [])].map(loadWords);
    const loading = Promise.all([styled, ...worded]).catch((error) => {
      link.remove();
      areas.delete(area);
      throw error;
    });
    areas.set(area, loading);
  }
  return areas.get(area);
}

/**
 * Adds one file of the catalogue, in the page's language.
 * @param {string} name
 */
export async function loadWords(name) {
  const response = await fetch(addressOf(`text/${document.documentElement.lang}/${name}.json`));
  addMessages(await response.json());
}

/** @param {string} file */
const addressOf = (file) => new URL(`../${file}`, import.meta.url).href;
