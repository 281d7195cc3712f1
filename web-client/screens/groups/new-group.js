// New group: a name for it and one for the player.

import { randomId } from "../../sync/storage.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { ask } from "../parts/data.js";
import { obstacle } from "../parts/group-obstacle.js";
import { arrival } from "../parts/group-screen.js";
import { Screen } from "../parts/screen.js";
import { aside } from "../parts/widgets.js";
import { nameBox, nameField } from "../parts/your-name.js";
import { someSeats } from "./seats.js";

/** @param {import("../../shell/router.js").Context} context */
export function show(context) {
  const screen = new Screen(context, t("pages.place.new-group"));
  // The same for every try, so that a lost answer makes no second group.
  const nonce = randomId();
  const name = nameBox(t("groups.name"), t("groups.new.idea.family"));
  const own = nameField(context, screen);

  const make = async () => {
    const names = { name: name.input.value, yourName: own.input.value };
    const { group } = await ask(context.session, { type: "new-group", nonce, ...names }, "joined");
    await arrival(context, group);
    if (screen.isOpen) await context.open("table", group, { replace: true });
  };
  screen.show(
    h(
      "div",
      { class: "card table-top", "data-tint": "yellow" },
      someSeats(4),
      h("p", { class: "table-tally" }, t("groups.new.lead")),
      aside(t("groups.new.about")),
    ),
    obstacle(context, screen),
    h(
      "form",
      { class: "stack", onsubmit: screen.action(make) },
      name.element,
      own.element,
      h("button", { class: "button primary" }, t("groups.new.make")),
      aside(t("groups.seen")),
    ),
  );
}
