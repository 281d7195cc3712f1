// Calendar days, written `2026-12-25`, and the streak of daily puzzles.
// A day is the player's own. Arithmetic is done at UTC, where every day is 24 hours long.

import { t } from "../../ui/text.js";

/** @import { SolveInfo } from "../../sync/wire.js" */

const DAY_MS = 86_400_000;

/** @param {string} day */
const midnight = (day) => new Date(`${day}T00:00:00Z`);

/** @param {Date} date */
const written = (date) => date.toISOString().slice(0, 10);

/**
 * The day on this device's calendar at a moment.
 * @param {number} time
 */
export function dayAt(time) {
  const date = new Date(time);
  return written(new Date(Date.UTC(date.getFullYear(), date.getMonth(), date.getDate())));
}

/**
 * @param {string} day
 * @param {number} count
 */
export function addDays(day, count) {
  return written(new Date(midnight(day).getTime() + count * DAY_MS));
}

/**
 * The first day of the month that lies `count` months from the one that holds `day`.
 * @param {string} day
 * @param {number} count
 */
export function addMonths(day, count) {
  const date = midnight(day);
  return written(new Date(Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + count, 1)));
}

/**
 * The month that holds `day`, padded with nulls. Weeks start on Monday, as the puzzles' difficulty does.
 * @param {string} day
 * @returns {(string | null)[][]}
 */
export function weeksOf(day) {
  const first = addMonths(day, 0);
  const next = addMonths(day, 1);
  const weeks = [];
  for (let monday = addDays(first, -((midnight(first).getUTCDay() + 6) % 7)); monday < next; ) {
    const week = Array.from({ length: 7 }, (_, offset) => addDays(monday, offset));
    weeks.push(week.map((each) => (each >= first && each < next ? each : null)));
    monday = addDays(monday, 7);
  }
  return weeks;
}

/**
 * @param {string} day
 * @param {Intl.DateTimeFormatOptions} parts
 */
export function formatDay(day, parts) {
  return midnight(day).toLocaleDateString(t("pages.locale"), { ...parts, timeZone: "UTC" });
}

/**
 * The first solve of each day's puzzle.
 * @param {SolveInfo[]} solves Oldest first.
 */
export function dailySolves(solves) {
  /** @type {Map<string, SolveInfo>} */
  const byDay = new Map();
  for (const solve of solves) {
    if (solve.origin.kind === "daily" && !byDay.has(solve.origin.date))
      byDay.set(solve.origin.date, solve);
  }
  return byDay;
}

/**
 * Days in a row whose puzzle was solved on the day or the next. The extra day forgives a solve that
 * runs past midnight and a change of time zone. Today's puzzle, while unsolved, breaks nothing.
 * @param {Map<string, SolveInfo>} solved
 * @param {string} today
 */
export function streaks(solved, today) {
  const kept = [...solved]
    .filter(([day, solve]) => dayAt(solve.at) <= addDays(day, 1))
    .map(([day]) => day);
  /** @type {Map<string, number>} The length of the streak that ends on each day. */
  const lengths = new Map();
  for (const day of kept.sort()) lengths.set(day, (lengths.get(addDays(day, -1)) ?? 0) + 1);
  return {
    current: lengths.get(today) ?? lengths.get(addDays(today, -1)) ?? 0,
    longest: Math.max(0, ...lengths.values()),
  };
}
