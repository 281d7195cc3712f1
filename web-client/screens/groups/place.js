// The argument in the address of a group's page: `GROUP`, `GROUP.DAY` or `GROUP.DAY.MEMBER`.

import { dayAt } from "../../sync/clock.js";
import { addDays } from "../model/days.js";

export const today = () => dayAt(Date.now());

/** @param {string} [argument] */
export function readPlace(argument = "") {
  const [id = "", day = "", member = ""] = argument.split(".");
  const real = !Number.isNaN(Date.parse(`${day}T00:00Z`)) && addDays(day, 0) === day;
  return { id, day: real ? day : undefined, member };
}

/** @param {...(string | undefined)} pieces */
export const writePlace = (...pieces) => pieces.filter(Boolean).join(".");
