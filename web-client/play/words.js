// What the play screen says about conflicts and the state of the save, and how it builds a phrase.

import { regionOf } from "../ui/regions.js";
import { t } from "../ui/text.js";

/** @import { Status } from "../sync/types.js" */
/** @import { Conflict, Square, Unit } from "../sync/wire.js" */
/** @import { Phrase } from "../ui/phrase.js" */
/** @import { Layout } from "../ui/regions.js" */
/** @typedef {{ phrase?: Phrase | null, text?: string }} Sentence Ours, or the server's. */

/**
 * A sentence that is worded when it is drawn, so that the units and squares in it can be seen.
 * @param {string} key
 * @param {Record<string, string | number | Square | Unit>} [values]
 * @returns {Sentence}
 */
export function sentence(key, values = {}) {
  const args = Object.entries(values).map(([name, value]) => {
    if (Array.isArray(value)) return [name, { squares: [value] }];
    if (typeof value === "object") return [name, { units: [value] }];
    return [name, typeof value === "number" ? { number: value } : { text: value }];
  });
  return { phrase: { key, args: Object.fromEntries(args) } };
}

/**
 * Whether a sentence may name a row or column. One that came without a phrase may.
 * @param {Sentence} sentence
 */
export function namesLines({ phrase }) {
  const args = Object.values(phrase?.args ?? {});
  return (
    !phrase || args.some((arg) => arg?.squares || (arg?.units?.[0].kind ?? "region") !== "region")
  );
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
  return conflicts
    .filter(({ rule }, at) => conflicts.findIndex((other) => other.rule === rule) === at)
    .map((conflict) => {
      const [unit] = crowdedBy(puzzle, conflict);
      return unit
        ? sentence("play.conflict.crowded", { unit, count: conflict.squares.length })
        : sentence("play.conflict.touching");
    });
}

/**
 * @param {Status} status
 * @param {boolean} watching A spectator has nothing to save.
 */
export function describeStatus({ kind, waiting, connecting, storageAtRisk, problem }, watching) {
  if (connecting && !waiting) return t("play.status.connecting");
  const apart = kind === "offline" || kind === "missing";
  if (watching) return t(apart ? "play.status.apart" : "play.status.live");
  if (kind === "offline" && !waiting && !storageAtRisk) return t("play.status.apart");
  return t(`play.status.${kind}`, { count: waiting, atRisk: storageAtRisk, blocked: !problem });
}
