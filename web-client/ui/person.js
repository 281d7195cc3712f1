// A person as others see them: a cat of their own, and their name. Ten coats and ten markings make
// a hundred cats, and someone whose name looks like another's also wears their cat's number.

import { h, style, svg } from "./dom.js";
import { hasLookAlike } from "./look-alikes.js";

/** @typedef {{ name: string, colour: number }} Someone */

const COATS = [
  "#f5a04c",
  "#7fb2f7",
  "#f59ac2",
  "#74cf94",
  "#b79af0",
  "#f3d44e",
  "#5fd0d6",
  "#f0786c",
  "#b9b4bd",
  "#bf9468",
];

const HEAD = "M4 15Q2 7 4 3q5 1 8 5h8q3-4 8-5 2 4 0 12c4 9-2 14-12 14S0 24 4 15z";
const MOUTH = "M13 22.5q2 1.5 3-1 1 2.5 3 1";
const EYES = {
  calm: "M10.5 16.5v2M21.5 16.5v2",
  happy: "M8 18.5q2.5-4 5 0M19 18.5q2.5-4 5 0",
  asleep: "M8 17q2.5 3 5 0M19 17q2.5 3 5 0",
};
const LEFT_EAR = "M4 14Q2 7 4 3q5 1 8 5z";
const RIGHT_EAR = "M28 14q2-7 0-11-5 1-8 5z";
const LEFT_PATCH = "M10 13a4.6 4.6 0 1 0 .01 0";
const RIGHT_PATCH = "M22 13a4.6 4.6 0 1 0 .01 0";

/** @type {[dark: string, light: string][]} */
const MARKINGS = [
  ["M11 8h2l-1 6zM15 8h2l-1 7zM19 8h2l-1 6z", ""],
  ["", "M16 10l3 10q5 2 4 8-7 2-14 0-1-6 4-8z"],
  [LEFT_EAR + RIGHT_EAR, ""],
  ["", LEFT_PATCH],
  [RIGHT_EAR + RIGHT_PATCH, ""],
  ["", LEFT_EAR + RIGHT_EAR],
  ["M3 19l6 2-6 1zM4 24l6-1-4 3zM29 19l-6 2 6 1zM28 24l-6-1 4 3z", ""],
  ["", LEFT_PATCH + RIGHT_PATCH],
  [LEFT_EAR, RIGHT_PATCH],
  ["", ""],
];

/**
 * A person's colour, for what is theirs. Dark ink can be read on it in both themes.
 * @param {number} colour
 */
export const coatOf = (colour) => COATS[colour % COATS.length];

/**
 * The cat alone, which is decorative.
 * @param {number} colour
 * @param {keyof typeof EYES} [mood]
 */
export function face(colour, mood = "calm") {
  // Neighbours differ in both coat and marking, for those who cannot tell the coats apart.
  const [dark, light] = MARKINGS[(colour + Math.floor(colour / COATS.length)) % MARKINGS.length];
  return svg(
    "svg",
    { class: "person-face", viewBox: "0 0 32 32", "aria-hidden": "true" },
    svg("path", { d: HEAD, fill: coatOf(colour) }),
    svg("path", { d: dark, fill: "#382d36", opacity: 0.45 }),
    svg("path", { d: light, fill: "#fffaf2" }),
    svg("path", { d: HEAD, class: "person-outline" }),
    svg("path", { d: EYES[mood] + MOUTH, class: "person-features" }),
  );
}

/**
 * The cat and the name. `--coat` holds the colour.
 * @param {Someone} someone
 * @param {readonly Someone[]} [among] Everyone whom they could be taken for, themselves included.
 */
export function person({ name, colour }, among = []) {
  const number =
    hasLookAlike(name, among) &&
    h("span", { class: "person-number", dir: "ltr" }, `#${colour + 1}`);
  const parts = [face(colour), h("bdi", {}, name), number && " ", number];
  return style(h("span", { class: "person" }, parts), { "--coat": coatOf(colour) });
}

/**
 * A name for a sentence that is plain text, where it must not turn the words around it.
 * @param {string} name
 */
export const isolated = (name) => `\u2068${name}\u2069`;

/**
 * What `person` reads as, for a notice, a label or a screen reader.
 * @param {Someone} someone
 * @param {readonly Someone[]} [among]
 */
export function personText({ name, colour }, among = []) {
  return isolated(hasLookAlike(name, among) ? `${name} #${colour + 1}` : name);
}

/**
 * Each person once, however many tabs they have. Two who share a name differ in colour.
 * @template {Someone} Tab
 * @param {Tab[]} tabs
 */
export const distinct = (tabs) =>
  tabs.filter((tab, at) => tabs.findIndex((other) => isSame(tab, other)) === at);

/** @type {(one: Someone, other: Someone) => boolean} */
export const isSame = (one, other) => one.name === other.name && one.colour === other.colour;
