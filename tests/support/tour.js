// A walk through every screen but the play screen, with something on each.

import { solve } from "./server.js";
import { openTab, press, shows } from "./tab.js";
import { until } from "./wait.js";

/**
 * Calls `look(name, page)` on each screen in turn. `newDevice()` gives a new browser context.
 */
export async function tour(server, newDevice, look) {
  const tab = await openTab(await newDevice(), server.url);
  const { page } = tab;
  const visit = async (name, sheet, text) => {
    await shows(sheet, text);
    await look(name, sheet.page());
  };
  const screen = async (label, text) => {
    const sheet = await tab.open(label);
    await visit(label, sheet, text);
    return sheet;
  };

  await screen("Statistics", "after the first solve");
  await tab.back();
  await tab.solve();
  await tab.select(1);
  await tab.reveal();
  await until(async () => (await tab.marks()).includes("c"));
  await tab.solve();
  await tab.select(5);
  await tab.cat(...solve(await tab.rows())[2]);
  await tab.cross(0, 0);
  await press(await tab.open("Daily puzzle"), "Play today's puzzle");
  await press(tab.main, "Start");
  const [[, column]] = solve(await tab.rows());
  await tab.cat(0, column ? 0 : 1);
  await tab.cross(0, column ? 0 : 1);
  await screen("Replay", "Back to now");
  await tab.back();
  await tab.solve();

  await press(page, "Review");
  await visit("Review", tab.sheet("Replay"), "deduced");
  await tab.back();
  await press(await screen("Daily puzzle", "Streak"), "Copy result");
  await visit("Result", tab.sheet("Your result"), /Copied|ready to copy/);
  await tab.back();
  await screen("Meowdoku", "1-day streak");
  await screen("Puzzles", "Practice");
  await visit("Invite", await tab.invite("Let them watch"), "Watch link");
  await press(await screen("Statistics", "Without help"), "Past solves");
  await visit("Past solves", tab.sheet("Past solves"), "Assisted");
  await tab.back();

  const own = await screen("Your own puzzle", "Paste a puzzle");
  await press(own, "Paint a puzzle");
  await visit("Empty editor", tab.sheet("Paint a puzzle"), "Paint 6 regions");
  await press(tab.sheet("Paint a puzzle"), "Back");
  await own.getByLabel("Paste a puzzle").fill("ABCC\nAACC\nAADC\nDDDD");
  await visit("Pasted puzzle", own, "One solution");
  await own.getByLabel("Paste a puzzle").fill("AAABBB\nACCBBB\nACCDDD\nEECDDD\nEEFFFD\nEEFFFF");
  await press(own, "Change it in the editor");
  await visit("Editor", tab.sheet("Paint a puzzle"), "More than one solution");
  await tab.back();

  await tab.go("levels");
  await visit("Levels", tab.sheet("Levels"), "Nothing is locked");
  await tab.go("lesson=pair");
  await visit("Lesson", tab.sheet("Lesson"), "Two for two");

  for (const [label, text] of [
    ["From a screenshot", "Stuck in another app?"],
    ["New puzzle", "Start"],
    ["Settings", "Theme"],
    ["How to play", "The rules"],
    ["Privacy", "For how long"],
    ["Send feedback", "Your message"],
    ["Add a device", "Pairing link"],
  ]) {
    await screen(label, text);
    await tab.back();
  }

  await tab.go("new-group");
  await visit("New group", tab.sheet("New group"), "Your name");
  await press(page, "Make the group");
  await shows(page, "This week");
  await visit("Group", tab.sheet("Group"), "Group link");
  await press(page, "Members and links");
  await visit("Members", tab.sheet("Members and links"), "Group link");
  await tab.back();

  const other = await openTab(await newDevice(), server.url);
  await other.solve();
  await other.select(5);
  await other.cross(0, 1);
  await other.saved();
  await (await other.open("Devices")).getByLabel("Have a code?").fill(await tab.pairingLink());
  await press(other.page, "Continue");
  await visit("Join", other.sheet("Join a save"), "will not carry over");
  await other.join();

  const devices = await screen("Devices", "Last seen");
  await press(devices, "Make a recovery code");
  await visit("Recovery code", tab.sheet("Keep this code safe"), "Recovery code");
  await press(page, "Done");
  await devices.getByRole("button", { name: "Remove" }).last().click();
  await visit("Remove device", tab.sheet("Remove this device?"), "Cancel");
  await press(page, "Remove device");
  await visit("Replace code", tab.sheet("Replace the recovery code?"), "is removed");
  await visit("Removed", other.sheet("This device was removed"), "Start a new save");
  await tab.back();

  await server.kill();
  await tab.offline();
  await screen("Statistics", "needs a connection");
}
