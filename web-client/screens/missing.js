// Says that the server lacks a save that this browser knew, and starts afresh only when asked.

import { confirmDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { t } from "../ui/text.js";
import { Screen } from "./parts/screen.js";
import { scene } from "./parts/widgets.js";

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const { session } = context;
  if (session.view.status.kind !== "missing") return;
  const screen = new Screen(context, t("pages.missing.title"), { dialog: true });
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
    scene("upset", h("p", {}, t("pages.missing.text"))),
    h(
      "div",
      { class: "actions" },
      screen.button(t("pages.missing.afresh"), startAfresh, "error"),
      screen.button(t("pages.missing.wait"), () => screen.close(), "primary"),
    ),
  );
  screen.onChange(
    ({ status }) => status.kind === "saved",
    () => screen.close(),
  );
}
