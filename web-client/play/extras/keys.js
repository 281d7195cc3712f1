// The list of keys.

import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";

export function show() {
  const command = /Mac|iPad|iPhone/.test(navigator.userAgent) ? "⌘" : "Ctrl";
  const keys = {
    move: "← ↑ → ↓",
    jump: "Home End PgUp PgDn",
    cross: "X",
    cat: "C",
    mode: "Enter Space",
    clear: "Backspace Delete",
    undo: `${command}+Z`,
    redo: `${command}+Shift+Z`,
    hint: "H",
    close: "Esc",
    try: "T",
    pause: "P",
    list: "?",
  };
  const rows = Object.entries(keys).map(([job, names]) =>
    h(
      "div",
      {},
      h("dt", {}, t(`keys.${job}`)),
      h(
        "dd",
        {},
        names.split(" ").map((name) => h("kbd", {}, name)),
      ),
    ),
  );
  openDialog(t("menu.keys"), [
    h("dl", { class: "keys" }, rows),
    h("p", { class: "muted small" }, t("keys.note")),
  ]);
}
