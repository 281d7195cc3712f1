// Settings: those that belong to the save, and those that belong to this browser.

import { h } from "../ui/dom.js";
import { piece } from "../ui/pieces.js";
import { Screen } from "./parts/screen.js";
import { aside, caption, choices, section } from "./parts/widgets.js";

/** @import { Pieces } from "../sync/wire.js" */
/** @import { Preferences } from "../ui/prefs.js" */

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const { session, prefs } = context;
  const screen = new Screen(context, "Settings");

  /** @type {(kind: Pieces, label: string) => [Pieces, HTMLElement, string]} */
  const pictured = (kind, label) => [kind, h("span", { class: "portrait" }, piece(kind)), label];
  const pieces = choices(
    "Pieces",
    [pictured("cats", "Cats"), pictured("bombs", "Bombs"), pictured("crowns", "Crowns")],
    (value) => session.setSettings({ pieces: value }),
  );
  /** @type {[Preferences["theme"], string][]} */
  const themes = [
    ["system", "Automatic"],
    ["light", "Light"],
    ["dark", "Dark"],
  ];
  const theme = choices("Theme", themes, (value) => prefs.set({ theme: value }));
  /** @type {[Preferences["cues"], string][]} */
  const cueKinds = [
    ["none", "Colour only"],
    ["letters", "Letters"],
    ["patterns", "Patterns"],
  ];
  const cues = choices("Regions", cueKinds, (value) => prefs.set({ cues: value }));

  const autoCross = toggle("Auto-cross", "Show the squares that your cats rule out.", (on) =>
    session.setSettings({ autoCross: on }),
  );
  const doubleTap = toggle(
    "Double tap places a cat",
    "When off, crosses land without a wait.",
    (on) => prefs.set({ doubleTap: on }),
  );
  const hideClock = toggle("Hide the clock", "Your time is still kept.", (on) =>
    prefs.set({ hideClock: on }),
  );

  const drawPrefs = () => {
    theme.check(prefs.values.theme);
    cues.check(prefs.values.cues);
    doubleTap.input.checked = prefs.values.doubleTap;
    hideClock.input.checked = prefs.values.hideClock;
  };
  screen.closed.then(prefs.subscribe(drawPrefs));
  drawPrefs();
  screen.follow(
    (view) => view.settings,
    (settings) => {
      pieces.check(settings.pieces);
      autoCross.input.checked = settings.autoCross;
    },
  );

  const { role } = session.view;
  const player = role === "player";
  screen.show(
    player && section("Pieces", pieces.element),
    section("Theme", theme.element),
    section("Regions", cues.element),
    h(
      "div",
      { class: "list" },
      player && autoCross.element,
      role !== "spectator" && doubleTap.element,
      hideClock.element,
    ),
    player &&
      aside("Pieces and auto-cross follow you to every device. The rest stay in this browser."),
  );
}

/**
 * @param {string} label
 * @param {string} detail
 * @param {(on: boolean) => unknown} change
 */
function toggle(label, detail, change) {
  /** @type {HTMLInputElement} */
  const input = h("input", {
    type: "checkbox",
    class: "switch",
    onchange: () => change(input.checked),
  });
  return {
    input,
    element: h("div", {}, h("label", { class: "row" }, caption(label, detail), input)),
  };
}
