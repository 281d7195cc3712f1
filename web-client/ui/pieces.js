// The pieces, each with four faces. styles/pieces.css shows the face that `data-mood` on an
// ancestor asks for: none (calm), `upset`, `happy` or `asleep`.

import { h, set } from "./dom.js";
import { pieces as chosen } from "./phrase.js";

/** @typedef {"cats" | "bombs" | "crowns"} Pieces */

export const FACE = `
<g class="calm eyes"><g fill="#ffd75e"><ellipse cx="32" cy="54" rx="9.5" ry="10"/><ellipse cx="68" cy="54" rx="9.5" ry="10"/></g>
<g class="pupils"><g fill="#221a20"><ellipse cx="33" cy="54" rx="5.6" ry="7.4"/><ellipse cx="67" cy="54" rx="5.6" ry="7.4"/></g>
<g fill="#fff"><circle cx="35.5" cy="50" r="2.4"/><circle cx="69.5" cy="50" r="2.4"/></g></g></g>
<path class="upset line" stroke="#ffd75e" stroke-width="4.5" d="M25 47l14 7-14 6M75 47l-14 7 14 6"/>
<path class="asleep line" stroke="#ffd75e" stroke-width="4.5" d="M24 53q8 9 16 0M60 53q8 9 16 0"/>
<g class="happy"><path class="line" stroke="#ffd75e" stroke-width="4.5" d="M24 57q8-12 16 0M60 57q8-12 16 0"/>
<g fill="#f48f9b"><ellipse cx="22" cy="66" rx="6" ry="3.6"/><ellipse cx="78" cy="66" rx="6" ry="3.6"/></g></g>`;

const CAT = `
<g class="ear left"><path fill="#382d36" d="M13 48Q8 24 14 11q2-3 6-1 14 6 24 19z"/><path fill="#f4a0a8" d="M19 36q-2-10 0-17 8 4 14 11z"/></g>
<g class="ear right"><path fill="#382d36" d="M87 48q3-12 2.5-20l-5-2 4.5-4q-1-7-3-11-2-3-6-1-14 6-24 19z"/><path fill="#f4a0a8" d="M80 36q2-10 0-16-7 4-13 10z"/></g>
<path fill="#382d36" d="M50 24c22 0 38 11 40 30l6 7-5 2 3 7-7 1C81 84 67 90 50 90S19 84 13 71l-7-1 3-7-5-2 6-7c2-19 18-30 40-30z"/>
<path fill="#fffaf2" d="M51 38c2 10 3 19 9 25 5 4 11 6 11 12 0 8-11 12-21 12s-21-4-21-12c0-6 6-8 11-12 6-6 7-15 11-25z"/>
${FACE}
<path class="line" stroke="#fffaf2" stroke-width="1.5" opacity=".6" d="M25 71l-10-2M26 75l-7 2M75 71l10-2M74 75l7 2"/>
<path class="happy" fill="#e8697c" d="M44 76l6-2 6 2q-1 8-6 8t-6-8z"/>
<ellipse class="upset" fill="#382d36" cx="50" cy="79" rx="5" ry="5.5"/>
<path class="line mouth" stroke="#382d36" stroke-width="2.2" d="M40 74q6 5 10-2 4 7 10 2"/>
<path fill="#f0808f" d="M45 65q5-2 10 0 1 3-5 7-6-4-5-7z"/>`;

/** @param {string} art */
function parse(art) {
  const holder = h("div");
  holder.innerHTML = `<svg class="piece" viewBox="0 0 100 100" aria-hidden="true">${art}</svg>`;
  return holder.children[0];
}

/** @type {Record<string, Element>} Copying a drawing costs less than parsing it again. */
const drawings = {};

/**
 * A decorative piece that fills its container. Bombs and crowns are drawn once their file has come,
 * and as cats if it cannot.
 * @param {Pieces} [pieces] By default, the kind that the player has chosen.
 */
export function piece(pieces = chosen) {
  drawings.cats ??= parse(CAT);
  const made = /** @type {Element} */ (drawings[pieces]?.cloneNode(true) ?? parse(""));
  if (!drawings[pieces]) {
    import("./other-pieces.js")
      .then(({ ART }) => {
        drawings[pieces] ??= parse(ART[pieces] ?? CAT);
        return drawings[pieces];
      })
      .catch(() => drawings.cats)
      .then((drawing) => made.append(...drawing.cloneNode(true).childNodes));
  }
  return set(made, { "data-pieces": pieces });
}
