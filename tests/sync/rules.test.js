// The client's rules against the vectors that the Rust rules generate.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { apply, conflicts, isSolved } from "../../web-client/sync/rules.js";

const { boards, edits } = JSON.parse(
  readFileSync(new URL("../vectors/rules.json", import.meta.url)),
);

test("the client finds the conflicts that the server does", () => {
  const rules = new Set(boards.flatMap((board) => board.conflicts.map(({ rule }) => rule)));
  assert.equal(rules.size, 4, "the vectors break every rule");
  for (const { rows, marks, conflicts: expected } of boards) {
    assert.deepEqual(conflicts(rows, marks), expected, marks);
  }
});

test("the client sees the wins that the server does", () => {
  assert.ok(boards.some(({ solved }) => solved));
  for (const { rows, marks, solved } of boards) assert.equal(isSolved(rows, marks), solved, marks);
});

test("the client applies an edit as the server does", () => {
  assert.ok(edits.some(({ skipped }) => skipped.length));
  for (const { marks, changes, after, skipped } of edits) {
    const result = apply(marks, changes);
    assert.deepEqual([result.marks, result.skipped], [after, skipped], marks);
  }
});
