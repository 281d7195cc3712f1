// Says why the session has ended for good, and offers the way on.

import { api } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { isJoining } from "./join.js";
import { Screen } from "./parts/screen.js";
import { scene } from "./parts/widgets.js";

const NEW_SAVE = "Start a new save";

/** @type {Record<string, [title: string, text: string, action: string]>} */
const ENDINGS = {
  link_ended: [
    "This link has ended",
    "The player has stopped sharing it, or it was not copied in full. Ask them for a new one.",
    "Play your own game",
  ],
  device_removed: [
    "This device was removed",
    "It can no longer open the save. To get back in, use Add a device on one that still can.",
    NEW_SAVE,
  ],
  save_deleted: [
    "This save was deleted",
    "Its boards, solves and times are gone from the server.",
    NEW_SAVE,
  ],
  unknown_save: [
    "This save was not found",
    "The server no longer has the save that this browser was using. It may have expired.",
    NEW_SAVE,
  ],
};

/** @type {[title: string, text: string, action: string]} */
const OUTDATED = [
  "Meowdoku has been updated",
  "This page is too old for the server. Your save is safe.",
  "Reload",
];

/**
 * @param {import("../shell/router.js").Context} context
 * @param {string} code The error that closed the socket.
 */
export async function show(context, code) {
  const { session } = context;
  if (!session.view.ended) return;
  const [title, text, action] = ENDINGS[code] ?? OUTDATED;
  const carryOn = async () => {
    if (action === NEW_SAVE) {
      await api("api/leave", {});
      return session.reconnect();
    }
    // Without its fragment, the address opens this browser's own save.
    if (code === "link_ended") history.replaceState(null, "", location.pathname);
    location.reload();
  };
  // A removed device that has come back with a pairing link needs no word about its old cookie.
  if (action === NEW_SAVE && isJoining()) {
    try {
      return await carryOn();
    } catch {
      // The screen below lets the player try again.
    }
  }
  await context.open("board");
  const screen = new Screen(context, title, { dialog: true, dismissible: false });
  screen.show(scene("upset", h("p", {}, text)), screen.button(action, carryOn, "primary"));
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
