// Playing with a working connection: edits, Undo, hints, hearts, guests and spectators.

import assert from "node:assert/strict";
import { test } from "node:test";
import { markAt } from "../../web-client/sync/rules.js";
import { mark, saved, solve, until } from "../support/index.js";
import { codes, drawn, scene, shows } from "./scene.js";

test("an edit shows at once, never flickers, and reads Saved only once stored", async (t) => {
  const { tab, stored } = await scene(t);
  mark(tab, "cross", [0, 0], [0, 1]);
  assert.deepEqual([tab.view.status.kind, tab.view.status.waiting], ["saving", 1]);
  const pictures = new Set();
  tab.subscribe(() => pictures.add(drawn(tab)));
  await saved(tab);
  assert.deepEqual([...pictures], ["xx"]);
  assert.equal(drawn(await stored()), "xx");
});

test("another device's edit is announced once, and one's own is not", async (t) => {
  const { tab, pair } = await scene(t);
  const other = await pair();
  mark(other, "cat", [1, 1]);
  await shows(tab, "/.c");
  mark(tab, "cross", [0, 0]);
  await saved(tab);
  assert.deepEqual(
    tab.edits.map(({ own, changes }) => [own, changes]),
    [[false, [{ square: [1, 1], from: "empty", to: "cat" }]]],
  );
});

test("Undo and Redo reverse whole edits, and a new edit ends Redo", async (t) => {
  const { tab, stored } = await scene(t);
  mark(tab, "cross", [0, 0], [0, 1]);
  mark(tab, "cat", [0, 1]);
  const after = (step) => tab[step]() && drawn(tab);
  assert.deepEqual(["undo", "undo", "undo", "redo"].map(after), ["xx", "", false, "xx"]);
  mark(tab, "cross", [1, 0]);
  assert.deepEqual([tab.view.canUndo, tab.view.canRedo], [true, false]);
  await saved(tab);
  assert.equal(drawn(await stored()), "xx/x");
});

test("Undo leaves a square that another device has changed, and says so", async (t) => {
  const { tab, pair } = await scene(t);
  const other = await pair();
  mark(tab, "cross", [0, 0], [0, 1]);
  await shows(other, "xx");
  mark(other, "cat", [0, 1]);
  await shows(tab, "xc");
  tab.undo();
  assert.equal(drawn(tab), ".c");
  assert.deepEqual(tab.notices[0].squares, [[0, 1]]);
});

test("Undo belongs to a puzzle and a run", async (t) => {
  const { tab, otherPuzzle } = await scene(t);
  const first = tab.view.puzzle;
  mark(tab, "cross", [0, 0]);
  tab.select(await otherPuzzle());
  assert.equal(tab.view.canUndo, false);
  tab.select(first);
  assert.equal(tab.view.canUndo, true);
  tab.reset();
  assert.deepEqual([tab.view.canUndo, drawn(tab)], [false, ""]);
});

test("a stroke lands on the puzzle where it began", async (t) => {
  const { tab, pair, otherPuzzle } = await scene(t);
  const [other, next] = [await pair(), await otherPuzzle()];
  const { board, puzzle } = tab.view;
  other.select(next);
  await until(() => tab.view.puzzle.id === next.id);
  tab.edit([{ square: [0, 0], from: "empty", to: "cross" }], board);
  await saved(tab);
  assert.deepEqual([tab.view.puzzle.id, drawn(tab)], [next.id, ""]);
  other.select(puzzle);
  await shows(other, "x");
});

test("applied hints solve a puzzle, which is then assisted and frozen", async (t) => {
  const { tab } = await scene(t);
  while (!tab.view.solved) {
    tab.hint({ whole: true });
    assert.equal(tab.view.asking, true);
    await saved(tab);
    assert.ok(tab.applyHint());
    assert.equal(tab.view.board.hint, null);
  }
  await saved(tab);
  assert.deepEqual([tab.view.solves, tab.view.board.assisted, tab.view.canUndo], [1, true, false]);
  assert.equal(mark(tab, "empty", solve(tab.view.puzzle.rows)[0]), false);
});

test("a reveal can be undone, but stays assisted", async (t) => {
  const { tab } = await scene(t);
  tab.reveal();
  await saved(tab);
  assert.match(drawn(tab), /c/);
  assert.deepEqual([tab.edits[0].cause, tab.edits[0].own], ["reveal", true]);
  tab.undo();
  await saved(tab);
  assert.deepEqual([drawn(tab), tab.view.board.assisted], ["", true]);
});

