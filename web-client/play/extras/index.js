// What the play screen can start without. It loads just after the first board, or when first needed.

import { h, style } from "../../ui/dom.js";
import { themed } from "../../ui/regions.js";
import { Cursors } from "./cursors.js";
import { Feats } from "./feats.js";
import { startFeel } from "./feel.js";
import { hintCard } from "./hint-card.js";

/** @typedef {ReturnType<typeof startExtras>} Extras */

const CONFETTI_MS = 1500;

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {HTMLElement} main
 * @param {import("../stage.js").Stage} stage
 * @param {() => void} redraw
 */
export function startExtras(context, main, stage, redraw) {
  const cursors = new Cursors();
  stage.board.element.append(cursors.element);
  /** @param {import("../../ui/regions.js").Layout} puzzle */
  const throwConfetti = ({ colours }) => {
    const scraps = Array.from({ length: 36 }, (_, at) =>
      style(h("i"), {
        background: themed(colours[at % colours.length]),
        "--angle": `${at * 137.5}deg`,
        "--reach": `${25 + ((at * 7) % 25)}cqmin`,
      }),
    );
    const confetti = stage.element.appendChild(h("div", { class: "confetti" }, scraps));
    setTimeout(() => confetti.remove(), CONFETTI_MS);
  };
  const feats = new Feats(context, redraw);
  return { cursors, feats, hintCard, throwConfetti, feel: startFeel(context, main) };
}
