// Stage view: the stage's link, with its options. It is made from the watch link that shows only
// the board, since its QR code may go out on a stream.

import { h, set } from "../../ui/dom.js";
import { PLAIN_STAGE, stageAddress } from "../../ui/stage-address.js";
import { t } from "../../ui/text.js";
import { ask, keep, recall } from "../parts/data.js";
import { copyBox, reachNote } from "../parts/links.js";
import { aside, choices } from "../parts/widgets.js";
import { endButton, switchRow } from "./controls.js";
import { liveScopes } from "./watch.js";

/** @import { StageOptions } from "../../ui/stage-address.js" */

/** @type {import("../invite.js").MakePanel} */
export async function stagePanel(tools) {
  const { context, screen } = tools;
  const link = await ask(context.session, { type: "share", scope: "board" }, "link");
  /** @type {StageOptions} */
  const options = { ...PLAIN_STAGE, ...recall("stage") };
  const box = h("div");
  const opener = h("a", { class: "button", target: "_blank" }, t("invite.stage.open"));

  function draw() {
    const href = stageAddress(link, options, document.documentElement.lang);
    screen.refill(box, copyBox(t("invite.stage.link"), href));
    set(opener, { href });
  }

  /** @param {Partial<StageOptions>} changes */
  function choose(changes) {
    keep("stage", Object.assign(options, changes));
    draw();
  }

  const switches = /** @type {const} */ (["qr", "transparent", "quiet"]).map((name) =>
    switchRow(t(`invite.stage.${name}`), t(`invite.stage.${name}.about`), {
      checked: options[name],
      onchange: () => choose({ [name]: !options[name] }),
    }),
  );
  /** @type {<Name extends "theme" | "cues">(name: Name, values: StageOptions[Name][]) => HTMLElement} */
  const picker = (name, values) => {
    const label = t(`pages.settings.${name}`);
    const { element, check } = choices(
      label,
      values.map((value) => [value, t(`pages.settings.${name}.${value}`)]),
      (value) => choose({ [name]: value }),
    );
    check(options[name]);
    return h("div", { class: "labelled small" }, label, element);
  };
  draw();
  return {
    content: [
      h("p", {}, t("invite.stage.terms")),
      h("div", { class: "list" }, switches),
      picker("theme", ["system", "light", "dark"]),
      picker("cues", ["none", "letters", "patterns"]),
      box,
      aside(t("invite.stage.recipe")),
      reachNote(link),
      h("div", { class: "actions" }, opener, endButton(tools, "watch")),
    ],
    holds: (view) => liveScopes(view).includes("board"),
  };
}
