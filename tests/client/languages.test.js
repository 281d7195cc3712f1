// Every translation against the English, and the ways in which a language bends its words.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { nameDevice } from "../../web-client/screens/devices/device-name.js";
import { LANGUAGES } from "../../web-client/screens/parts/language.js";
import { namePerson, namePuzzle } from "../../web-client/ui/names.js";
import { sayParts } from "../../web-client/ui/phrase.js";
import { addMessages } from "../../web-client/ui/text.js";
import { ROOT } from "../support/process.js";
import { CATALOGUE, speak, TEXT } from "../support/text.js";
import { faultsOf, lacking } from "../text/faults.js";
import { outdated, unrecorded } from "../text/record.js";

const read = (file) => readFileSync(join(ROOT, file), "utf8");

test("Settings offers the languages that there are", () => {
  assert.deepEqual(readdirSync(TEXT).sort(), Object.keys(LANGUAGES).sort());
});

for (const language of Object.keys(LANGUAGES).filter((each) => each !== "en")) {
  test(`${language} says all that English says`, () => {
    const advice = `Run: npm run text -- ${language}`;
    const gaps = lacking(language).map(([file, all]) => `${Object.keys(all).length} in ${file}`);
    assert.equal(gaps.join(", "), "", `It lacks ${gaps.join(", ")}. ${advice}`);
    assert.deepEqual([...faultsOf(language), ...outdated(language)], []);
    assert.equal(unrecorded(language).length, 0, advice);
  });
}

test("each kind of fault in a translation is found", () => {
  const russian = (few) => `{count, plural, one {# сердце} ${few} other {# сердца}}`;
  for (const [key, message, fault] of [
    ["play.hearts.left", russian("few {# сердца} many {# сердец}"), ""],
    ["play.hearts.left", russian("few {# сердца}"), '{count} lacks "many"'],
    ["play.hearts.left", russian("two {#} few {#} many {#}"), '{count} has "two"'],
    ["play.hearts.left", "{count, plural, other {# сердец}}", '{count} lacks "many"'],
    ["play.hearts.left", "Сердца", "it leaves out {count}"],
    ["play.undo", "{name}", "there is no argument {name}"],
    ["play.undo", "{", "EXPECT_ARGUMENT_CLOSING_BRACE"],
    ["play.mode.cat", "Кошка", "it leaves out {pieces}"],
    ["play.mode.cat", "{_cat}", "there is no term _cat"],
    ["play.puzzle", "{size}{grade, select, other {}}", '{grade} has no case "easy"'],
    ["play.coach.single", "{unit_in}", 'nothing gives {unit} the form "in"'],
    ["play.gone", "Нет", "English has no such key"],
  ]) {
    const [found = ""] = faultsOf("ru", { play: { [key]: message } });
    assert.ok(fault ? found.startsWith(`${key}: ${fault}`) : !found, `${message}: ${found}`);
  }
});

test("a colour agrees with its noun, and keeps its swatch when it opens a sentence", (t) => {
  t.after(() => speak("en"));
  addMessages({
    _ending: "{form, select, in {ой} other {{count, plural, one {ая} other {ые}}}}",
    "engine.colour.red": "красн{_ending}",
    "engine.unit.region": "{form, select, in {в {names} области} other {{names} область}}",
    "test.both": "{Unit}. {Unit_in}: {_Cat}.",
  });
  const phrase = { key: "test.both", args: { unit: { units: [{ kind: "region", index: 0 }] } } };
  const drawn = sayParts({ phrase }, { colours: [{ name: "red" }] }, (name) => `[${name}]`);
  assert.equal(drawn.join(""), "[Красная] область. В [красной] области: Cat.");
});

test("the catalogue has each word of the names that the server makes up, and each puzzle's title", () => {
  const words = read("crates/save/src/names.rs").match(/(?<=")[A-Z][a-z]+(?=")/g);
  const files = readdirSync(join(ROOT, "puzzles")).filter((file) => file.endsWith(".txt"));
  const titles = files.map((file) => read(`puzzles/${file}`).split("\n")[0]);
  assert.deepEqual(
    Object.keys(CATALOGUE.names)
      .flatMap((key) => key.split(".").slice(2))
      .sort(),
    [...titles, "Race", ...words].map((name) => name.toLowerCase().replaceAll(" ", "-")).sort(),
  );
});

test("the catalogue has each cause for which a puzzle's text is refused", () => {
  const sources = ["crates/core/src/formats/phrases.rs", "crates/server/src/routes/puzzles.rs"];
  const sent = sources.flatMap((file) => read(file).match(/(?<=")format\.[\w-]+/g));
  assert.deepEqual(new Set(sent), new Set(Object.keys(CATALOGUE.formats)));
});

test("names that the server made are translated, and those that people typed are not", (t) => {
  t.after(() => speak("en"));
  speak("de");
  const puzzles = ["Level 7", "Daily, 5 Mar 2026", "Whiskers", "Quiet Alley 120", "Quiet Garden"];
  assert.deepEqual(
    puzzles.map((name) => namePuzzle({ name })),
    ["Level 7", "5. März 2026", "Schnurrhaare", "Stille Gasse 120", "Stiller Garten"],
  );
  for (const name of ["Whiskers", "Quiet Place 2"]) {
    assert.equal(namePuzzle({ name, origin: { kind: "host" } }), name);
  }
  assert.equal(namePerson({ name: "Host", guest: false }), "Gastgeber");
  assert.equal(namePerson({ name: "Host", guest: true }), "Host");
  assert.equal(namePerson({ name: "Bold Kitten", guest: true }), "Kühnes Kätzchen");
  assert.equal(nameDevice("A browser on Linux"), "Ein Browser auf Linux");
});
