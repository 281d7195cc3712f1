// Your own puzzle: pasted, or read from a file, in any format that the server reads.

import { fill, h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { thumbnail } from "../../ui/thumbnail.js";
import { PAGE_ICONS } from "../parts/icons.js";
import { coloured } from "../parts/palette.js";
import { Screen } from "../parts/screen.js";
import { caption, emblem, link } from "../parts/widgets.js";
import { listenForFiles } from "./file-ways.js";
import { openEditor } from "./kept-painting.js";
import { openPicture } from "./picture-file.js";
import { Verdict } from "./verdict.js";

/** The most text that the server reads for one puzzle. */
const MAX_BYTES = 64 * 1024;

const EXAMPLE = ["ABCC", "AACC", "AADC", "DDDD"];

/** Outlasts the screen, so that a look at another loses nothing. */
let pasted = "";

/** @param {import("../../shell/router.js").Context} context */
export function show(context) {
  const screen = new Screen(context, t("make.own.title"), { wide: true });
  const verdict = new Verdict(context, screen);
  const preview = h("figure", { class: "pasted" });
  const editing = h("div", { class: "actions" });
  const chooser = listenForFiles(screen, read);
  /** @type {HTMLTextAreaElement} */
  const field = h("textarea", {
    class: "field code",
    dir: "ltr",
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: EXAMPLE.join("\n"),
    oninput: () => take(field.value),
  });
  /** Whether the verdict is on a file, whose puzzle has yet to be written in the box. */
  let fromFile = false;

  /** @param {string} text */
  function take(text) {
    [pasted, fromFile] = [text, false];
    if (field.value !== text) field.value = text;
    if (text.trim()) verdict.check(text);
    else verdict.say(t("make.own.formats"));
  }

  /** @param {File} file */
  async function read(file) {
    const isPicture = file.type.startsWith("image/") || (await openPicture(file));
    if (!screen.isOpen) return;
    if (isPicture) return context.open("screenshot", file);
    fromFile = true;
    if (file.size <= MAX_BYTES) verdict.check(file);
    else verdict.say(t("make.own.too-large", { name: file.name }), "bad");
  }

  verdict.onChecked = (checked) => {
    const edit = () => openEditor(context, { painting: checked?.puzzle.rows.join("") ?? "" });
    fill(editing, checked && screen.button(t("make.edit"), edit));
    preview.classList.toggle("example", !checked);
    preview.hidden = checked ? !!checked.rivals : !!pasted.trim() || fromFile;
    fill(
      preview,
      checked?.title && h("figcaption", {}, checked.title),
      thumbnail(checked?.puzzle ?? coloured(EXAMPLE)),
    );
    if (!checked || !fromFile) return;
    const paragraphs = [checked.title, checked.puzzle.rows.join("\n")];
    field.value = pasted = paragraphs.filter(Boolean).join("\n\n");
  };

  /** @type {(name: "editor" | "screenshot", path: string, tint: string) => HTMLElement} */
  const way = (name, path, tint) =>
    h(
      "div",
      { class: "card way" },
      emblem(path, tint),
      caption(
        link(context, [name], { class: "opener" }, t(`make.own.${name}`)),
        t(`make.own.${name}.detail`),
      ),
    );
  take(pasted);
  screen.show(
    h(
      "div",
      { class: "halves own" },
      h(
        "div",
        { class: "card stack drop-target" },
        h("label", { class: "labelled" }, t("make.own.paste"), field),
        screen.button(t("make.own.open"), () => chooser.click()),
        chooser,
      ),
      h("div", { class: "stack" }, preview, verdict.element, editing),
    ),
    h(
      "div",
      { class: "halves" },
      way("editor", PAGE_ICONS.own, "lilac"),
      way("screenshot", PAGE_ICONS.screenshot, "blue"),
    ),
  );
}
