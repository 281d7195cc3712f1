// The save's devices, and the save itself: its recovery code, a download, and deleting it.

import { api } from "../ui/api.js";
import { confirmDialog } from "../ui/dialog.js";
import { fill, h, set } from "../ui/dom.js";
import { codeForm } from "./parts/code-form.js";
import { ask } from "./parts/data.js";
import { copy } from "./parts/links.js";
import { isOffline, Screen } from "./parts/screen.js";
import { aside, caption, formatMoment, section } from "./parts/widgets.js";

/** @import { AccessState, DeviceInfo } from "../sync/wire.js" */
/** @import { Context } from "../shell/router.js" */

/** @param {Context} context */
export function show(context) {
  const { session } = context;
  const screen = new Screen(context, "Devices");
  const form = codeForm(context);
  screen.follow(
    (view) => ({ access: view.access, offline: isOffline(view) }),
    ({ access, offline }) => {
      const stored = access !== null && access.devices.length > 0;
      screen.show(
        offline && h("p", { class: "callout small" }, "Managing devices needs a connection."),
        stored
          ? h(
              "ul",
              { class: "list" },
              access.devices.map((device) => item(device, access)),
            )
          : !offline && aside("Nothing is stored yet. Your save begins with your first move."),
        screen.button("Add a device", () => context.open("add-device"), "primary"),
        form,
        stored && recoverySection(access),
        stored && wholeSave(),
      );
    },
  );

  /**
   * @param {DeviceInfo} device
   * @param {AccessState} access
   */
  function item({ id, name, added, seen, current }, { devices, recovery }) {
    const remove = async () => {
      const text = `${current ? "This browser" : name} will be disconnected, and the links that it made will stop working. The save stays on your other devices.`;
      if (!(await confirmDialog("Remove this device?", text, "Remove device"))) return;
      await session.request({ type: "remove-device", device: id });
      if (recovery && !current) {
        await replaceCode(
          `${name} is removed. If your recovery code is kept on it, whoever has it can still open this save. A new code ends the old one.`,
        );
      }
    };
    const title = [name, current && " ", current && h("span", { class: "badge" }, "This device")];
    const dates = [
      `Added ${formatMoment(added)}`,
      !current && h("br"),
      !current && `Last seen ${formatMoment(seen)}`,
    ];
    // Removing the only device would leave a save that nobody can open.
    const button =
      devices.length > 1 &&
      set(screen.button("Remove", remove), { "aria-label": `Remove ${name}`, "data-key": id });
    return h("li", { class: "row" }, caption(title, dates), button);
  }

  async function makeCode() {
    const { code } = await ask(session, { type: "recovery", on: true }, "recovery");
    showRecoveryCode(context, code);
  }

  /** @param {string} text What the player should know before agreeing. */
  async function replaceCode(text) {
    if (await confirmDialog("Replace the recovery code?", text, "Replace it")) await makeCode();
  }

  /** @param {AccessState} access */
  function recoverySection(access) {
    const replace = () => replaceCode("The code that you have now will stop working.");
    const drop = async () => {
      const text = "Your code will stop working.";
      if (await confirmDialog("Turn off recovery?", text, "Turn it off"))
        await session.request({ type: "recovery", on: false });
    };
    return section(
      "Recovery",
      aside(
        access.recovery
          ? "This save has a recovery code."
          : "A recovery code gets this save back if your cookies are cleared.",
      ),
      h(
        "div",
        { class: "actions" },
        access.recovery
          ? screen.button("Replace the code", replace)
          : screen.button("Make a recovery code", makeCode),
        access.recovery && screen.button("Turn off", drop),
      ),
    );
  }

  function wholeSave() {
    const erase = async () => {
      const text =
        "Every board, solve and time will be erased, on all your devices. This cannot be undone.";
      if (await confirmDialog("Delete this save?", text, "Delete for good"))
        await session.request({ type: "delete" });
    };
    return section(
      "Your save",
      h(
        "div",
        { class: "actions" },
        screen.button("Download save", download),
        screen.button("Delete save", erase, "error"),
      ),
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

/**
 * @param {Context} context
 * @param {string} code
 */
function showRecoveryCode(context, code) {
  const screen = new Screen(context, "Keep this code safe", { dialog: true });
  const attributes = { class: "field code secret", readonly: true, rows: 3 };
  const field = h("textarea", attributes, code);
  const status = h(
    "p",
    { class: "small", role: "status" },
    "To use it, open Devices in any browser and enter it there.",
  );
  screen.show(
    h(
      "p",
      {},
      "It is shown only this once. Anyone who has it can open your save, so treat it like a password.",
    ),
    h("label", { class: "labelled" }, "Recovery code", field),
    status,
    h(
      "div",
      { class: "actions" },
      screen.button("Done", () => screen.close()),
      screen.button("Copy", async () => fill(status, await copy(field)), "primary"),
    ),
  );
}
