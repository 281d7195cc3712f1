// Tells a screen reader what has changed, in one announcement for each edit.

import { markAt } from "../sync/rules.js";
import { h } from "../ui/dom.js";
import { squaresOf } from "../ui/regions.js";
import { describeChanges, describeConflicts } from "./words.js";

/** @import { Events, View } from "../sync/types.js" */
/** @import { Card } from "./cards.js" */

/** Long enough to have been read out; after that an entry is only clutter. */
const ENTRY_LIFE_MS = 10_000;

export class Announcer {
  element = h("div", { class: "visually-hidden", role: "log", "aria-live": "polite" });
  /** @type {string[]} */
  #sentences = [];
  /** @type {View | null} */
  #before = null;
  #card = "";

  /**
   * Notes an edit that the server reported.
   * @param {Events["edit"]} edit
   * @param {View} view
   */
  edit({ own, seat, cause, changes }, { presence, role }) {
    const person = presence?.people.find((each) => each.seat === seat);
    const other = person?.guest ? person.name : role === "player" ? "Another device" : "The player";
    const author = cause === "reveal" ? "A reveal" : own ? "You" : other;
    if (changes.length > 0) this.#sentences.push(`${author} ${describeChanges(changes)}`);
  }

  /**
   * Notes an edit that this tab made away from the focus, such as an Undo.
   * @param {string} author
   * @param {string} before The marks.
   * @param {string} after
   */
  difference(author, before, after) {
    const changes = squaresOf(Math.sqrt(after.length))
      .map((square) => ({ square, from: markAt(before, square), to: markAt(after, square) }))
      .filter(({ from, to }) => from !== to);
    this.#sentences.push(`${author} ${describeChanges(changes)}`);
  }

  /**
   * Announces the edits noted, and whatever else differs from the previous view.
   * @param {View} view
   * @param {Card | null} card
   */
  announce(view, card) {
    const before = this.#before ?? view;
    this.#before = view;
    const { puzzle, board, conflicts, status, ended } = view;
    const sentences = this.#sentences.splice(0);
    const offline = status.kind === "offline";
    if (!ended && offline !== (before.status.kind === "offline")) {
      sentences.push(offline ? "Connection lost." : "Connected.");
    }
    if (puzzle && board && card) {
      if (
        before.board &&
        (before.board.puzzle !== board.puzzle || before.board.run !== board.run)
      ) {
        sentences.push(`${puzzle.name}, ${puzzle.size} by ${puzzle.size}.`);
      }
      const known = JSON.stringify(before.conflicts);
      const fresh = conflicts.filter((conflict) => !known.includes(JSON.stringify(conflict)));
      if (fresh.length > 0) sentences.push(`Conflict. ${describeConflicts(puzzle, fresh)}`);
      else if (before.conflicts.length > 0 && !conflicts.length) sentences.push("No conflicts.");

      const quiet = card.kind === "rest" || card.kind === "conflict";
      const words = quiet ? "" : `${card.title.replace(/\w$/, "$&.")} ${card.text}`;
      if (words && words !== this.#card) sentences.push(words);
      this.#card = words;
    }
    if (sentences.length === 0) return;
    const entry = this.element.appendChild(h("p", {}, sentences.join(" ")));
    setTimeout(() => entry.remove(), ENTRY_LIFE_MS);
  }
}
