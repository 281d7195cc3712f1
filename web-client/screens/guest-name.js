// Asks a guest for the name that the others see. This browser keeps it for the next invitation.

import { fill, h } from "../ui/dom.js";
import { say, t } from "../ui/text.js";
import { Screen } from "./parts/screen.js";
import { aside } from "./parts/widgets.js";
import { nameField } from "./parts/your-name.js";

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const { session, prefs } = context;
  const screen = new Screen(context, t("company.name"), { dialog: true });
  const { element, input } = nameField(context);
  const refusal = h("p", { class: "error small", role: "alert" });
  /** @param {import("../sync/types.js").View} view */
  const ownName = ({ presence, seat }) => {
    const me = presence?.people.find((person) => person.seat === seat);
    return me?.named ? me.name : null;
  };
  let sent = false;

  // The server has the rule for names. It answers with an error, or by showing the new name to all.
  const rename = () => {
    fill(refusal);
    if (input.value.trim() === ownName(session.view)) return screen.close();
    sent = session.send({ type: "rename", name: input.value });
    if (!sent) fill(refusal, t("common.needs-connection"));
  };
  screen.onChange(ownName, (name) => {
    if (!sent || !name) return;
    prefs.set({ name });
    screen.close();
  });
  const stop = session.on("message", (message) => {
    if (sent && message.type === "error") fill(refusal, say(message));
  });
  screen.closed.then(stop);

  const button = h("button", { class: "button primary" }, t("invite.name.use"));
  const about = aside(t("invite.name.about"));
  screen.show(
    h("form", { class: "stack", onsubmit: screen.action(rename) }, element, about, refusal, button),
  );
  input.focus();
}
