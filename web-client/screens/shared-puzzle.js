// Opens the puzzle of a `#puzzle=` link, or says why it cannot be played.

import { play } from "./parts/data.js";
import { clearFragment } from "./parts/links.js";
import { Screen } from "./parts/screen.js";
import { Verdict } from "./parts/verdict.js";

/**
 * @param {import("./index.js").Context} context
 * @param {string | string[]} rows As in the link, or already split.
 */
export function show(context, rows) {
  const screen = new Screen(context, "A puzzle for you");
  const verdict = new Verdict(context, screen);
  screen.closed.then(clearFragment);
  verdict.onChecked = ({ puzzle, solutions }) => {
    if (solutions === 1 && screen.isOpen) play(context.session, puzzle);
  };
  screen.show(verdict.element);
  verdict.check([rows].flat().join("-").replaceAll("-", "\n"));
}
