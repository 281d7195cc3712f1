// Late stylesheets stay in the page once loaded, so a class that two of them define gets both looks.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const FOLDER = new URL("../../web-client/screens/styles/", import.meta.url);

test("no class or animation is defined by two late stylesheets", () => {
  const definitions = readdirSync(FOLDER).flatMap((file) => {
    const css = readFileSync(new URL(file, FOLDER), "utf8");
    return [...new Set(css.match(/^(\.|@keyframes )[\w-]+(?=,$| \{$)/gm))];
  });
  assert.ok(definitions.includes(".confetti"));
  assert.deepEqual(
    definitions.filter((name, at) => definitions.indexOf(name) !== at),
    [],
  );
});
