// The arithmetic behind the screens: days, the editor's painting and a replay's timeline.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { addMonths, weeksOf } from "../../web-client/screens/model/days.js";
import * as painting from "../../web-client/screens/model/painting.js";
import { nextUnsolved } from "../../web-client/screens/model/progress.js";
import * as timeline from "../../web-client/screens/model/timeline.js";
import { dayAt } from "../../web-client/sync/clock.js";

// A zone that is far from UTC and changes its clocks.
process.env.TZ = "Pacific/Auckland";

describe("days", () => {
  test("the day is the device's, not UTC's", () => {
    assert.equal(dayAt(Date.parse("2026-12-31T10:59Z")), "2026-12-31");
    assert.equal(dayAt(Date.parse("2026-12-31T11:00Z")), "2027-01-01");
  });

  test("a month is laid out in weeks from Monday", () => {
    const weeks = weeksOf("2028-02-17").map((week) =>
      week.map((day) => day?.slice(8) ?? "..").join(" "),
    );
    assert.deepEqual(weeks, [
      ".. 01 02 03 04 05 06",
      "07 08 09 10 11 12 13",
      "14 15 16 17 18 19 20",
      "21 22 23 24 25 26 27",
      "28 29 .. .. .. .. ..",
    ]);
    assert.equal(addMonths("2027-01-31", 1), "2027-02-01");
    assert.equal(addMonths("2027-01-31", -1), "2026-12-01");
  });
});

describe("a painting", () => {
  const drawn = (text) => text.replaceAll(/\s/g, "");

  test("a line between any two squares is one connected piece of the shortest length", () => {
    for (let from = 0; from < 36; from++) {
      for (let to = 0; to < 36; to++) {
        const painted = painting.paint(painting.blank(6), from, to, "A");
        const steps =
          Math.abs((from % 6) - (to % 6)) + Math.abs(Math.floor(from / 6) - Math.floor(to / 6));
        assert.equal(painted.replaceAll(".", "").length, steps + 1);
        assert.equal(painted[from] + painted[to], "AA");
      }
    }
    assert.equal(painting.paint(painting.blank(4), 0, 7, "B"), drawn("BB.. .BBB .... ...."));
  });

  test("gaps fill from the nearest region, never round the edge", () => {
    assert.equal(painting.fillGaps(drawn("...A .... .... B...")), drawn("AAAA BAAA BBAA BBBA"));
    assert.equal(painting.fillGaps(painting.blank(4)), painting.blank(4));
  });

  test("resizing keeps what fits", () => {
    const five = drawn("AABBC AEEBC DDDDC DDDDC DDDDD");
    assert.equal(painting.resize(five, 4), drawn("AABB A..B DDDD DDDD"));
    assert.equal(
      painting.resize(drawn("AABB AABB CCDD CCDD"), 5),
      drawn("AABB. AABB. CCDD. CCDD. ....."),
    );
  });

  test("it says what is left to do", () => {
    assert.equal(
      painting.unfinished(drawn("AAB. AABB AABB AABB")),
      "1 square left to paint. Not used yet: C, D.",
    );
    assert.equal(painting.unfinished(drawn("AABB AABB CCDD CCDD")), null);
  });

  test("anything else in storage is not taken for one", () => {
    assert.ok(painting.isPainting(drawn("AAB. AABB CCDD CCDD")));
    for (const other of [null, 16, "", "AAAA", "A".repeat(17), `E${"A".repeat(15)}`])
      assert.ok(!painting.isPainting(other));
  });
});

describe("a timeline", () => {
  const entry = (ms, marks, rest) => ({
    ms,
    marks,
    cause: "play",
    guest: false,
    misses: [],
    ...rest,
  });
  const replay = {
    puzzle: { size: 2 },
    entries: [
      entry(1000, [[[0, 1], "cat"]]),
      entry(61_000, [[[0, 1], "empty"]], { cause: "undo" }),
      entry(62_000, [[[1, 0], "cross"]], { guest: true, misses: [[1, 0]] }),
    ],
  };

  test("each position has its board and its words", () => {
    const seen = [0, 1, 2, 3].map(
      (at) => `${timeline.boardAt(replay, at).marks} ${timeline.describe(replay, at)}`,
    );
    assert.deepEqual(seen, [
      ".... The empty board",
      ".c.. Cat at row 1, column 2",
      ".... Undo: cleared row 1, column 2",
      "..x. Guest: a heart lost at row 2, column 1",
    ]);
    assert.deepEqual(timeline.boardAt(replay, 3).misses, [[1, 0]]);
  });

  test("playback keeps the player's pace, but cuts a long think short", () => {
    assert.equal(timeline.waitAt(replay, 0, 4), 250);
    assert.equal(timeline.waitAt(replay, 1, 1), 2500);
  });
});

test("the next puzzle is the following unsolved one, going round", () => {
  const puzzles = [..."abcd"].map((id) => ({ id }));
  const next = (current, solved) =>
    nextUnsolved(puzzles, current, ({ id }) => solved.includes(id))?.id;
  assert.deepEqual(
    [next("a", "b"), next("c", "ad"), next("other", "a"), next("a", "bcd")],
    ["c", "b", "b", undefined],
  );
});
