// Finds the people in a list whose names a reader could take for one another.

/** Cyrillic and Greek letters and digits, each before the Latin letter that it can pass for. */
const DISGUISES = "аaвbеeкkмmнhоoрpсcтtуyхxіlјjѕsαaβbεeζzηhιlκkμmνnοoρpτtυyχx0o1lil|l";

const LATIN = new Map(DISGUISES.match(/../g)?.map(([letter, latin]) => [letter, latin]));

/**
 * What is left of a name without its case, accents, spaces and invisible characters.
 * @param {string} name
 */
function outline(name) {
  const bare = name.normalize("NFKD").replace(/[\u0300-\u036f]|[\s\p{DI}]/gu, "");
  return Array.from(bare.toLowerCase(), (letter) => LATIN.get(letter) ?? letter).join("");
}

/** @type {WeakMap<object, Map<string, number>>} A list is counted once, however often it is asked. */
const counted = new WeakMap();

/**
 * @param {string} name
 * @param {readonly { name: string }[]} among A list that holds the name, and is never changed.
 */
export function hasLookAlike(name, among) {
  let counts = counted.get(among);
  if (!counts) {
    counts = new Map();
    for (const each of among.map((one) => outline(one.name))) {
      counts.set(each, (counts.get(each) ?? 0) + 1);
    }
    counted.set(among, counts);
  }
  return (counts.get(outline(name)) ?? 0) > 1;
}
