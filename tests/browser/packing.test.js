// The server packs the client's scripts. Each form of import and export must mean what it did.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { startServer, tempDir, useBrowser } from "../support/index.js";

const newDevice = useBrowser();

const CLIENT = {
  "index.html": `<script type="module" src="__ASSETS__/main.js"></script>`,
  "main.js": `
    import "./ui/first.js"
    import double, { count as counted, raise, text, here, later, name } from "./ui/a.js"
    import * as all from "./ui/all.js"
    import Unnamed, { even } from "./ui/even.js"
    const count = "main's own", { length } = count
    let size; ({ size = 4 } = {})
    raise()
    const late = await import("./screens/late.js")
    window.result = {
      order: window.order, count, counted, length, size, name, text,
      doubled: double(4), all: Object.keys(all), live: all.count, nested: all.even.even(3),
      unnamed: new Unnamed().secret, even: even(4), here: here.split("/").slice(-2).join("/"),
      late: late.seen(), later: (await later()).default, global: typeof window.raise,
    }`,
  "ui/first.js": `const name = "first"; window.order = [name]; await null; window.order.push("awaited")`,
  "ui/a.js": `
    import "./first.js"
    export let count = 0
    export function raise() { count += 1 }
    export const text = \`a
// kept
  /* too */\`, here = new URL("./a.css", import.meta.url).href
    const own = "a"
    export { own as name }
    export const later = () => import("./later.js")
    window.order.push(own)
    export default(n) => 2 * n`,
  "ui/all.js": `
    export * from "./a.js"
    export * as even from "./even.js"
    export { default as twice, raise as "a b" } from "./a.js"`,
  "ui/even.js": `
    import { odd } from "./odd.js"
    export function even(n) { return n === 0 || odd(n - 1) }
    export default class { #secret = 7; get secret() { return this.#secret } }`,
  "ui/odd.js": `
    import { even } from "./even.js"
    export default function odd(n) { return n !== 0 && even(n - 1) }
    export { odd }`,
  "ui/later.js": `export { name as default } from "./a.js"`,
  "screens/late.js": `
    import twice, { count, raise } from "../ui/a.js"
    import { odd as isOdd } from "../ui/odd.js"
    export const seen = () => (raise(), [twice(count), isOdd(3)])`,
};

test("packed scripts keep their meaning, and late ones share the first ones' state", async (t) => {
  const folder = tempDir();
  for (const [name, text] of Object.entries(CLIENT)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const server = await startServer(t, { env: { MEOWDOKU_WEB_CLIENT: folder } });
  const page = await (await newDevice(t)).newPage();
  const scripts = [];
  page.on("request", (request) => scripts.push(...(request.url().match(/\w+\.js$/g) ?? [])));
  await page.goto(server.url);
  const result = await page.waitForFunction(() => window.result);
  assert.deepEqual(await result.jsonValue(), {
    order: ["first", "awaited", "a"],
    count: "main's own",
    counted: 1,
    length: 10,
    size: 4,
    name: "a",
    text: "a\n// kept\n  /* too */",
    doubled: 8,
    all: ["a b", "count", "even", "here", "later", "name", "raise", "text", "twice"],
    live: 1,
    nested: false,
    unnamed: 7,
    even: true,
    here: "ui/a.css",
    late: [4, true],
    later: "a",
    global: "undefined",
  });
  assert.deepEqual(scripts, ["main.js", "late.js", "a.js", "later.js"]);
});
