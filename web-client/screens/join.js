// Joining another save, by pairing link, short code or recovery code. Nothing is spent until the
// player has seen what carries over and agreed.

import { api } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { Screen } from "./parts/screen.js";
import { aside, scene } from "./parts/widgets.js";

/** @import { Joined } from "../sync/wire.js" */

/** @type {Screen | undefined} */
let latest;

/** Whether the player is on the way into another save: a pairing link is waiting, or on show. */
export const isJoining = () => location.hash.startsWith("#pair=") || latest?.isOpen === true;

/**
 * @param {import("../shell/router.js").Context} context
 * @param {string | { key: string }} [given] A typed code is wrapped, to keep it out of the address.
 */
export function show(context, given) {
  if (!given) return context.open("devices", null, { replace: true });
  const key = typeof given === "string" ? given : given.key;
  const { session, notify } = context;
  const screen = new Screen(context, "Join a save");
  latest = screen;
  /** @type {(confirm: boolean) => Promise<Joined>} */
  const call = (confirm) => api("api/join", { key, confirm });

  let joining = false;
  const preview = () => joining || screen.load(() => call(false), draw);
  preview();
  // Edits that were still waiting change what there is to bring along.
  if (session.view.status.waiting) screen.onChange(({ status }) => status.waiting === 0, preview);

  async function join() {
    if (session.view.status.waiting) {
      throw new Error("Some moves on this device are not saved yet. Try again when they are.");
    }
    joining = true;
    await call(true);
    context.open("board");
    session.reconnect();
    notify("This device has joined the save.");
  }

  /** @param {Joined} preview */
  function draw({ already, solves, boards, leftBehind }) {
    if (already) {
      const said = scene("happy", h("p", {}, "This browser is already in that save."));
      const advice = aside("To add a device, open the link on that one. It has not been used up.");
      return screen.show(
        said,
        advice,
        screen.button("Back to the puzzle", () => context.open("board"), "primary"),
      );
    }
    const brought = [
      solves > 0 && plural(solves, "solve"),
      boards > 0 && plural(boards, "board"),
    ].filter(Boolean);
    screen.show(
      scene(
        "calm",
        h("p", {}, "Carry on here with the same puzzles, marks and times as on your other device."),
      ),
      brought.length > 0 &&
        h(
          "p",
          { class: "callout good" },
          `Coming along from this browser: ${brought.join(" and ")}.`,
        ),
      leftBehind.length > 0 &&
        h(
          "div",
          { class: "callout bad" },
          h(
            "p",
            {},
            "Your marks on these puzzles will not carry over, because that save has started them too:",
          ),
          h(
            "ul",
            {},
            leftBehind.map((name) => h("li", {}, name)),
          ),
        ),
      aside("Join only a save of your own: its other devices will see everything that you play."),
      h(
        "div",
        { class: "actions" },
        screen.button("Cancel", () => screen.close()),
        screen.button("Join this save", join, "primary"),
      ),
    );
  }
}
