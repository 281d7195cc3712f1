// Reading a group's tables: who each row is, and which rows a short list keeps.

/** @import { GroupView, MemberInfo, Table } from "../sync/wire.js" */

/** How many days' tables the server keeps, today's included. */
const DAYS_KEPT = 35;

/** @type {(day: string, today: string) => boolean} */
export const hasTable = (day, today) =>
  day <= today && Date.parse(today) - Date.parse(day) < DAYS_KEPT * 86_400_000;

/**
 * Gives each row its member. A table that was asked for can name someone who has since left.
 * @template {{ member: string }} Row
 * @param {Row[]} rows
 * @param {GroupView} view
 * @returns {(Row & { who: MemberInfo })[]}
 */
export function withMembers(rows, { members }) {
  const byId = new Map(members.map((member) => [member.id, member]));
  return rows.flatMap((row) => {
    const who = byId.get(row.member);
    return who ? { ...row, who } : [];
  });
}

/** @type {(table: Table, member: string) => Table["rows"][number] | undefined} */
export const rowOf = ({ rows }, member) => rows.find((row) => row.member === member);

/** @type {(table: Table, member: string) => boolean} */
export const hasSolved = (table, member) => rowOf(table, member)?.state === "solved";

/**
 * A standing's rows with their places. Equal points share one, and no points have none.
 * @template {{ points: number }} Row
 * @param {Row[]} rows In order of points.
 */
export function placed(rows) {
  return rows.map((row) => ({
    ...row,
    place: row.points ? rows.findIndex(({ points }) => points === row.points) + 1 : undefined,
  }));
}

/**
 * The first rows, and those further down that must not be missed. A single row is never left out,
 * since saying so would take as much room.
 * @template Row
 * @param {Row[]} rows
 * @param {number} count
 * @param {(row: Row) => boolean} needed
 */
export function shortList(rows, count, needed) {
  const kept = rows.filter((row, at) => at < count || needed(row));
  return kept.length + 1 < rows.length ? kept : rows;
}