test("a hint comes in two bites, stays while its marks are made, and the rest is one step", async (t) => {
  const { tab } = await scene(t);
  const looks = [];
  for (const _ of [1, 2]) {
    tab.hint();
    await saved(tab);
    looks.push(tab.view.board.hint.look);
  }
  assert.deepEqual(looks.map(Boolean), [true, false]);
  mark(tab, "cross", tab.view.board.hint.step.crosses[0]);
  const byHand = drawn(tab);
  assert.ok(tab.view.board.hint, "foreseen");
  await saved(tab);
  assert.ok(tab.applyHint());
  assert.equal(tab.view.board.hint, null);
  assert.deepEqual([tab.undo(), drawn(tab), codes(tab)], [true, byHand, []]);
});

test("a generated puzzle brings its layout into the save", async (t) => {
  const { tab, device, stored } = await scene(t);
  const puzzle = await device.api("api/puzzles/new", { size: 6, grade: "easy" });
  tab.select(puzzle);
  mark(tab, "cross", [0, 0]);
  await saved(tab);
  const fresh = await stored();
  assert.deepEqual([fresh.view.puzzle.id, drawn(fresh)], [puzzle.id, "x"]);
});

test("with hearts a cat is pending until checked, and neither verdict can be undone", async (t) => {
  const { tab, goOffline } = await scene(t);
  const [right, [row, column], third] = solve(tab.view.puzzle.rows);
  const wrong = [row, (column + 1) % tab.view.puzzle.size];
  tab.setHearts(true);
  mark(tab, "cat", right);
  mark(tab, "cat", wrong);
  assert.deepEqual(tab.view.pending, [right, wrong]);
  await saved(tab);
  assert.deepEqual(tab.view.board.hearts, { left: 2, misses: [wrong], unranked: false });
  assert.deepEqual([tab.view.pending, tab.view.canUndo], [[], false]);
  assert.equal(mark(tab, "empty", right, wrong), false);

  await goOffline();
  assert.equal(mark(tab, "cat", third), false);
  assert.deepEqual(codes(tab), ["offline"]);
  assert.equal(mark(tab, "cross", third), true);
});

test("a spectator follows the board and the cursor, sends no command, and is cut off", async (t) => {
  const { tab, visit } = await scene(t);
  const spectator = await visit("share");
  mark(tab, "cat", [0, 2]);
  tab.focus([0, 2]);
  await shows(spectator, "..c");
  await until(() => String(spectator.view.presence.people[0].square) === "0,2");
  assert.deepEqual([mark(spectator, "cross", [0, 0]), spectator.reset()], [false, false]);
  assert.deepEqual([...new Set(spectator.sent.map(({ type }) => type))], ["hello"]);

  await tab.request({ type: "stop-sharing" });
  await until(() => spectator.view.ended === "link_ended");
  spectator.wake();
  assert.equal(spectator.sockets.length, 1);
});

test("a guest edits and undoes, but cannot reset, and keeps waiting edits over a reload", async (t) => {
  const { tab, visit, network } = await scene(t);
  const guest = await visit("invite", network);
  mark(guest, "cross", [0, 0]);
  mark(guest, "cross", [0, 1]);
  guest.undo();
  assert.deepEqual([guest.reset(), guest.hint()], [false, false]);
  await saved(guest);
  network.cut();
  mark(guest, "cat", [1, 0]);
  guest.close();
  network.restore();
  await guest.device.connect({ key: guest.key });
  await shows(tab, "x/c");
  assert.ok(![...guest.device.storage.items].join().includes(guest.key), "the key is not stored");
});

test("a request fails with the server's code, and at once when offline", async (t) => {
  const { tab, goOffline } = await scene(t);
  await assert.rejects(tab.request({ type: "replay", past: 99 }), { code: "not_found" });
  const interrupted = assert.rejects(tab.request({ type: "history" }), { code: "offline" });
  await goOffline();
  await interrupted;
  await assert.rejects(tab.request({ type: "history" }), { code: "offline" });
});

test("with hearts, Undo passes over checked squares, and a declined one keeps its step", async (t) => {
  const { tab } = await scene(t);
  const [right, ...others] = solve(tab.view.puzzle.rows);
  const wrong = others.map(([row, column]) => [row, (column + 1) % tab.view.puzzle.size]);
  tab.setHearts(true);
  mark(tab, "cross", others[0]);
  mark(tab, "cross", others[1]);
  // A double tap is a cross and then a cat.
  mark(tab, "cross", right);
  mark(tab, "cat", right);
  await saved(tab);
  const crossed = () => others.filter((square) => markAt(tab.view.board.marks, square) === "cross");
  assert.deepEqual([tab.undo(), crossed(), codes(tab)], [true, [others[0]], []]);
  assert.deepEqual([mark(tab, "empty", right), codes(tab)], [false, ["fixed"]]);

  for (const square of wrong.slice(0, 3)) mark(tab, "cat", square);
  await saved(tab);
  assert.deepEqual([tab.view.canUndo, tab.undo(), tab.undo()], [false, false, false]);
  tab.carryOn();
  assert.deepEqual([tab.undo(), crossed(), tab.view.canUndo], [true, [], false]);
});
