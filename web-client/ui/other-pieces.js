// The drawings of the pieces that a player may choose in place of cats.

import { FACE } from "./pieces.js";

/** @type {Record<string, string>} */
export const ART = {
  bombs: `
<path class="line" stroke="#6b4a34" stroke-width="4" d="M62 22q4-14 16-9"/>
<path fill="#f08a24" stroke="#382d36" stroke-width="1.5" d="M83 2l3 7 8 1-5 6 2 8-8-4-7 4 1-8-5-6 8-1z"/>
<path fill="#382d36" d="M53 15l18 7-5 14-19-8z"/><circle fill="#382d36" cx="50" cy="58" r="36"/>
<path class="line" stroke="#fff" opacity=".35" stroke-width="4" d="M27 38q6-7 15-9"/>
${FACE}
<path class="line mouth" stroke="#fffaf2" stroke-width="3" d="M43 73q7 7 14 0"/>
<ellipse class="upset" fill="#fffaf2" cx="50" cy="76" rx="5" ry="6"/>`,
  crowns: `
<g fill="#ffcf4d" stroke="#382d36" stroke-width="5" stroke-linejoin="round"><path d="M19 84L11 32l22 15 17-27 17 27 22-15-8 52z"/>
<circle cx="11" cy="28" r="6"/><circle cx="50" cy="16" r="6"/><circle cx="89" cy="28" r="6"/></g>
<g class="calm eyes"><g class="pupils" fill="#382d36"><circle cx="36" cy="61" r="4.5"/><circle cx="64" cy="61" r="4.5"/></g></g>
<g class="line" stroke="#382d36" stroke-width="3.5"><path class="mouth" d="M44 70q6 6 12 0"/>
<path class="upset" d="M30 56l10 5-10 5M70 56l-10 5 10 5M44 75q6-6 12 0"/><path class="asleep" d="M30 60q6 7 12 0M58 60q6 7 12 0"/><path class="happy" d="M30 63q6-9 12 0M58 63q6-9 12 0"/></g>`,
};
