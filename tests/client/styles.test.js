// The stylesheets keep to what the oldest supported browser, Safari 16.4, can read.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../support/process.js";

const CLIENT = join(ROOT, "web-client");

const TOO_NEW = {
  "light-dark()": /light-dark\(/,
  "a nested rule": /^\s*&.*[{,]$/m,
  "a relative colour": /\b(rgb|hsl|oklch)\(from /,
};

test("no style is too new for Safari 16.4", () => {
  const files = readdirSync(CLIENT, { recursive: true }).filter((file) => /\.(css|js)$/.test(file));
  const faults = files.flatMap((file) => {
    const source = readFileSync(join(CLIENT, file), "utf8");
    const found = Object.keys(TOO_NEW).filter((name) => TOO_NEW[name].test(source));
    return found.map((name) => `${file} has ${name}`);
  });
  assert.deepEqual(faults, []);
});
