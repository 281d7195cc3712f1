// Times, counts, puzzles and techniques in words.

import { t } from "./text.js";

export const TECHNIQUES = {
  "ruled-out": "Ruled out by a cat",
  single: "Only one square left",
  confinement: "Confined",
  "common-attack": "No room left",
  pair: "A pair",
  set: "A set",
  "what-if": "What if?",
  "deep-what-if": "What if?",
};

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
 * `1 edit`, `2 edits`.
 * @param {number} count
 * @param {string} one
 * @param {string} [many]
 */
export function plural(count, one, many = `${one}s`) {
  return `${count} ${count === 1 ? one : many}`;
}

/** @param {string} text */
export function capitalise(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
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
