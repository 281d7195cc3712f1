// A game through the nginx file that is shipped.

import assert from "node:assert/strict";
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openTab, press, ROOT, tempDir, useBrowser } from "../support/index.js";
import { assertLoadsWhole, behindNginx, SELF_SIGNED } from "../support/nginx.js";

const newDevice = useBrowser();

test("a game is played, paired and watched through nginx while each node restarts", async (t) => {
  const { url, nodes } = await behindNginx(t);
  const laptop = await newDevice(t, SELF_SIGNED);
  const asked = [];
  laptop.on("request", (request) => asked.push(request.url()));
  const player = await openTab(laptop, url);
  await player.solve();
  await player.saved();
  await press(player.page, "Next puzzle");
  await player.showsMarks("");

  const phone = await player.pair(await newDevice(t, SELF_SIGNED));
  const link = await player.watchLink();
  assert.ok(link.startsWith(`${url}#watch=`), link);
  const spectator = await openTab(await newDevice(t, SELF_SIGNED), link);

  for (const [index, node] of nodes.entries()) {
    assert.equal(await node.stop(), 0);
    await [player, phone][index].cross(0, index);
    for (const tab of [player, phone, spectator]) await tab.showsMarks("x".repeat(index + 1));
    await node.start();
  }
  await player.page.reload();
  await player.showsMarks("xx");
  await player.saved();

  const [{ secure, httpOnly, path }] = await laptop.cookies();
  assert.deepEqual(
    { secure, httpOnly, path },
    { secure: true, httpOnly: true, path: "/meowdoku/" },
  );
  assert.deepEqual(
    asked.filter((address) => !address.startsWith(url)),
    [],
  );
});

test("every page loads whole, and an open one plays on, while nodes are of two releases", async (t) => {
  const { url, nodes } = await behindNginx(t);
  const player = await openTab(await newDevice(t, SELF_SIGNED), url);
  const next = tempDir();
  cpSync(join(ROOT, "web-client"), next, { recursive: true });
  appendFileSync(join(next, "main.js"), "window.upgraded = true;\n");

  for (const [index, node] of nodes.entries()) {
    await node.stop();
    await node.start({ MEOWDOKU_WEB_CLIENT: next });
    await assertLoadsWhole(await newDevice(t, SELF_SIGNED), url, openTab);
    await player.cross(0, index);
    await player.saved();
  }
  await player.page.reload();
  await player.showsMarks("xx");
  assert.equal(await player.page.evaluate(() => window.upgraded), true);
});

test("plain HTTP, IPv6, the root and the bare sub-path all lead to the game", async (t) => {
  const { url, plainUrl, send } = await behindNginx(t);
  const plain = await fetch(`${plainUrl}meowdoku/`, { redirect: "manual" });
  assert.equal(plain.headers.get("location"), "https://127.0.0.1/meowdoku/");
  const overIpv6 = url.replace("127.0.0.1", "[::1]");
  for (const path of ["/", "/meowdoku", new URL("/", overIpv6)]) {
    assert.equal((await send(path)).headers.location, "/meowdoku/");
  }
});

test("a file as large as a screenshot may be reaches a node", async (t) => {
  const { send } = await behindNginx(t);
  const answer = await send("api/pictures", { method: "POST", body: Buffer.alloc(4 << 20) });
  // The node says that it is no picture, where nginx would say that it is too large.
  assert.deepEqual([answer.statusCode, answer.headers["content-type"]], [400, "application/json"]);
});

const oneLoopback = process.platform !== "linux" && "needs the address 127.0.0.2";

test("limits count the client's address, whatever it claims", { skip: oneLoopback }, async (t) => {
  const { send } = await behindNginx(t, { args: ["--feedback-per-hour", "1"] });
  const feedback = async (localAddress, claimed) => {
    const headers = { "content-type": "application/json", "x-forwarded-for": claimed };
    const body = JSON.stringify({ text: "Purr", board: null });
    return (await send("api/feedback", { method: "POST", localAddress, headers, body })).statusCode;
  };
  assert.equal(await feedback("127.0.0.2", "127.0.0.8"), 204);
  assert.equal(await feedback("127.0.0.2", "127.0.0.9"), 429);
  assert.equal(await feedback("127.0.0.3", "127.0.0.2"), 204);
});
