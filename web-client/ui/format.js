// Times, dates, lists, puzzles and ranks in words.

import { LOCALE, t } from "./text.js";

/**
 * A duration as a clock shows it: `0:07`, `12:34`, `1:02:03`.
 * @param {number} ms
 */
export function formatTime(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  /** @param {number} count */
  const pad = (count) => String(count % 60).padStart(2, "0");
  return minutes < 60
    ? `${minutes}:${pad(seconds)}`
    : `${Math.floor(minutes / 60)}:${pad(minutes)}:${pad(seconds)}`;
}

/**
 * `8×8 · Hard`.
 * @param {{ size: number, grade?: string | null }} puzzle
 */
export function describePuzzle({ size, grade }) {
  return t("play.puzzle", { size, grade });
}

/**
 * Whether a solve is ranked, or why not, as a badge: `Assisted`.
 * @param {string} rank
 */
export function nameRank(rank) {
  return t("play.rank", { rank: rank.replaceAll("-", "") });
}

/**
 * `Ann, Bo and Cy`.
 * @param {Iterable<string>} names
 */
export function formatList(names) {
  return new Intl.ListFormat(LOCALE).format(names);
}

/**
 * @param {Date} date
 * @param {Intl.DateTimeFormatOptions} options
 */
export function formatDate(date, options) {
  return date.toLocaleString(LOCALE, options);
}

/**
 * The number on a calendar. As a date, Chinese, Japanese and Korean would add a word to it.
 * @param {string} day Such as `2026-01-05`.
 */
export const dayOfMonth = (day) => String(Number(day.slice(8)));
