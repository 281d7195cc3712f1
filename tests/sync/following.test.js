// The page's copy of its groups, against a real node: what it asks to follow, and when it is current.

import assert from "node:assert/strict";
import { test } from "node:test";
import { groupsOf } from "../../web-client/groups/groups.js";
import { Device, until, untilEqual } from "../support/index.js";
import { scene } from "./scene.js";

function follow(t, tab) {
  const groups = groupsOf(tab);
  t.after(() => groups.close());
  return groups;
}

const found = async (tab) =>
  (await tab.request({ type: "new-group", nonce: "n", name: "Family", yourName: "Ada" })).group;
const follows = (tab) => tab.sent.filter(({ type }) => type === "follow").length;

test("a group is followed from its founding, and again after an outage", async (t) => {
  const { tab, pair, goOffline, goOnline } = await scene(t);
  const groups = follow(t, tab);
  const other = await pair();
  assert.equal(follows(tab), 0, "a save in no group asks for nothing");
  const group = await found(other);
  const seen = () => [groups.get(group)?.view.name, groups.get(group)?.current];
  await untilEqual(seen, ["Family", true]);

  await goOffline();
  await other.request({ type: "group", group, ask: { type: "rename", name: "Cousins" } });
  assert.deepEqual(seen(), ["Family", false]);
  await goOnline();
  await untilEqual(seen, ["Cousins", true]);
  assert.equal(follows(tab), 2);
});

test("a group that comes along to another save is followed there", async (t) => {
  const { tab, device, server } = await scene(t);
  const groups = follow(t, tab);
  const group = await found(tab);
  await until(() => groups.get(group));

  await device.join(await new Device(t, server).connect());
  await until(() => groups.ending(group), "its end in the old save");
  tab.reconnect();
  await until(() => tab.view.access?.devices.length === 2 && groups.get(group)?.current);
  assert.deepEqual([groups.ids, groups.ending(group)], [[group], undefined]);
});
