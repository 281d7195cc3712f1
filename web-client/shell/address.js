// Addresses live in the fragment: `#stats`, `#level=12`, or `#watch=KEY&stats` for a spectator.

/**
 * @typedef {object} Address
 * @property {string} [key] A watch link's or an invitation's.
 * @property {string} [name] The screen. The bare address names none.
 * @property {string} [argument]
 */

/**
 * `#invite=KEY` is an invitation, and `#invite` alone the screen that makes one.
 * @param {[name: string, value: string]} pair
 */
const holdsKey = ([name, value]) => (name === "watch" || name === "invite") && value !== "";

const pairsInAddress = () => [...new URLSearchParams(location.hash.slice(1))];

/** @returns {Address} */
export function readAddress() {
  const pairs = pairsInAddress();
  const [name, argument] = pairs.find((pair) => !holdsKey(pair)) ?? [];
  return { key: pairs.find(holdsKey)?.[1], name, argument: argument || undefined };
}

/**
 * A screen's address, which keeps the key of the one on show. The board's is the bare address.
 * @param {string} name
 * @param {unknown} [argument] Only a string goes into an address.
 */
export function addressOf(name, argument) {
  const pairs = pairsInAddress().filter(holdsKey);
  if (name !== "board") pairs.push([name, typeof argument === "string" ? argument : ""]);
  const fragment = String(new URLSearchParams(pairs)).replace(/=$/, "");
  return location.pathname + location.search + (fragment && `#${fragment}`);
}
