// The client's rules against the vectors that the Rust rules generate.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { foresee } from "../../web-client/sync/mirror.js";
import { apply, conflicts, isSolved } from "../../web-client/sync/rules.js";

const vectors = (name) => JSON.parse(readFileSync(new URL(`../vectors/${name}`, import.meta.url)));
const { boards, edits } = vectors("rules.json");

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

test("the client foresees each command as the server carries it out", () => {
  const { rows, cases } = vectors("commands.json");
  assert.ok(cases.length > 50);
  for (const { board, command, after, origin = { kind: "host" } } of cases) {
    const puzzle = { id: board.puzzle, rows, size: rows.length, origin };
    const foreseen = foresee(
      { puzzle, board },
      [{ puzzle: puzzle.id, spans: [], ...command }],
      0,
    ).board;
    // A move from before a reset may still be timed, or win, on a clock that no client sees.
    if (command.run !== board.run) Object.assign(after, { clock: board.clock, rank: board.rank });
    // As on the wire, a field that is undefined is absent.
    assert.deepEqual(
      JSON.parse(JSON.stringify(foreseen)),
      after,
      JSON.stringify({ board, command }),
    );
  }
});
