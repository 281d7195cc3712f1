// Your own puzzle: pasted, or read from a file, in any format that the server reads.

import { fill, h } from "../ui/dom.js";
import { isPainting } from "./model/painting.js";
import { Screen } from "./parts/screen.js";
import { Verdict } from "./parts/verdict.js";

/** The most text that the server reads for one puzzle. */
const MAX_BYTES = 64 * 1024;

const FORMATS = "A grid of letters, numbers or emoji, JSON, a puzz.link address, pzprv3 or SBN.";

/** Outlasts the screen, so that a stray press outside it loses nothing. */
let pasted = "";

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const screen = new Screen(context, "Your own puzzle");
  const verdict = new Verdict(context, screen);
  const editing = h("div", { class: "actions" });
  /** @type {HTMLTextAreaElement} */
  const field = h("textarea", {
    class: "field code",
    rows: 5,
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: "AABB\nCABB\nCCDB\nCDDD",
    oninput: () => take(field.value),
    ondrop: (/** @type {DragEvent} */ event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      read(file);
    },
  });
  /** @type {HTMLInputElement} */
  const chooser = h("input", {
    type: "file",
    hidden: true,
    onchange: () => read(chooser.files?.[0]),
  });

  /** @param {string} text */
  function take(text) {
    pasted = text;
    if (field.value !== text) field.value = text;
    fill(editing);
    if (text.trim()) verdict.check(text);
    else verdict.say(FORMATS);
  }

  /** @param {File} [file] */
  async function read(file) {
    if (!file) return;
    if (file.size > MAX_BYTES)
      verdict.say(`${file.name} is larger than a puzzle can be (64 KiB).`, "bad");
    else await decode(file).then(take, () => verdict.say(`${file.name} could not be read.`, "bad"));
    // Lets the same file be chosen again, after it has been mended.
    chooser.value = "";
  }

  verdict.onChecked = ({ puzzle }) => {
    const painting = puzzle.rows.join("");
    fill(
      editing,
      isPainting(painting) &&
        screen.button("Change it in the editor", () => context.open("editor", { painting })),
    );
  };
  take(pasted);
  screen.show(
    h(
      "div",
      { class: "actions" },
      screen.button("Paint a puzzle", () => context.open("editor")),
      screen.button("Open a file", () => chooser.click()),
      chooser,
    ),
    h("label", { class: "labelled paste" }, "Paste a puzzle", field),
    verdict.element,
    editing,
  );
}

/**
 * A file's text: UTF-16 if it starts with that byte order mark, as Notepad's may, else UTF-8.
 * @param {File} file
 */
async function decode(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const mark = `${bytes[0]} ${bytes[1]}`;
  const encoding = mark === "255 254" ? "utf-16le" : mark === "254 255" ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}
