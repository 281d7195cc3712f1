// Best and usual times, by size and grade.

import { plural } from "../../ui/format.js";

/** @import { Grade, SolveInfo } from "../../sync/wire.js" */

/** @typedef {{ count: number, best: number, usual: number }} Times */
/** @typedef {{ size: number, grade: Grade | null, times: Times }} Row */

/** @type {(Grade | null)[]} */
const GRADE_ORDER = ["easy", "medium", "hard", "expert", null];

/**
 * Whether a solve's time says something about the player: not when the answer was already known,
 * a friend helped, or play went on after the last heart.
 * @param {SolveInfo} solve
 */
export function ranks(solve) {
  return solve.first && !solve.shared && !solve.unranked;
}

/**
 * What sets a solve apart from a plain first one.
 * @param {SolveInfo} solve
 */
export function labelsOf({ assisted, shared, unranked, hearts, first }) {
  const labels = [
    assisted && "Assisted",
    shared && "Shared",
    unranked && "Unranked",
    !unranked && hearts !== null && `${plural(hearts, "heart")} left`,
    !first && "Repeat",
  ];
  return labels.filter((label) => label !== false);
}

/**
 * The usual time is the median, so that one board left open over lunch does not move it.
 * @param {number[]} durations At least one.
 * @returns {Times}
 */
function summarise(durations) {
  const sorted = durations.toSorted((a, b) => a - b);
  const middle = sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);
  return {
    count: sorted.length,
    best: sorted[0] ?? 0,
    usual: middle.reduce((sum, ms) => sum + ms, 0) / middle.length,
  };
}

/**
 * One row for each size and grade with a ranking solve, smallest and easiest first.
 * @param {SolveInfo[]} solves
 * @param {{ assisted: boolean }} which
 * @returns {Row[]}
 */
export function timesTable(solves, { assisted }) {
  /** @type {Map<string, { size: number, grade: Grade | null, durations: number[] }>} */
  const groups = new Map();
  for (const solve of solves) {
    if (!ranks(solve) || solve.assisted !== assisted) continue;
    const key = `${solve.size} ${solve.grade}`;
    const group = groups.get(key) ?? { size: solve.size, grade: solve.grade, durations: [] };
    group.durations.push(solve.ms);
    groups.set(key, group);
  }
  return [...groups.values()]
    .map(({ size, grade, durations }) => ({ size, grade, times: summarise(durations) }))
    .sort((a, b) => a.size - b.size || GRADE_ORDER.indexOf(a.grade) - GRADE_ORDER.indexOf(b.grade));
}
