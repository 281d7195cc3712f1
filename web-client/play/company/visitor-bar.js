// What a spectator or a guest has under the board, in place of the player's help.

import { fill, h, set } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { namePerson } from "../../ui/names.js";
import { parts, t } from "../../ui/text.js";
import { CHEERS, cheerIcon } from "./cheers.js";

/** @import { Context } from "../../shell/router.js" */
/** @import { Cheer, PuzzleInfo } from "../../sync/wire.js" */

/** The server counts one cheer of a spectator's in this time. */
const CHEER_EVERY_MS = 500;
const PENCIL = "M4 20l1-5L16 4l4 4L9 19z";

/**
 * Where a puzzle opens in one's own save. A daily goes by its date, so that it opens covered.
 * @param {PuzzleInfo} puzzle
 */
function addressOfPuzzle({ origin, rows }) {
  if (origin.kind === "daily") return `./#daily=${origin.date}`;
  if (origin.kind === "level") return `./#level=${origin.number}`;
  return `./#puzzle=${rows.join("-")}`;
}

export class VisitorBar {
  #name = h("button", { class: "button quiet guest-name", title: t("company.name") });
  #own = h("a", { class: "button", href: "./" }, t("play.own"));
  #cheers = h("div", { class: "cheer-buttons", role: "group", "aria-label": t("company.cheers") });
  #cheeredAt = -Infinity;
  #drawn = "";
  #context;
  #controls;

  /**
   * @param {Context} context
   * @param {import("../controls.js").Controls} controls
   * @param {(cheer: Cheer) => void} cheered
   */
  constructor(context, controls, cheered) {
    const { session, prefs, open } = context;
    this.#context = context;
    this.#controls = controls;
    this.#name.onclick = () => this.#name.hasAttribute("aria-disabled") || open("guest-name");
    const buttons = CHEERS.map((cheer) => {
      const label = t(`company.cheer.${cheer}`);
      const onclick = () => {
        if (performance.now() - this.#cheeredAt < CHEER_EVERY_MS) return;
        if (!session.send({ type: "cheer", cheer })) return context.notify(t("sync.offline"));
        this.#cheeredAt = performance.now();
        cheered(cheer);
      };
      const names = { "aria-label": label, title: label };
      return h(
        "button",
        { class: "button", "data-repeats": true, ...names, onclick },
        cheerIcon(cheer),
      );
    });
    fill(this.#cheers, buttons);
    // A name belongs to a socket, so one chosen in another tab would make two guests of one.
    let { name } = prefs.values;
    prefs.subscribe(() => {
      if (name === prefs.values.name) return;
      ({ name } = prefs.values);
      const renames = session.view.role === "guest" && session.can("rename");
      if (name && renames) session.send({ type: "rename", name });
    });
  }

  draw() {
    const { session } = this.#context;
    const { role, seat, presence, puzzle, cover } = session.view;
    const { visitor, onward } = this.#controls;
    const me = presence?.people.find((person) => person.seat === seat);
    const name = me && namePerson(me);
    // A race's puzzle is not for passing on, and a paused board is shown nowhere.
    const playable = puzzle && puzzle.origin.kind !== "race" && cover !== "pause";
    const href = playable ? addressOfPuzzle(puzzle) : "./";
    const [cheers, renames] = [session.can("cheer"), session.can("rename")];
    const drawn = JSON.stringify([role, name, href, cheers, renames]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;

    if (role === "spectator") {
      fill(set(onward, { href }), t(playable ? "company.play-this" : "play.own"));
      if (!visitor.firstChild) fill(visitor, this.#cheers);
      set(this.#cheers, { hidden: !cheers });
    } else if (role === "guest") {
      const words = name ? parts("company.you", { name: h("bdi", {}, name) }) : t("company.guest");
      fill(this.#name, h("span", {}, words), renames && icon(PENCIL));
      set(this.#name, { "aria-disabled": !renames && "true" });
      if (!visitor.firstChild) fill(visitor, this.#name, this.#own);
    }
  }
}
