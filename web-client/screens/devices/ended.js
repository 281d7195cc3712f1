// Says why the session has ended for good, and offers the way on.

import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { Screen } from "../parts/screen.js";
import { scene } from "../parts/widgets.js";
import { isJoining } from "./join.js";

/** The endings after which this browser needs a new save. */
const SAVE_GONE = ["device_removed", "save_deleted", "unknown_save"];

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {string} code The error that closed the socket.
 */
export async function show(context, code) {
  const { session } = context;
  if (!session.view.ended) return;
  const gone = SAVE_GONE.includes(code);
  const ending = gone || code === "link_ended" ? code.replace("_", "-") : "outdated";
  const onward = code === "link_ended" ? t("ended.own-game") : t("common.reload");
  const carryOn = async () => {
    if (gone) return session.startAfresh();
    // Without its fragment, the address opens this browser's own save.
    if (code === "link_ended") history.replaceState(null, "", location.pathname);
    location.reload();
  };
  // A removed device that has come back with a pairing link needs no word about its old cookie.
  if (gone && isJoining()) {
    try {
      return await carryOn();
    } catch {
      // The screen below lets the player try again.
    }
  }
  await context.open("board");
  const screen = new Screen(context, t(`ended.${ending}.title`), {
    dialog: true,
    dismissible: false,
  });
  screen.show(
    scene("upset", h("p", {}, t(`ended.${ending}.text`))),
    screen.button(gone ? t("ended.new-save") : onward, carryOn, "primary"),
  );
  // A browser lets a second Escape close any dialog, which would leave no way on.
  screen.closed.then(() => {
    if (session.view.ended === code) show(context, code);
  });
  // Another tab may be the one to start a new save, or to join one.
  screen.onChange(
    (view) => view.ended,
    () => screen.close(),
  );
}
