// Formats ICU messages: arguments, numbers, plurals and selections. No DOM, so Node can test it.

/**
 * @typedef {object} Slot
 * @property {string} name The argument that it shows or chooses by.
 * @property {string} [type]
 * @property {Map<string, Pattern>} branches
 */
/** @typedef {(string | Slot)[]} Pattern */

/** A doubled apostrophe, quoted syntax, one character of syntax, or a run of plain text. */
const TOKEN = /''|'([{}#](?:''|[^'])*)'?|[{}#']|[^{}#']+/y;
const SLOT_HEAD = /\s*(\w+)\s*(?:,\s*(\w+)\s*,?)?/y;
const BRANCH_HEAD = /\s*(?:([^\s{}]+)\s*\{|\})/y;

/**
 * Reads a well-formed message. A test holds the catalogue to that.
 * @param {string} message
 * @returns {Pattern}
 */
export function parseMessage(message) {
  let at = 0;
  /** @param {RegExp} expected */
  const take = (expected) => {
    expected.lastIndex = at;
    const match = expected.exec(message);
    at = match ? expected.lastIndex : message.length;
    return match ?? [];
  };
  /** @returns {Slot} */
  const slot = () => {
    const [, name = "", type] = take(SLOT_HEAD);
    const branches = new Map();
    for (let key = take(BRANCH_HEAD)[1]; key; key = take(BRANCH_HEAD)[1]) {
      branches.set(key, pattern(type === "select" ? undefined : name));
    }
    return { name, type, branches };
  };
  /** @param {string} [counted] The argument that `#` stands for. */
  const pattern = (counted) => {
    /** @type {Pattern} */
    const pieces = [];
    for (;;) {
      const [token, quoted] = take(TOKEN);
      if (!token || token === "}") return pieces;
      if (token === "{") pieces.push(slot());
      else if (token === "#" && counted) {
        pieces.push({ name: counted, type: "number", branches: new Map() });
      } else pieces.push((quoted ?? token).replaceAll("''", "'"));
    }
  };
  return pattern();
}

/**
 * Fills a pattern in. An argument that is an object stays one, and an array is spread.
 * @template {object} T
 * @param {Pattern} pattern
 * @param {(name: string) => string | number | boolean | T | (string | T)[] | null | undefined} lookUp
 * @param {string} language
 * @returns {(string | T)[]}
 */
export function formatMessage(pattern, lookUp, language) {
  return pattern.flatMap((piece) => {
    if (typeof piece === "string") return piece;
    const { name, type, branches } = piece;
    const value = lookUp(name) ?? "";
    if (!type) return typeof value === "object" ? value : String(value);
    // Starting a number format costs a slow phone 0.2 s, and small counts need none.
    if (type === "number")
      return /^\d{1,3}$/.test(`${value}`) ? `${value}` : Number(value).toLocaleString(language);
    const branch =
      type === "select"
        ? branches.get(String(value))
        : (branches.get(`=${value}`) ?? branches.get(category(Number(value), type, language)));
    return formatMessage(branch ?? branches.get("other") ?? [], lookUp, language);
  });
}

/** @type {Record<string, Intl.PluralRules>} Making one costs far more than asking it. */
const pluralRules = {};

/**
 * @param {number} count
 * @param {string} type `plural` or `selectordinal`.
 * @param {string} language
 */
function category(count, type, language) {
  const name = type + language;
  pluralRules[name] ??= new Intl.PluralRules(language, {
    type: type === "plural" ? "cardinal" : "ordinal",
  });
  return pluralRules[name].select(count);
}
