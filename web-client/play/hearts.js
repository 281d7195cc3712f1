// Hearts that are left on. A fresh board shows them, and takes them at its first mark, so that
// merely looking at a puzzle, here or on another device, changes nothing in the save.

import { t } from "../ui/text.js";

/** @import { Context } from "../shell/router.js" */

/** @param {Context} context */
export function heartsAreDue({ session, prefs }) {
  const { puzzle, board, canChooseHearts, status } = session.view;
  const wanted = prefs.values.hearts && puzzle?.origin.kind !== "teaching";
  return wanted && canChooseHearts && !board?.hearts && status.kind !== "offline";
}

/**
 * Call before anything that marks the board.
 * @param {Context} context
 */
export function takeHearts(context) {
  if (heartsAreDue(context)) context.session.setHearts(true);
}

/**
 * The button that switches hearts for this puzzle and those after it, while that can be done.
 * @param {Context} context
 */
export function heartsOffer(context) {
  const { session, prefs } = context;
  const { board, canChooseHearts } = session.view;
  const due = heartsAreDue(context);
  const on = !due && !board?.hearts;
  const run = () => (due || session.setHearts(on)) && prefs.set({ hearts: on });
  return canChooseHearts && { label: t(on ? "play.hearts.on" : "play.hearts.off"), run };
}
