// Settings: those that belong to the save, and those that belong to this browser, with a small
// board that shows their effect.

import { BoardView } from "../ui/board-view.js";
import { h } from "../ui/dom.js";
import { piece } from "../ui/pieces.js";
import { t } from "../ui/text.js";
import { languagePicker } from "./parts/language.js";
import { coloured } from "./parts/palette.js";
import { Screen } from "./parts/screen.js";
import { aside, caption, choices, section } from "./parts/widgets.js";
import { yourNameForm } from "./parts/your-name.js";

/** @import { Settings } from "../sync/wire.js" */
/** @import { Preferences } from "../ui/prefs.js" */
/** @typedef {Preferences & Settings} Values */
/** @typedef {{ element: HTMLElement, draw: (values: Values) => void }} Control */

const SAMPLE = ["AAABB", "CAABB", "CCDDB", "CDDEB", "CDEEE"];
const SAMPLE_MARKS = ".c..........x....x......c";

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const { session, prefs } = context;
  const screen = new Screen(context, t("pages.place.settings"), { wide: true });
  const player = session.view.role === "player";
  const marking = session.view.role !== "spectator";

  const pieces = picker(
    "pieces",
    ["cats", "bombs", "crowns"],
    (pieces) => session.setSettings({ pieces }),
    (kind) => h("span", { class: "portrait" }, piece(kind)),
  );
  const theme = picker(
    "theme",
    ["system", "light", "dark"],
    (theme) => prefs.set({ theme }),
    (kind) => h("span", { class: `theme-chip ${kind}` }),
  );
  const cues = picker("cues", ["none", "letters", "patterns"], (cues) => prefs.set({ cues }));

  /** @param {keyof Preferences} name */
  const preference = (name) => toggle(name, (on) => prefs.set({ [name]: on }));
  const playing = [
    player && toggle("autoCross", (autoCross) => session.setSettings({ autoCross })),
    marking && preference("doubleTap"),
    player && preference("hearts"),
    preference("coordinates"),
    preference("hideClock"),
  ].filter((each) => each !== false);
  const feel = [
    preference("sound"),
    ...("vibrate" in navigator ? [preference("vibration")] : []),
    ...(marking ? [preference("cheers")] : []),
  ];

  const board = new BoardView({ label: t("pages.settings.sample"), picture: true });
  const draw = () => {
    const values = { ...prefs.values, ...session.view.settings };
    for (const control of [pieces, theme, cues, ...playing, ...feel]) control.draw(values);
    const { autoCross, cues: shown } = values;
    const puzzle = coloured(SAMPLE);
    board.draw({ puzzle, marks: SAMPLE_MARKS, pieces: values.pieces, autoCross, cues: shown });
  };
  screen.closed.then(prefs.subscribe(draw));
  screen.follow((view) => view.settings, draw);

  /** @param {Control[]} controls */
  const list = (controls) =>
    h(
      "div",
      { class: "list" },
      controls.map(({ element }) => element),
    );
  screen.show(
    h(
      "div",
      { class: "settings" },
      h("div", { class: "card sample", "data-tint": "peach" }, board.element),
      h(
        "div",
        { class: "stack" },
        player && pieces.element,
        cues.element,
        theme.element,
        languagePicker(context),
      ),
      h(
        "div",
        { class: "stack" },
        player && h("div", { class: "card" }, yourNameForm(context, screen)),
        section(t("pages.settings.playing"), list(playing)),
        section(t("pages.settings.feel"), list(feel)),
        player && aside(t("pages.settings.kept")),
      ),
    ),
  );
}

/**
 * One of several values.
 * @template {"pieces" | "theme" | "cues"} Name
 * @param {Name} name
 * @param {Values[Name][]} values
 * @param {(value: Values[Name]) => unknown} change
 * @param {(value: Values[Name]) => Element} [picture]
 * @returns {Control}
 */
function picker(name, values, change, picture) {
  const label = t(`pages.settings.${name}`);
  const { element, check } = choices(
    label,
    values.map((value) => [value, picture?.(value), t(`pages.settings.${name}.${value}`)]),
    change,
  );
  element.classList.toggle("pictured", Boolean(picture));
  return { element: section(label, element), draw: (all) => check(all[name]) };
}

/**
 * @param {keyof Values} name
 * @param {(on: boolean) => unknown} change
 * @returns {Control}
 */
function toggle(name, change) {
  /** @type {HTMLInputElement} */
  const input = h("input", {
    type: "checkbox",
    class: "switch",
    onchange: () => change(input.checked),
  });
  const label = h("label", { class: "row" }, h("span"), input);
  /** @param {Values} values */
  const draw = ({ pieces, [name]: on }) => {
    input.checked = on === true;
    const key = `pages.settings.${name}`;
    label.firstChild?.replaceWith(caption(t(key, { pieces }), t(`${key}.about`, { pieces })));
  };
  return { element: h("div", {}, label), draw };
}
