// Names that the server makes up, in the reader's language. They are stored and sent in English,
// so each is known by its form. What someone typed is left as it is.

import { formatDate } from "./format.js";
import { knows, t } from "./text.js";

const MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";

/**
 * `Level 12`, `Daily, 5 Jan 2026`, `Race, 5 Jan`, a built-in title, or a made-up name and its number.
 * @param {{ name: string, origin?: { kind: string, starts?: number } }} puzzle
 */
export function namePuzzle({ name, origin }) {
  if (origin?.starts) {
    const date = formatDate(new Date(origin.starts), { day: "numeric", month: "short" });
    return t("name.race", { date });
  }
  const key = `name.puzzle.${name.toLowerCase().replaceAll(" ", "-")}`;
  if (origin?.kind !== "host" && knows({ key })) return t(key);
  const [, day, month, year] = /^Daily, (\d+) (\w+) (\d+)$/.exec(name) ?? [];
  if (day) {
    const date = new Date(Number(year), MONTHS.indexOf(month) / 3, Number(day), 12);
    const words = formatDate(date, { day: "numeric", month: "short", year: "numeric" });
    return t("name.daily", { date: words });
  }
  const [, words = name, number] = /^(.+) (\d+)$/.exec(name) ?? [];
  if (words === "Level") return t("name.level", { number });
  return number ? `${madeUp(words)} ${number}` : madeUp(name);
}

/**
 * The player, to a guest, or a guest who has not given a name.
 * @param {{ name: string, guest?: boolean }} person
 */
export function namePerson({ name, guest }) {
  return !guest && name === "Host" ? t("name.host") : madeUp(name);
}

/**
 * `Bold Bengal`. The noun's message asks for the form of the adjective that agrees with it.
 * @param {string} name
 */
function madeUp(name) {
  const [, first = "", second = ""] = /^([A-Z][a-z]+) ([A-Z][a-z]+)$/.exec(name) ?? [];
  const [mood, noun] = [`name.mood.${first.toLowerCase()}`, `name.noun.${second.toLowerCase()}`];
  const known = knows({ key: mood }) && knows({ key: noun });
  return known ? t(noun, { mood: (form) => t(mood, { form }) }) : name;
}
