// The arithmetic behind the levels, a lesson's slides and a replay.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { slidesOf } from "../../web-client/screens/learn/slides.js";
import * as timeline from "../../web-client/screens/model/timeline.js";
import { Levels } from "../../web-client/ui/levels.js";
import { ROOT } from "../support/process.js";
import { CATALOGUE } from "../support/text.js";

const CHAPTERS = [
  { key: "single", technique: "single", first: 1, last: 4 },
  { key: "three", technique: "set", first: 5, last: 6 },
  { key: "many", technique: "set", first: 7, last: 9 },
];

const summary = (solved, latest) => ({ levels: { solved }, latest: { puzzle: latest } });
const solving = (number, rank = "ranked") => ({
  solved: true,
  puzzle: { id: `id${number}`, origin: { kind: "level", number } },
  board: { rank },
});

test("the next level is the first unsolved one after this, going round", () => {
  const levels = new Levels(CHAPTERS, summary("d1"), solving(9));
  assert.deepEqual([levels.next(), levels.next(2), levels.next(8), levels.countIn()], [2, 6, 2, 5]);
  assert.equal(new Levels(CHAPTERS, summary("d1")).next(), 6);
  assert.equal(new Levels(CHAPTERS, summary("ff1")).next(3), undefined);
});

test("a chapter is celebrated only at the solve that finishes it, stored yet or not", () => {
  const finished = (...known) => new Levels(CHAPTERS, ...known).justFinished?.key;
  assert.equal(finished(summary("d", "id1"), solving(2)), "single");
  assert.equal(finished(summary("f", "id2"), solving(2)), "single");
  assert.equal(finished(summary("b", "id4"), solving(4)), undefined);
  assert.equal(finished(summary("f", "id2"), solving(3)), undefined);
  assert.equal(finished(summary("f", "id2"), solving(2, "repeat")), undefined);
});

test("a chapter is found by its key, or by the technique that it is first to teach", () => {
  const keys = ["many", "set", "pair"].map((name) => new Levels(CHAPTERS).chapterFor(name)?.key);
  assert.deepEqual(keys, ["many", "three", undefined]);
});

test("every chapter has its words", () => {
  const table = readFileSync(join(ROOT, "puzzles/chapters.tsv"), "utf8");
  const wanted = table
    .match(/^[\w-]+/gm)
    .flatMap((key) => ["name", "about", "lesson"].map((part) => `learn.chapter.${key}.${part}`));
  const keys = Object.keys(CATALOGUE.learn).filter((key) => key.startsWith("learn.chapter."));
  assert.deepEqual(keys, wanted);
});

test("each slide shows the board that its step was found on, and a what-if goes link by link", () => {
  const link = (cats) => ({ cats, crosses: [], units: [] });
  const reason = { units: [], targets: [], squares: [[0, 0]], chain: [] };
  const chain = [link([[0, 0]]), link([[1, 1]]), link([])];
  const steps = [
    { technique: "what-if", cats: [], crosses: [[0, 0]], reason: { ...reason, chain } },
    { technique: "single", cats: [[0, 1]], crosses: [[1, 1]], reason },
  ];
  const { slides, marks } = slidesOf({ marks: "....", steps }, { asking: true });
  assert.deepEqual(
    slides.map((slide) => `${slide.marks} ${slide.answers ?? ""}`),
    [".... 1,1", ".... ", ".... ", ".... ", "x... 0,1", "x... "],
  );
  assert.equal(marks, "xc.x");
});

const entry = (ms, marks, rest) => ({ ms, marks, cause: "play", misses: [], ...rest });
const REPLAY = {
  puzzle: { id: "a", size: 2 },
  entries: [
    entry(1000, [[[0, 1], "cat"]]),
    entry(61_000, [[[0, 1], "empty"]], { cause: "undo" }),
    entry(62_000, [[[1, 0], "cross"]], { guest: true, misses: [[1, 0]] }),
  ],
};

test("each position of a replay has its board and its words", () => {
  const seen = [0, 1, 2, 3].map(
    (at) => `${timeline.boardAt(REPLAY, at).marks} ${timeline.describe(REPLAY, at)}`,
  );
  assert.deepEqual(seen, [
    ".... The empty board",
    ".c.. Cat at row 1, column 2",
    ".... Undo: Cleared row 1, column 2",
    "..x. Guest: A heart lost at row 2, column 1",
  ]);
  assert.deepEqual(timeline.boardAt(REPLAY, 3).misses, [[1, 0]]);
});

test("playback cuts a long think short", () => {
  const waits = [0, 1].map((position) => timeline.waitAt(REPLAY, position, 2));
  assert.deepEqual(waits, [500, 1250]);
});

test("an unsolved run is shown only where its clock can run, or no time is at stake", () => {
  const board = (rest) => ({ clock: { paused: false }, rank: "ranked", ...rest });
  const paused = { clock: { paused: true } };
  const here = (rest, cover = null) =>
    timeline.coverOver(REPLAY, { puzzle: { id: "a" }, board: board(rest), cover }, null);
  const away = (present) => timeline.coverOver(REPLAY, { puzzle: { id: "b" } }, present);
  assert.deepEqual([here(), here(paused), here({}, "start")], [null, "pause", "start"]);
  assert.deepEqual([away(null), away(board())], ["elsewhere", "elsewhere"]);
  assert.deepEqual([away(board({ solved: true })), away(board({ rank: "repeat" }))], [null, null]);
  assert.equal(away(board({ rank: "repeat", ...paused })), "elsewhere");
});
