// How a race's boards share a window.

import assert from "node:assert/strict";
import { test } from "node:test";
import { arrange } from "../../web-client/race/boards.js";

test("any number of boards fits a projector, and a phone scrolls rather than show them too small", () => {
  for (let count = 1; count <= 32; count++) {
    const { columns, side } = arrange(count, 1880, 940, 0);
    assert.ok(columns * side <= 1880.01 && Math.ceil(count / columns) * side * 1.2 <= 940.01);
    assert.ok(side >= 195, `${count} boards are ${side} wide`);
  }
  assert.deepEqual(arrange(4, 360, 650, 110), { columns: 2, side: 180 });
  assert.deepEqual(arrange(32, 360, 650, 110), { columns: 3, side: 120 });
});
