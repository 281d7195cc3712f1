// Add a device: a QR code, a short code and a link, any of which brings another browser into the save.

import { fill, h } from "../../ui/dom.js";
import { formatTime } from "../../ui/format.js";
import { parts, t } from "../../ui/text.js";
import { ask } from "../parts/data.js";
import { handover } from "../parts/links.js";
import { Screen } from "../parts/screen.js";
import { scene } from "../parts/widgets.js";
import { codeForm } from "./code-form.js";
import { nameDevice } from "./device-name.js";

/** Counted on this device from the answer, since its clock need not agree with the server's. */
const LIFETIME_MS = 10 * 60_000;

/** @param {import("../../shell/router.js").Context} context */
export function show(context) {
  const { session } = context;
  const screen = new Screen(context, t("devices.add"));
  const form = codeForm((key) => context.open("pair", { key }));
  const countdown = h("span", { class: "digits" });
  /** @type {number | null} When the link on show runs out. */
  let deadline = null;
  /** The same moment on the server's clock, which tells this link from a later one. */
  let expires = 0;

  const pair = () => screen.load(() => ask(session, { type: "pair" }, "link"), draw);

  /** @param {import("../../sync/wire.js").SharedLink} link */
  function draw(link) {
    deadline = Date.now() + LIFETIME_MS;
    expires = link.expires ?? 0;
    const { host, pathname } = new URL(".", link.url);
    const site = h("strong", {}, (host + pathname).replace(/\/$/, ""));
    const beside = [
      h("p", { class: "small" }, parts("devices.add.how", { site })),
      h("p", { class: "short-code" }, link.code),
      h("p", { class: "muted small" }, parts("devices.add.lasts", { time: countdown })),
    ];
    screen.show(handover(t("devices.add.link"), link, ...beside), h("hr"), form);
    tick();
  }

  function tick() {
    if (deadline === null) return;
    const replaced = (session.view.access?.pairing ?? 0) > expires;
    fill(countdown, formatTime(deadline - Date.now()));
    if (Date.now() < deadline && !replaced) return;
    deadline = null;
    const why = replaced ? t("devices.add.replaced") : t("devices.add.run-out");
    const again = screen.button(t("devices.add.again"), pair, "primary");
    screen.show(scene("calm", h("p", { role: "status" }, why)), again, h("hr"), form);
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
        scene(
          "happy",
          h("p", { role: "status" }, t("devices.add.joined", { name: nameDevice(joined.name) })),
        ),
        h(
          "div",
          { class: "actions" },
          screen.button(t("devices.add.another"), pair),
          screen.button(t("devices.done"), () => screen.close(), "primary"),
        ),
      );
    },
  );
  screen.onChange((view) => view.access?.pairing, tick);
  screen.every(1000, tick);
  pair();
}
