// The catalogue's English against the engine's own, and what the client adds to a phrase.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { nameColour, sayParts, setPieces } from "../../web-client/ui/phrase.js";
import { whereToLook } from "../../web-client/ui/steps.js";
import { say } from "../../web-client/ui/text.js";
import { ROOT } from "../support/process.js";
import { CATALOGUE } from "../support/text.js";

const VECTORS = JSON.parse(readFileSync(join(ROOT, "tests/vectors/phrases.json"), "utf8"));
const painted = (colours) => ({ colours: colours.split(" ").map((name) => ({ name })) });
const PUZZLE = painted("mint pink blue");
const region = (index) => ({ kind: "region", index });

test("the catalogue says what the engine says, for every key", () => {
  for (const { phrase, text, colours } of VECTORS) {
    assert.equal(say({ phrase }, painted(colours)), text);
  }
  const sent = Object.keys(CATALOGUE.steps).filter((key) => !key.startsWith("engine."));
  assert.deepEqual(new Set(VECTORS.map(({ phrase }) => phrase.key)), new Set(sent));
});

test("every sentence follows the pieces", (context) => {
  context.after(() => setPieces("cats"));
  for (const piece of ["bomb", "crown"]) {
    setPieces(`${piece}s`);
    for (const { phrase, text, colours } of VECTORS) {
      assert.equal(say({ phrase }, painted(colours)), text.replace(/\bcat(?=s?\b)/g, piece));
    }
  }
});

test("each colour's name can be drawn, and one from a newer node keeps its name", () => {
  const args = { unit: { units: [region(0), region(2)] } };
  const drawn = sayParts({ phrase: { key: "engine.look.set", args } }, PUZZLE, (...each) => ({
    each,
  }));
  assert.deepEqual(
    drawn.flatMap((part) => part.each ?? []),
    ["mint", 0, "blue", 2],
  );
  assert.equal(nameColour("ultramarine"), "ultramarine");
});

test("the first bite says where to look, and not what is found there", () => {
  const look = (technique, units, squares) => {
    const bite = whereToLook({ technique, reason: { units, squares } });
    return [say(bite, PUZZLE), bite.highlight.squares];
  };
  const square = [1, 2];
  assert.deepEqual(look("single", [region(1)], [square]), [
    "Look at the pink region. Where can its cat go?",
    [],
  ]);
  assert.match(look("pair", [region(0), region(1)], [])[0], /the mint and pink regions together/);
  assert.deepEqual(look("deep-what-if", [], [square]), [
    "Look at row 2, column 3. What would follow from a cat there?",
    [square],
  ]);
  assert.match(look("ruled-out", [], [square, [3, 0]])[0], /the two highlighted cats/);
  assert.equal(look("newer", [region(1)], [])[0], "Look at the highlighted squares.");
});
