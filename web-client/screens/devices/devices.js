// The save's devices, and the save itself: its recovery code, a download, and deleting it.

import { api } from "../../ui/api.js";
import { confirmDialog } from "../../ui/dialog.js";
import { h, set } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { isOffline, Screen } from "../parts/screen.js";
import { aside, caption, emblem, formatMoment, section } from "../parts/widgets.js";
import { codeForm } from "./code-form.js";
import { nameDevice } from "./device-name.js";
import { recoveryControls, replaceCode } from "./recovery.js";

/** @import { AccessState, DeviceInfo } from "../../sync/wire.js" */
/** @import { Context } from "../../shell/router.js" */

const PHONE = "M9 3h6a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H9a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM11 18h2";
const LAPTOP = "M5 16V7a2 2 0 0 1 2-2h10a2 2 0 0 1 2 2v9M3 19h18";

/** @param {Context} context */
export function show(context) {
  const { session } = context;
  const screen = new Screen(context, t("devices.title"), { wide: true });
  const form = codeForm((key) => context.open("pair", { key }));
  /** @type {(...content: Parameters<typeof section>) => HTMLElement} */
  const card = (...content) => set(section(...content), { class: "part card" });

  const draw = () => {
    const { access } = session.view;
    const offline = isOffline(session.view);
    const stored = access !== null && access.devices.length > 0;
    const list =
      stored &&
      h(
        "ul",
        { class: "list" },
        access.devices.map((device) => item(device, access)),
      );
    const add = screen.button(t("devices.add"), () => context.open("add-device"), "primary");
    screen.show(
      offline && h("p", { class: "callout small" }, t("devices.offline")),
      h(
        "div",
        { class: "halves devices" },
        h("div", { class: "stack" }, h("p", {}, t("devices.lead")), list, add, form),
        stored
          ? h(
              "div",
              { class: "stack" },
              card(t("devices.recovery"), recoveryControls(context, screen, access.recovery, draw)),
              card(t("devices.save"), aside(t("devices.save.about")), wholeSave()),
            )
          : !offline &&
              card(
                t("devices.recovery"),
                aside(t("devices.recovery.about")),
                aside(t("devices.nothing-stored")),
              ),
      ),
    );
  };
  screen.follow((view) => [view.access, isOffline(view)], draw);

  /**
   * @param {DeviceInfo} device
   * @param {AccessState} access
   */
  function item({ id, name: stored, added, seen, current }, { devices, recovery }) {
    const name = nameDevice(stored);
    const remove = async () => {
      const text = current ? t("devices.remove.this") : t("devices.remove.other", { name });
      if (!(await confirmDialog(t("devices.remove.title"), text, t("devices.remove.agree"))))
        return;
      await session.request({ type: "remove-device", device: id });
      if (recovery && !current)
        await replaceCode(context, t("devices.remove.code", { name })).finally(draw);
    };
    const title = [
      name,
      current && " ",
      current && h("span", { class: "badge" }, t("devices.this")),
    ];
    const dates = [
      t("devices.added", { when: formatMoment(added) }),
      !current && h("br"),
      !current && t("devices.seen", { when: formatMoment(seen) }),
    ];
    const label = { "aria-label": t("devices.remove.named", { name }), "data-key": id };
    // Removing the only device would leave a save that nobody can open.
    const button = devices.length > 1 && set(screen.button(t("devices.remove"), remove), label);
    const picture = /iPhone|iPad|Android/.test(name)
      ? emblem(PHONE, "pink")
      : emblem(LAPTOP, "blue");
    return h("li", { class: "row" }, picture, caption(title, dates), button);
  }

  function wholeSave() {
    const erase = async () => {
      const [title, text] = [t("devices.delete.title"), t("devices.delete.why")];
      if (await confirmDialog(title, text, t("devices.delete.agree"))) {
        await session.request({ type: "delete" });
      }
    };
    return h(
      "div",
      { class: "actions" },
      screen.button(t("devices.download"), download),
      screen.button(t("devices.delete"), erase, "error"),
    );
  }
}

/** Fetched first, so that a failure is shown rather than saved as a file. */
async function download() {
  const text = JSON.stringify(await api("api/save"));
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: "meowdoku-save.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
