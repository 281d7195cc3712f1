// A link that opens a puzzle in someone else's save. It holds the layout, and nothing of this save.

import { h } from "../ui/dom.js";
import { copyBox } from "./parts/links.js";
import { Screen } from "./parts/screen.js";
import { aside } from "./parts/widgets.js";

const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1\])$/;

/**
 * @param {import("../shell/router.js").Context} context
 * @param {string} [rows] With dashes between. By default, the selected puzzle's.
 */
export function show(context, rows = context.session.view.puzzle?.rows.join("-")) {
  const url = new URL(`#puzzle=${rows}`, location.href).href;
  new Screen(context, "Send this puzzle").show(
    h("p", {}, "Whoever opens this link gets the puzzle in their own save, without your marks."),
    copyBox("Puzzle link", url),
    LOOPBACK.test(location.hostname) &&
      aside(
        "This address works only on this computer. For a link that travels, open the game at its network address.",
      ),
  );
}
