// What can be wrong with a translation, found by comparing it with the English.

import { IntlMessageFormat } from "intl-messageformat";
import { CATALOGUE, catalogueOf, messagesOf } from "../support/text.js";

const ENGLISH = messagesOf(CATALOGUE);
/** The kinds of node in a parsed message. */
const [TEXT, NUMBER, SELECT, PLURAL, POUND] = [0, 2, 5, 6, 7];
const COUNTS = Array.from({ length: 201 }, (_, count) => count);

/** The arguments that the code gives as words to be bent, by the messages that bend them. */
const BENT = [
  [/^(unit|from|to|line)$/, /^engine\.(unit|colour)\./],
  [/^(square|first|second)$/, /^engine\.square$/],
  [/Word$/, /^engine\.count$/],
  [/^mood$/, /^name\.mood\./],
];

const isTerm = (name) => name.startsWith("_");

/** Every node of a message, with its `name` as the code knows it and the `form` that it asks for. */
export function nodesOf(message, language = "en") {
  const flat = (nodes) =>
    nodes.flatMap((node) => [
      node,
      ...Object.values(node.options ?? {}).flatMap(({ value }) => flat(value)),
    ]);
  const ast = new IntlMessageFormat(message, language, undefined, { ignoreTag: true }).getAst();
  return flat(ast).map((node) => {
    if (node.type === TEXT || node.type === POUND) return node;
    const plain = node.value.replace(/^_?[A-Z]/, (start) => start.toLowerCase());
    const [name, form] = isTerm(plain) ? [plain] : plain.split("_");
    return { ...node, name, form };
  });
}

/** The nodes of a message, and of the terms that it uses. */
function withTerms(key, messages, language, above = []) {
  if (above.includes(key)) throw new Error(`${key} uses itself`);
  return nodesOf(messages[key], language).flatMap((node) => {
    if (!isTerm(node.name ?? "")) return node;
    if (!(node.name in messages)) throw new Error(`there is no term ${node.name}`);
    return [node, ...withTerms(node.name, messages, language, [...above, key])];
  });
}

/** `unit` for `unitKind`: the argument of a phrase from which another is derived. */
const sourceOf = (name) =>
  name
    .replace(/^(unit|from|to|line)(Kind|Count)$/, "$1")
    .replace(/^(square|first|second)(Row|Column)$/, "$1")
    .replace(/Word$/, "");

/** The arguments that a translation of an English message may use. */
function given(key, english) {
  const names = english.flatMap(({ name }) => (name ? [name, sourceOf(name)] : []));
  const isPhrase = /^(step|mistake|engine\.look|play\.(coach|conflict))\./.test(key);
  const derived = (name) => {
    if (BENT[0][0].test(name)) return [`${name}Kind`, `${name}Count`];
    if (BENT[1][0].test(name)) return [`${name}Row`, `${name}Column`];
    return /^(count|left)$/.test(name) ? [`${name}Word`] : [];
  };
  return [
    "pieces",
    ...names,
    ...(isPhrase ? names.flatMap(derived) : []),
    ...(BENT.some(([, keys]) => keys.test(key)) ? ["form"] : []),
    ...(key.startsWith("engine.colour.") ? ["count"] : []),
  ];
}

const optionsOf = (nodes, name) =>
  nodes.flatMap((node) =>
    node.name === name && node.type === SELECT ? Object.keys(node.options) : [],
  );

function* argumentFaults(key, english, own) {
  const allowed = given(key, english);
  const used = own.flatMap(({ name }) => (name && !isTerm(name) ? [name] : []));
  for (const name of used) if (!allowed.includes(name)) yield `there is no argument {${name}}`;
  for (const { type, name, options = {} } of english) {
    if (!name || isTerm(name)) continue;
    const shows = ({ value }) => value.some((node) => node.type === POUND);
    const exact = Object.keys(options).some((option) => option.startsWith("="));
    // A language without plurals has no need of a count that only picks the noun's form.
    if (type === PLURAL && !exact && !Object.values(options).some(shows)) continue;
    if (!used.map(sourceOf).includes(sourceOf(name))) yield `it leaves out {${name}}`;
  }
  for (const name of new Set(used)) {
    if (name === "form" || /Kind$/.test(name)) continue;
    const wanted = name === "pieces" ? ["bombs", "crowns"] : optionsOf(english, name);
    const found = optionsOf(own, name);
    const open = name === "pieces" || !wanted.length;
    for (const option of open ? [] : wanted) {
      if (!found.includes(option)) yield `{${name}} has no case "${option}"`;
    }
    for (const option of wanted.length ? found : []) {
      if (![...wanted, "cats", "other"].includes(option)) yield `{${name}} is never "${option}"`;
    }
  }
}

