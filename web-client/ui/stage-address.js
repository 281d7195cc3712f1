// The stage's address, which holds its key and all its options: `stage#watch=KEY&qr&theme=dark`.
// A source in a streaming program has no other place to keep them.

/**
 * @typedef {object} StageOptions
 * @property {boolean} qr Whether to show the QR code of the watch link.
 * @property {boolean} transparent
 * @property {boolean} quiet Whether to leave out cheers.
 * @property {"system" | "light" | "dark"} theme
 * @property {"none" | "letters" | "patterns"} cues
 */

/** @type {StageOptions} */
export const PLAIN_STAGE = {
  qr: false,
  transparent: false,
  quiet: false,
  theme: "system",
  cues: "none",
};

/**
 * @param {string} hash
 * @returns {StageOptions & { watch: string | null, races: string | null }}
 */
export function readStageAddress(hash) {
  const pairs = new URLSearchParams(hash.slice(1));
  /** @type {<Value extends string>(name: string, values: Value[]) => Value} The first is the default. */
  const oneOf = (name, values) => values.find((value) => value === pairs.get(name)) ?? values[0];
  return {
    watch: pairs.get("watch"),
    races: pairs.get("races"),
    qr: pairs.has("qr"),
    transparent: pairs.has("transparent"),
    quiet: pairs.has("quiet"),
    theme: oneOf("theme", ["system", "light", "dark"]),
    cues: oneOf("cues", ["none", "letters", "patterns"]),
  };
}

/**
 * @param {{ url: string, key: string }} link A watch link.
 * @param {StageOptions} options
 * @param {string} language The server writes the page in it, so it stands before the `#`.
 */
export function stageAddress({ url, key }, options, language) {
  const chosen = Object.entries(options)
    .filter(([name, value]) => value !== PLAIN_STAGE[/** @type {keyof StageOptions} */ (name)])
    .map(([name, value]) => (value === true ? name : `${name}=${value}`));
  return new URL(`stage?lang=${language}#${[`watch=${key}`, ...chosen].join("&")}`, url).href;
}
