// Says that the server lacks a save that this browser knew, and starts afresh only when asked.
// A guest or a spectator is told too, but it is not theirs to give up.

import { confirmDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/text.js";
import { Screen } from "./parts/screen.js";
import { scene } from "./parts/widgets.js";

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const { session } = context;
  const { role, status } = session.view;
  if (status.kind !== "missing") return;
  const own = role === "player";
  const title = t(own ? "pages.missing.title" : "pages.missing.link.title");
  const screen = new Screen(context, title, { dialog: true });
  const startAfresh = async () => {
    const warning = t("pages.missing.warning", { waiting: session.view.status.waiting });
    const agreed = await confirmDialog(
      t("pages.missing.question"),
      warning,
      t("pages.missing.agree"),
    );
    // The save may have come back while the question stood.
    if (agreed && session.view.status.kind === "missing") await session.startAfresh();
  };
  screen.show(
    scene("upset", h("p", {}, t(own ? "pages.missing.text" : "pages.missing.link.text", { role }))),
    h(
      "div",
      { class: "actions" },
      own
        ? screen.button(t("pages.missing.afresh"), startAfresh, "error")
        : h("a", { class: "button", href: "./" }, t("play.own")),
      screen.button(t("pages.missing.wait"), () => screen.close(), "primary"),
    ),
  );
  screen.onChange(
    ({ status }) => status.kind === "saved",
    () => screen.close(),
  );
}
