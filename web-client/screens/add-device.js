// Add a device: a QR code, a short code and a link, any of which brings another browser into the save.

import { fill, h } from "../ui/dom.js";
import { formatTime } from "../ui/format.js";
import { codeForm } from "./parts/code-form.js";
import { ask } from "./parts/data.js";
import { copyBox, qrCode, reachNote } from "./parts/links.js";
import { Screen } from "./parts/screen.js";
import { scene } from "./parts/widgets.js";

/** Counted on this device from the answer, since its clock need not agree with the server's. */
const LIFETIME_MS = 10 * 60_000;

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const { session } = context;
  const screen = new Screen(context, "Add a device");
  const form = codeForm(context);
  const countdown = h("span", { class: "digits" });
  /** @type {number | null} When the link on show runs out. */
  let deadline = null;

  const pair = () => screen.load(() => ask(session, { type: "pair" }, "link"), draw);

  /** @param {import("../sync/wire.js").SharedLink} link */
  function draw(link) {
    deadline = Date.now() + LIFETIME_MS;
    tick();
    const site = new URL(".", link.url);
    screen.show(
      h(
        "div",
        { class: "handover" },
        qrCode(link),
        h(
          "div",
          {},
          h(
            "p",
            { class: "small" },
            "Scan this with the other device, or type the code under Devices at ",
            h("strong", {}, (site.host + site.pathname).replace(/\/$/, "")),
          ),
          h("p", { class: "short-code" }, link.code),
          h("p", { class: "muted small" }, "Works once, for another ", countdown),
        ),
      ),
      copyBox("Pairing link", link.url),
      reachNote(link),
      h("hr"),
      form,
    );
  }

  function tick() {
    if (deadline === null) return;
    fill(countdown, formatTime(deadline - Date.now()));
    if (Date.now() < deadline) return;
    deadline = null;
    const said = scene("calm", h("p", { role: "status" }, "That code has run out."));
    screen.show(said, screen.button("Make a new code", pair, "primary"), h("hr"), form);
  }

  let known = session.view.access?.devices;
  screen.onChange(
    (view) => view.access?.devices,
    (devices) => {
      const joined =
        known &&
        devices?.find(({ id, current }) => !current && !known?.some((old) => old.id === id));
      known = devices;
      if (!joined || deadline === null) return;
      deadline = null;
      screen.show(
        scene("happy", h("p", { role: "status" }, `${joined.name} has joined this save.`)),
        h(
          "div",
          { class: "actions" },
          screen.button("Add another", pair),
          screen.button("Done", () => screen.close(), "primary"),
        ),
      );
    },
  );
  screen.every(1000, tick);
  pair();
}
