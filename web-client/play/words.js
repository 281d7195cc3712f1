// What the play screen says about units, conflicts, edits and the state of the save.

import { capitalise, plural } from "../ui/format.js";
import { regionOf } from "../ui/regions.js";

/** @import { Status } from "../sync/types.js" */
/** @import { Change, Conflict, Square, Unit } from "../sync/wire.js" */
/** @import { Layout } from "../ui/regions.js" */

/**
 * @param {Layout} puzzle
 * @param {Unit} unit
 */
export function nameUnit({ colours }, { kind, index }) {
  return kind === "region" ? `the ${colours[index]?.name} region` : `${kind} ${index + 1}`;
}

/** @param {Square} square */
export function nameSquare([row, column]) {
  return `row ${row + 1}, column ${column + 1}`;
}

/**
 * The unit that a conflict crowds; none for cats that touch.
 * @param {Layout} puzzle
 * @param {Conflict} conflict
 * @returns {Unit[]}
 */
export function crowdedBy(puzzle, { rule, squares: [square] }) {
  if (rule === "touching") return [];
  const index = { row: square[0], column: square[1], region: regionOf(puzzle, square) }[rule];
  return [{ kind: rule, index }];
}

/**
 * Names each broken rule once.
 * @param {Layout} puzzle
 * @param {Conflict[]} conflicts
 */
export function describeConflicts(puzzle, conflicts) {
  const sentences = conflicts
    .filter(({ rule }, at) => conflicts.findIndex((other) => other.rule === rule) === at)
    .map((conflict) => {
      const [unit] = crowdedBy(puzzle, conflict);
      return unit
        ? `${capitalise(nameUnit(puzzle, unit))} has ${conflict.squares.length} cats.`
        : "Two cats are touching.";
    });
  return sentences.join(" ");
}

/**
 * What an edit did, to follow the name of its author.
 * @param {Change[]} changes
 */
export function describeChanges(changes) {
  const cat = changes.find(({ to }) => to === "cat");
  if (cat) return `placed a cat at ${nameSquare(cat.square)}.`;
  const verb = changes.every(({ to }) => to === "cross") ? "crossed out" : "cleared";
  const what = changes.length === 1 ? nameSquare(changes[0].square) : `${changes.length} squares`;
  return `${verb} ${what}.`;
}

/**
 * @param {Status} status
 * @param {boolean} watching A spectator has nothing to save.
 */
export function describeStatus({ kind, waiting, connecting, storageAtRisk }, watching) {
  if (connecting && !waiting) return "Connecting";
  if (watching) return kind === "offline" ? "Offline" : "Live";
  const parts = [capitalise(kind)];
  if (kind !== "saved") parts.push(`${plural(waiting, "edit")} waiting`);
  if (storageAtRisk && kind === "offline") parts.push("lost if this tab closes");
  return parts.join(" · ");
}
