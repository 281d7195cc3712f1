// The recovery code: making, replacing and ending it, and showing it the one time.

import { confirmDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { ask, keep, recall } from "../parts/data.js";
import { copy } from "../parts/links.js";
import { isOffline, Screen } from "../parts/screen.js";
import { aside } from "../parts/widgets.js";

/** @import { Context } from "../../shell/router.js" */

/** Kept from asking for a code until it is on show: in between, the save's code may be one that nobody has. */
const UNSEEN = "recovery-unseen";

/** @param {Context} context */
async function makeCode(context) {
  const { session } = context;
  if (isOffline(session.view)) throw new Error(t("common.needs-connection"));
  keep(UNSEEN, true);
  const { code } = await ask(session, { type: "recovery", on: true }, "recovery").catch((error) => {
    throw error.code === "offline" ? new Error(t("devices.recovery.unanswered")) : error;
  });
  keep(UNSEEN, false);
  showCode(context, code);
}

/**
 * @param {Context} context
 * @param {string} text What the player should know before agreeing.
 */
export async function replaceCode(context, text) {
  const [title, action] = [
    t("devices.recovery.replace.title"),
    t("devices.recovery.replace.agree"),
  ];
  if (await confirmDialog(title, text, action)) await makeCode(context);
}

/**
 * What the Devices page says and offers about recovery.
 * @param {Context} context
 * @param {Screen} screen
 * @param {boolean} on Whether the save has a code.
 * @param {() => void} redraw
 */
export function recoveryControls(context, screen, on, redraw) {
  const replace = () => replaceCode(context, t("devices.recovery.replace.why")).finally(redraw);
  const end = async () => {
    const [title, text] = [t("devices.recovery.off.title"), t("devices.recovery.off.why")];
    if (await confirmDialog(title, text, t("devices.recovery.off.agree"))) {
      await context.session.request({ type: "recovery", on: false });
    }
  };
  const buttons = on
    ? [
        screen.button(t("devices.recovery.replace"), replace),
        screen.button(t("devices.recovery.off"), end),
      ]
    : [screen.button(t("devices.recovery.make"), () => makeCode(context).finally(redraw))];
  const about = on ? t("devices.recovery.has") : t("devices.recovery.about");
  return [
    on && recall(UNSEEN)
      ? h("p", { class: "callout bad" }, t("devices.recovery.unseen"))
      : aside(about),
    h("div", { class: "actions" }, buttons),
  ];
}

/**
 * @param {Context} context
 * @param {string} code
 */
function showCode(context, code) {
  const screen = new Screen(context, t("devices.recovery.keep"), {
    dialog: true,
    dismissible: false,
  });
  const field = h(
    "textarea",
    { class: "field code secret", dir: "ltr", readonly: true, rows: 3 },
    code,
  );
  const status = h("p", { class: "small", role: "status" }, t("devices.recovery.use"));
  screen.show(
    h("p", {}, t("devices.recovery.once")),
    h("label", { class: "labelled" }, t("devices.recovery.code"), field),
    status,
    h(
      "div",
      { class: "actions" },
      screen.button(t("devices.done"), () => screen.close()),
      screen.button(t("pages.link.copy"), async () => fill(status, await copy(field)), "primary"),
    ),
  );
}
