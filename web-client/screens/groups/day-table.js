// The table of the day that a page shows. Today's comes with the group. An earlier one is asked
// for, and again now and then: someone further west may still be on that puzzle.

import { ask } from "../parts/data.js";
import { messageOf } from "../parts/screen.js";

/** @import { Table } from "../../sync/wire.js" */

const REFRESH_MS = 5000;

export class DayTable {
  /** @type {string | undefined} Without one, the table is today's, whichever day that becomes. */
  day;
  /** Why the day's table could not be had. */
  problem = "";
  /** @type {Table | undefined} */
  #fetched;
  #asked = 0;
  #session;
  #screen;
  #changed;

  /**
   * @param {import("../../shell/router.js").Context} context
   * @param {import("../parts/group-screen.js").GroupScreen} screen
   * @param {() => void} changed Called when an answer has come.
   */
  constructor({ session }, screen, changed) {
    this.#session = session;
    this.#screen = screen;
    this.#changed = changed;
    screen.every(REFRESH_MS, () => document.hidden || this.#fetch());
  }

  get table() {
    const pushed = this.#screen.group?.view.table;
    if (!this.day || pushed?.date === this.day) return pushed;
    return this.#fetched?.date === this.day ? this.#fetched : undefined;
  }

  /** @param {string | undefined} day */
  turnTo(day) {
    this.day = day;
    this.problem = "";
    this.#fetch();
  }

  async #fetch() {
    const [turn, date, { id, groups }] = [++this.#asked, this.day, this.#screen];
    if (!date || groups.ending(id) || groups.get(id)?.view.table.date === date) return;
    /** @type {import("../../sync/wire.js").Request} */
    const request = { type: "group", group: id, ask: { type: "table", date } };
    const answer = await ask(this.#session, request, "table").catch(messageOf);
    if (turn !== this.#asked || !this.#screen.isOpen) return;
    if (typeof answer === "string") this.problem = answer;
    else this.#fetched = answer.table;
    this.#changed();
  }
}