/** A plural that names a category, or puts `#` among words, needs all that whole numbers fall into. */
function* pluralFaults({ name, options, pluralType }, language) {
  const rules = new Intl.PluralRules(language, { type: pluralType });
  const named = Object.keys(options).filter((option) => !/^=|^other$/.test(option));
  for (const option of named) {
    if (!rules.resolvedOptions().pluralCategories.includes(option))
      yield `{${name}} has "${option}", which the language lacks`;
  }
  const { value } = options.other;
  if (!named.length && !(value.length > 1 && value.some(({ type }) => type === POUND))) return;
  for (const count of COUNTS) {
    const category = rules.select(count);
    if (!options[`=${count}`] && !options[category]) yield `{${name}} lacks "${category}"`;
  }
}

function* messageFaults(key, messages, language, formsOf) {
  const own = withTerms(key, messages, language);
  for (const node of own) {
    if (node.type > NUMBER && node.type < SELECT) yield "dates and times are worded by the code";
    if (node.type === NUMBER && node.style) yield "a number has no style";
    if (node.type === PLURAL) yield* pluralFaults(node, language);
    if (node.form && !formsOf(node.name).includes(node.form))
      yield `nothing gives {${node.name}} the form "${node.form}"`;
  }
  if (isTerm(key)) return;
  if (!messages[key].trim()) yield "it is empty";
  if (key.startsWith("site.") && /[{}]|''/.test(messages[key])) yield "it must be plain text";
  // A term is as fit for one message as for another, so English's cases of `pieces` do not count.
  yield* argumentFaults(key, withTerms(key, ENGLISH, "en"), own);
}

/** The English of each key that a language lacks, by file. */
export function lacking(language) {
  const catalogue = catalogueOf(language);
  const files = Object.entries(CATALOGUE).map(([file, messages]) => [
    file,
    Object.entries(messages).filter(([key]) => !isTerm(key) && !(key in (catalogue[file] ?? {}))),
  ]);
  return files
    .filter(([, entries]) => entries.length)
    .map(([file, entries]) => [file, Object.fromEntries(entries)]);
}

/** All that is wrong with the messages that a language has, each as `key: fault`. */
export function faultsOf(language, catalogue = catalogueOf(language)) {
  const messages = messagesOf(catalogue);
  const nodes = (key) => {
    try {
      return withTerms(key, messages, language);
    } catch {
      return [];
    }
  };
  const keys = Object.keys(messages);
  const forms = BENT.map(([names, bending]) => ({
    names,
    all: optionsOf(keys.filter((key) => bending.test(key)).flatMap(nodes), "form"),
  }));
  const formsOf = (name) => forms.find(({ names }) => names.test(name))?.all ?? [];
  const used = new Set(keys.flatMap((key) => (isTerm(key) ? [] : nodes(key).map((n) => n.name))));
  const faults = Object.entries(catalogue).flatMap(([file, own]) =>
    Object.keys(own).flatMap((key) => {
      if (isTerm(key) ? file !== "terms" : !(key in (CATALOGUE[file] ?? {})))
        return `${key}: English has no such key in ${file}.json`;
      try {
        const found = [...messageFaults(key, messages, language, formsOf)];
        if (isTerm(key) && !used.has(key)) found.push("no message uses it");
        return found.map((fault) => `${key}: ${fault}`);
      } catch (error) {
        return `${key}: ${error.message}`;
      }
    }),
  );
  return [...new Set(faults)];
}
