// The game in other languages: how one is chosen and kept, and that no text escapes the catalogue.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parseMessage } from "../../web-client/ui/message.js";
import { setLanguage } from "../../web-client/ui/text.js";
import {
  openTab,
  press,
  ROOT,
  shows,
  startProxy,
  startServer,
  tempDir,
  until,
} from "../support/index.js";
import { CATALOGUE, messagesOf, speak } from "../support/text.js";
import { PLAIN, usePlay } from "./play.js";
import { NARROW, overflowing, tour } from "./tour.js";

const visit = usePlay();

const languageOf = (page) =>
  page.evaluate(() => `${document.documentElement.lang} ${document.dir}`);

test("two people at one board each read its hint in their own language, and Arabic's board is not mirrored", async (t) => {
  const play = await visit(t, { rows: PLAIN });
  const [watchLink, invitation] = [await play.watchLink(), await play.invitationLink()];
  const german = await openTab(await visit.newDevice(t, { locale: "de-AT" }), watchLink);
  const arabic = await openTab(await visit.newDevice(t, { locale: "ar-EG" }), invitation);
  await play.explain();
  await play.says(/Every square left in the orange region is in row 4/);
  await shows(german.page, /Alle freien Felder des orangefarbenen Gebiets liegen in Zeile 4/);
  await shows(arabic.page, /تقع كل الخانات المتبقية من المنطقة البرتقالية في الصف 4/);

  assert.equal(await languageOf(arabic.page), "ar rtl");
  const square = (column) =>
    arabic.page.getByRole("gridcell", { name: `الصف 1، العمود ${column}،` });
  assert.ok((await square(1).boundingBox()).x < (await square(2).boundingBox()).x);
  await square(1).press("ArrowRight");
  await arabic.page.keyboard.press("x");
  await play.shows(".x... ..... ..... ..... .....");
});

test("a page holds one language from its first byte, and a chosen one works offline at once", async (t) => {
  const network = await startProxy(t, (await visit.server()).port);
  const device = await visit.newDevice(t);
  const first = await device.request.get(network.url, { headers: { "accept-language": "de" } });
  assert.match(await first.text(), /<html lang="de" dir="ltr">[\s\S]*braucht JavaScript/);
  const manifest = await device.request.get(`${network.url}manifest.webmanifest?lang=de`);
  assert.equal((await manifest.json()).shortcuts[0].name, "Tagesrätsel");

  // Playwright's `locale` does not reach a service worker's requests, as a browser's own list does.
  await device.addCookies([{ name: "meowdoku-language", value: "ar", url: network.url }]);
  const tab = await openTab(device, network.url);
  const { page } = tab;
  assert.equal(await languageOf(page), "ar rtl");
  await until(() => page.evaluate(() => navigator.serviceWorker.controller !== null), "a worker");
  const cached = await page.evaluate(async () => {
    const files = await (await caches.open((await caches.keys())[0])).keys();
    return [...new Set(files.flatMap(({ url }) => url.match(/(?<=\/text\/)[^/]+/) ?? []))];
  });
  assert.deepEqual(cached, ["ar"]);

  await tab.go("settings");
  await page.getByRole("combobox").selectOption({ label: "Deutsch" });
  await page.getByRole("heading", { name: "Einstellungen" }).waitFor();
  network.cut();
  await page.getByRole("combobox").selectOption({ label: "English" });
  await shows(page, "Dafür brauchst du eine Verbindung.");
  assert.equal(await page.getByRole("combobox").inputValue(), "de");

  const offline = await openTab(device, network.url);
  await press(offline.main, "Menü");
  await press(offline.page.getByRole("dialog"), "Anleitung");
  await shows(offline.page, "Katzen brauchen Abstand");
});

test("at 320 px the daily's title is whole, and a calendar's days are bare numbers", async (t) => {
  const { url } = await visit.server();
  for (const locale of ["en", "pt-BR", "ko"]) {
    const page = await (await visit.newDevice(t, { ...NARROW, locale })).newPage();
    await page.goto(`${url}#daily`);
    assert.match(await page.locator(".leaf > :nth-child(2)").textContent(), /^\d+ $/);
    assert.deepEqual(await page.evaluate(overflowing), { outside: [], cut: [] });
    await page.goto(`${url}#calendar`);
    await page.getByRole("main").getByRole("button").filter({ hasText: /^28$/ }).waitFor();
  }
});

/** A message in Greek letters and a third longer, so that any Latin word on screen has escaped. */
function disguised(pattern) {
  const greek = (letter) => String.fromCharCode(letter.toLowerCase().charCodeAt(0) + 0x350);
  const piece = (each) => {
    if (typeof each === "string") {
      const longer = each.replaceAll("'", "’").replace(/[aeo]/g, "$&$&");
      return longer.replace(/[a-z]/gi, greek);
    }
    const branches = [...each.branches].map(([name, inner]) => `${name} {${disguised(inner)}}`);
    return `{${[each.name, each.type, branches.join(" ")].filter(Boolean).join(", ")}}`;
  };
  return pattern.map(piece).join("");
}

/** Runs in the page: all that is shown or spoken. */
function everyText() {
  const attributes = ["aria-label", "aria-description", "aria-valuetext", "title", "placeholder"];
  const elements = [...document.querySelectorAll("body :not(script, noscript, code, kbd, [lang])")];
  return elements.flatMap((element) => [
    document.title,
    ...[...element.childNodes].map((node) => node.data ?? ""),
    ...attributes.map((name) => element.getAttribute(name) ?? ""),
    ...["::before", "::after"].map((part) => getComputedStyle(element, part).content.split('"')[1]),
  ]);
}

/** Addresses, codes, example grids, and the names of browsers and systems. */
const NO_WORDS = /\bhttp\S+|\b[A-Z0-9]+\b|Chrome|Linux|Mac|Windows/g;

test("in a made-up language no screen shows English, and nothing overflows at 320 px", async (t) => {
  const client = join(tempDir(), "client");
  cpSync(join(ROOT, "web-client"), client, { recursive: true });
  // Under Greek's tag, the browser's own dates and lists are in Greek letters too.
  mkdirSync(join(client, "text/el"));
  const files = Object.entries(CATALOGUE).map(([file, english]) => {
    const entries = Object.entries(english);
    const messages = entries.map(([key, message]) => [key, disguised(parseMessage(message))]);
    const made = Object.fromEntries(messages);
    writeFileSync(join(client, `text/el/${file}.json`), JSON.stringify(made));
    return made;
  });
  setLanguage("el", messagesOf(files));
  t.after(() => speak("en"));

  const server = await startServer(t, { env: { MEOWDOKU_WEB_CLIENT: client } });
  const faults = new Set();
  const newDevice = () => visit.newDevice(t, { ...NARROW, locale: "el" });
  await tour(newDevice, server.url, async (name, page) => {
    for (const text of await page.evaluate(everyText)) {
      if (/[a-z]{2}/i.test(text?.replace(NO_WORDS, "") ?? "")) faults.add(`English: ${text}`);
    }
    const { outside } = await page.evaluate(overflowing);
    for (const text of outside) faults.add(`Overflows in ${name}: ${text}`);
  });
  assert.deepEqual([...faults], []);
});
