// What the group screens work out for themselves: look-alike names, short lists, and two solves on one clock.

import assert from "node:assert/strict";
import { test } from "node:test";
import { placed, shortList } from "../../web-client/groups/tables.js";
import { readPlace } from "../../web-client/screens/groups/place.js";
import { catTimes, sharedTimeline, solveAt } from "../../web-client/screens/model/side-by-side.js";
import { hasLookAlike } from "../../web-client/ui/look-alikes.js";

test("names look alike whatever their case, accents, spaces or alphabet, and others do not", () => {
  const alike = (...names) =>
    hasLookAlike(
      names[0],
      names.map((name) => ({ name })),
    );
  for (const pair of [
    ["Anna", "Anna"],
    ["Anna", "an na"],
    ["Anna", "\u0410nn\u0430"],
    ["Zoë", "Zoe"],
    ["Bill", "BiII"],
    ["Tom", "T0\u200dm"],
    ["Ｋｉｔ", "Kit"],
  ]) {
    assert.ok(alike(...pair), String(pair));
  }
  for (const names of [
    ["Anna"],
    ["Anna", "Anne"],
    ["山田", "山本"],
    ["🐈", "🐕"],
    ["कमल", "कोमल"],
  ]) {
    assert.ok(!alike(...names), String(names));
  }
});

test("a short list keeps the reader, and never hides a single row", () => {
  const numbers = (length) => Array.from({ length }, (_, at) => at);
  assert.deepEqual(
    shortList(numbers(100), 3, (row) => row === 40),
    [0, 1, 2, 40],
  );
  assert.deepEqual(
    shortList(numbers(4), 3, () => false),
    [0, 1, 2, 3],
  );
});

test("equal points share a place in the week, and no points have none", () => {
  const places = placed([9, 9, 4, 0].map((points) => ({ points }))).map(({ place }) => place);
  assert.deepEqual(places, [1, 1, 3, undefined]);
});

test("an address with a day that does not exist names no day", () => {
  assert.deepEqual(readPlace("g.2026-02-28.m"), { id: "g", day: "2026-02-28", member: "m" });
  for (const day of ["2026-02-30", "2026-13-01", "2026", "soon", ""]) {
    assert.equal(readPlace(`g.${day}`).day, undefined, day);
  }
});

test("two solves share one clock, on which the quicker stays finished", () => {
  const solve = (...edits) => ({
    puzzle: { size: 2 },
    ms: edits.at(-1)[0],
    entries: edits.map(([ms, column, mark]) => ({ ms, marks: [[[0, column], mark]], misses: [] })),
  });
  const quick = solve([0, 0, "cross"], [1200, 1, "cat"]);
  const slow = solve([400, 0, "cat"], [900, 0, "empty"], [2100, 1, "cat"]);
  const timeline = sharedTimeline([quick, slow], String);
  const frames = Array.from({ length: timeline.end + 1 }, (_, position) =>
    [quick, slow]
      .map((replay) => solveAt(replay, timeline.timeAt(position)))
      .map(({ marks, finished }) => marks.slice(0, 2) + (finished ? "!" : ""))
      .join(" "),
  );
  assert.deepEqual(frames, [".. ..", "x. c.", "x. ..", "xc! ..", "xc! ..", "xc! .c!"]);
  assert.deepEqual(catTimes(slow), [2100]);
});
