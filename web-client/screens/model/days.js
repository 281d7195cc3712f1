// Calendar days, written `2026-12-25`.
// A day is the player's own. Arithmetic is done at UTC, where every day is 24 hours long.

import { formatDate } from "../../ui/format.js";

/** @type {Intl.DateTimeFormatOptions} */
export const IN_FULL = { weekday: "long", day: "numeric", month: "long" };

const DAY_MS = 86_400_000;

/** @param {string} day */
const midnight = (day) => new Date(`${day}T00:00:00Z`);

/** @param {Date} date */
const written = (date) => date.toISOString().slice(0, 10);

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

/** @param {string} day */
export const mondayOf = (day) => addDays(day, -((midnight(day).getUTCDay() + 6) % 7));

/**
 * The month that holds `day`, padded with nulls. Weeks start on Monday, as the puzzles' difficulty does.
 * @param {string} day
 * @returns {(string | null)[][]}
 */
export function weeksOf(day) {
  const first = addMonths(day, 0);
  const next = addMonths(day, 1);
  const weeks = [];
  for (let monday = mondayOf(first); monday < next; ) {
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
  return formatDate(midnight(day), { ...parts, timeZone: "UTC" });
}
