// A link that opens a puzzle in someone else's save. It holds the layout, and nothing of this save.

import { h } from "../ui/dom.js";
import { thumbnail } from "../ui/thumbnail.js";
import { copyBox } from "./parts/links.js";
import { Screen } from "./parts/screen.js";
import { aside } from "./parts/widgets.js";

const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1\])$/;

/**
 * @param {import("./index.js").Context} context
 * @param {import("../sync/wire.js").PuzzleInfo | null} [puzzle] By default, the selected one.
 */
export function show(context, puzzle = context.session.view.puzzle) {
  if (!puzzle) return;
  const url = new URL(`#puzzle=${puzzle.rows.join("-")}`, location.href).href;
  new Screen(context, "Send this puzzle").show(
    h("div", { class: "preview" }, thumbnail(puzzle)),
    h("p", {}, "Whoever opens this link gets the puzzle in their own save, without your marks."),
    copyBox("Puzzle link", url),
    LOOPBACK.test(location.hostname) &&
      aside(
        "This address works only on this computer. For a link that travels, open the game at its network address.",
      ),
  );
}
