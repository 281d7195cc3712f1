// What the player's presses and keys do to the session, with the sound and the words that go along.

import { cats } from "../sync/rules.js";
import { takeHearts } from "./hearts.js";

/** @import { Context } from "../shell/router.js" */
/** @import { BoardState, Change } from "../sync/wire.js" */
/** @import { Extras } from "./extras/index.js" */

export class Moves {
  /** @type {Extras | undefined} Until they have loaded, moves are silent. */
  extras;
  #context;
  #session;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.#session = context.session;
  }

  /** The board on show, if it takes edits from this tab. */
  get target() {
    const { board, role, ended, cover } = this.#session.view;
    return board && !board.solved && role !== "spectator" && !ended && !cover ? board : null;
  }

  /**
   * @param {BoardState} target
   * @param {Change[]} changes
   * @param {boolean} [dragged] A drag has sounded as it went.
   */
  edit(target, changes, dragged) {
    const known = this.#session.view.conflicts.length;
    takeHearts(this.#context);
    if (!this.#session.edit(changes, target)) return false;
    const { board, conflicts } = this.#session.view;
    const { to } = changes[0];
    if (dragged || !board || board.solved) return true;
    // With hearts, the server's answer decides how a cat sounds.
    if (to !== "cat" || board.hearts) this.extras?.feel(to === "empty" ? "clear" : "cross");
    else if (conflicts.length > known) this.extras?.feel("conflict");
    else this.extras?.feel("cat", cats(board.marks).length);
    return true;
  }

  undo = () => this.#narrate("undo", () => this.#session.undo());
  redo = () => this.#narrate("redo", () => this.#session.redo());
  goBack = () => this.#narrate("back", () => this.#session.goBack());
  reset = () => this.#context.open("reset");
  applyHint = () =>
    this.#narrate("step", () => {
      takeHearts(this.#context);
      return this.#session.applyHint();
    });

  /**
   * Makes an edit away from the focus, and says what it did.
   * @param {string} who
   * @param {() => boolean} edit
   */
  #narrate(who, edit) {
    const before = this.target?.marks;
    const after = before && edit() && this.#session.view.board?.marks;
    if (!before || !after) return;
    this.extras?.announcer.difference(who, before, after);
    this.extras?.feel(who === "step" ? "cross" : "clear");
  }
}
