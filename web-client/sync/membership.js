// Which save this tab is in, whether the browser will get back into it, and what becomes of the
// moves when it finds itself in another.

import { Inquiry } from "./inquiry.js";
import { isMove } from "./outbox.js";
import { offline } from "./requests.js";
import { Siblings } from "./siblings.js";

/** @import { Welcome } from "./wire.js" */
/** @import { Listener, Options } from "./types.js" */
/** @import { Replica } from "./replica.js" */

export class Membership {
  /** @type {"kept" | "unsure" | "unkept" | "missing"} A new cookie is unsure until it has come back. */
  standing = "kept";
  siblings;
  inquiry;
  /** The cookie is known to be for another save than the one on show. */
  #elsewhere = false;
  /** The player has given up the save on show, and needs no word about it. */
  #leaving = false;
  #replica;
  #listener;
  #reconnect;

  /**
   * @param {Options & { name: string }} options
   * @param {Replica} replica
   * @param {Listener} listener
   * @param {() => void} reconnect
   */
  constructor(options, replica, listener, reconnect) {
    this.inquiry = new Inquiry(options);
    this.#replica = replica;
    this.#listener = listener;
    this.#reconnect = reconnect;
    this.siblings = new Siblings(options.name, options.key ? null : options.channel, {
      save: () => replica.known.save,
      agreed: () => {
        listener.joined();
        replica.outbox.adopt();
        listener.changed();
      },
      summoned: reconnect,
    });
  }

  /** Whether the server should refuse to start this save anew. */
  get stored() {
    const { save, role, stored, kept } = this.#replica.known;
    // A link that has once let this tab in is to a stored save.
    if (role !== "player") return save !== null;
    return stored && kept && !this.#elsewhere;
  }

  /** @param {Welcome} welcome */
  enter({ role, save, cookie }) {
    const replica = this.#replica;
    const { save: before, stored, kept } = replica.known;
    const fresh = role === "player" && cookie === "new";
    if (save !== before) {
      // Moves belong to their save, unless it held nothing or the browser never got to keep it.
      const carry = !this.#leaving && (!stored || !kept || this.siblings.raced);
      if (!carry) this.#part(fresh ? "sync.cookie-gone" : null);
      if (!replica.enter(save, role, carry, fresh && !kept)) this.#listener.lost();
    }
    this.#elsewhere = this.#leaving = false;
    this.#stand(fresh ? (this.standing === "unkept" ? "unkept" : "unsure") : "kept");
    if (fresh) this.#ask(save, "kept");
    replica.outbox.restart();
    this.siblings.entered(before);
  }

  /** The server lacks the save of the cookie, which need not be the one on show any more. */
  lacked() {
    const { role, save } = this.#replica.known;
    if (role === "player" && this.stored) this.#ask(save, "missing");
    else if (this.standing === "kept") this.standing = "missing";
  }

  /** @param {string} code why this browser can no longer open the save */
  end(code) {
    this.#leaving ||= code === "save_deleted";
    this.#part(null);
    this.#leaving = true;
    this.#replica.forget();
    this.inquiry.stop();
    this.standing = "kept";
  }

  /** Gives up a save that the cookie cannot open. If that has come back meanwhile, the tab stays in it. */
  async startAfresh() {
    if (!(await this.inquiry.clearCookie())) throw offline();
    this.#elsewhere = this.#leaving = true;
    this.#reconnect();
  }

  close() {
    this.inquiry.stop();
    this.siblings.close();
  }

  /** @param {string | null} why the key of a notice, if the player should be told in any case */
  #part(why) {
    this.#listener.moved();
    if (this.#leaving) return;
    if (why || this.#replica.outbox.waiting.some(isMove)) this.#listener.lost(why ?? undefined);
  }

  /** @type {(save: string | null, standing: "kept" | "missing") => void} If the cookie is that save's. */
  #ask(save, standing) {
    this.inquiry.whoseCookie((actual) => {
      if (actual === save || (!actual && standing === "kept")) {
        this.#stand(actual ? standing : "unkept");
        if (!actual) this.inquiry.diagnose(false).then(this.#listener.changed);
        return this.#listener.changed();
      }
      this.#elsewhere = true;
      this.#reconnect();
    });
  }

  /** @param {Membership["standing"]} standing */
  #stand(standing) {
    this.standing = standing;
    this.#replica.setKept(standing === "kept" || standing === "missing");
  }
}
