// Privacy: what is stored, for how long, and who can see it. Change its text with the code that it describes.

import { h, set } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { Screen } from "../parts/screen.js";
import { linkRow, scene, section } from "../parts/widgets.js";

const SECTIONS = {
  stored: ["save", "groups", "devices", "hashes", "feedback", "pictures", "nothing"],
  time: ["expiry", "deleting", "groups", "joining", "codes"],
  seen: [
    "devices",
    "groups",
    "races",
    "watch",
    "audience",
    "invitation",
    "guest",
    "puzzle",
    "host",
  ],
  browser: ["cookie", "storage", "files"],
  address: ["use"],
};

/** @param {import("../../shell/router.js").Context} context */
export function show(context) {
  const sections = Object.entries(SECTIONS).map(([name, points]) => {
    const items = points.map((point) => h("li", {}, t(`privacy.${name}.${point}`)));
    const part = section(t(`privacy.${name}`), h("ul", { class: "points" }, items));
    return set(part, { class: "part card" });
  });
  const manage = linkRow(t("privacy.manage"), () => context.open("devices"));
  new Screen(context, t("privacy.title")).show(
    scene("happy", h("p", {}, t("privacy.lead"))),
    sections,
    context.mayOpen("devices") && h("ul", { class: "list" }, manage),
  );
}
