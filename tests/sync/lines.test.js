// Trying a line, and opening a position from a picture, with Undo.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PALETTE } from "../../web-client/sync/palette.js";
import { mark, saved, until } from "../support/index.js";
import { codes, drawn, scene, shows } from "./scene.js";

/** The board, with a "?" while a line is being tried. */
const state = (tab) => drawn(tab) + (tab.view.board.bookmark ? "?" : "");

test("Undo stops at the bookmark, and takes back a Go back with its line", async (t) => {
  const { tab, stored } = await scene(t);
  const after = (steps) => steps.split(" ").map((step) => tab[step]() && state(tab));
  mark(tab, "cross", [0, 0]);
  tab.tryLine();
  mark(tab, "cat", [0, 1]);
  mark(tab, "cross", [0, 2]);
  assert.deepEqual(after("undo undo undo redo redo"), ["xc?", "x?", false, "xc?", "xcx?"]);
  assert.deepEqual(after("goBack undo redo undo undo"), ["x", "xcx?", "x", "xcx?", "xc?"]);
  await saved(tab);
  assert.equal(state(await stored()), "xc?");
  assert.deepEqual(after("keep goBack undo undo"), ["xc", false, "x", ""]);
  await saved(tab);
  assert.deepEqual([state(await stored()), codes(tab)], ["", []]);
});

test("a line follows the player, and Undo passes over one that ended elsewhere", async (t) => {
  const { tab, pair, visit } = await scene(t);
  const [other, guest] = [await pair(), await visit("invite")];
  mark(tab, "cross", [0, 0]);
  tab.tryLine();
  mark(tab, "cat", [0, 1]);
  await until(() => [other, guest].every((each) => state(each) === "xc?"));
  assert.deepEqual([guest.goBack(), guest.keep(), other.goBack()], [false, false, true]);
  await shows(tab, "x");
  assert.deepEqual([tab.undo(), state(tab), codes(tab)], [true, "", []]);
});

test("a line is not offered with hearts, and a Reset ends it", async (t) => {
  const { tab } = await scene(t);
  tab.tryLine();
  assert.equal(tab.view.canChooseHearts, false);
  tab.reset({ hearts: true });
  assert.deepEqual([state(tab), tab.view.canTry, tab.tryLine()], ["", false, false]);
  await saved(tab);
  assert.deepEqual([state(tab), codes(tab)], ["", []]);
});

test("a position replaces the marks, in its own colours, and is not a step of Undo", async (t) => {
  const { tab, stored } = await scene(t);
  const { puzzle } = tab.view;
  const colours = PALETTE.slice(-puzzle.size);
  mark(tab, "cat", [1, 1]);
  tab.position(
    puzzle,
    "x.x".padEnd(puzzle.size ** 2, "."),
    colours.map(({ name }) => name),
  );
  const seen = ({ view }) => [drawn({ view }), view.board.rank, view.puzzle.colours, view.canUndo];
  assert.deepEqual(seen(tab), ["x.x", "brought", colours, false]);
  await saved(tab);
  assert.deepEqual([seen(await stored()), codes(tab)], [["x.x", "brought", colours, false], []]);
});

test("a position spares marks that this tab has not seen", async (t) => {
  const { tab, pair, otherPuzzle, goOffline, goOnline } = await scene(t);
  const [other, first, puzzle] = [await pair(), tab.view.puzzle, await otherPuzzle()];
  await goOffline();
  other.select(puzzle);
  mark(other, "cat", [0, 0]);
  other.select(first);
  await saved(other);
  await goOnline();
  tab.position(puzzle, "xx".padEnd(puzzle.size ** 2, "."));
  await saved(tab);
  assert.deepEqual([drawn(tab), codes(tab).length], ["c", 1]);
});
