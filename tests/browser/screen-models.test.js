// The arithmetic behind the screens: days, and the editor's painting.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import * as painting from "../../web-client/screens/make/painting.js";
import { addMonths, weeksOf } from "../../web-client/screens/model/days.js";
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
    assert.deepEqual(painting.unfinished(drawn("AAB. AABB AABB AABB")), {
      blanks: 1,
      unused: ["C", "D"],
    });
    assert.equal(painting.unfinished(drawn("AABB AABB CCDD CCDD")), null);
  });

  test("anything else in storage is not taken for one", () => {
    assert.ok(painting.isPainting(drawn("AAB. AABB CCDD CCDD")));
    for (const other of [null, 16, "", "AAAA", "A".repeat(17), `E${"A".repeat(15)}`])
      assert.ok(!painting.isPainting(other));
  });
});
