// Tells a screen reader what has changed, in one announcement for each edit.

import { markAt } from "../../sync/rules.js";
import { h } from "../../ui/dom.js";
import { namePerson, namePuzzle } from "../../ui/names.js";
import { squareWords } from "../../ui/phrase.js";
import { squaresOf } from "../../ui/regions.js";
import { say, t } from "../../ui/text.js";
import { describeConflicts } from "../words.js";

/** @import { Events, View } from "../../sync/types.js" */
/** @import { Change } from "../../sync/wire.js" */
/** @import { Card } from "../cards.js" */

/** Long enough to have been read out; after that an entry is only clutter. */
const ENTRY_LIFE_MS = 10_000;

export class Announcer {
  element = h("div", { class: "visually-hidden", role: "log", "aria-live": "polite" });
  /** @type {string[]} */
  #sentences = [];
  /** @type {View | null} */
  #before = null;
  #card = "";

  /** @param {string} sentence For the next announcement. */
  add(sentence) {
    this.#sentences.push(sentence);
  }

  /**
   * Notes an edit that the server reported.
   * @param {Events["edit"]} edit
   * @param {View} view
   */
  edit({ own, seat, cause, changes }, { presence, role }) {
    const person = presence?.people.find((each) => each.seat === seat);
    const other = person?.guest ? "guest" : role === "player" ? "device" : "player";
    this.#note(
      cause === "reveal" ? cause : own ? "you" : other,
      changes,
      person && namePerson(person),
    );
  }

  /**
   * Notes an edit that this tab made away from the focus, such as an Undo.
   * @param {string} who
   * @param {string} before The marks.
   * @param {string} after
   */
  difference(who, before, after) {
    const changes = squaresOf(Math.sqrt(after.length))
      .map((square) => ({ square, from: markAt(before, square), to: markAt(after, square) }))
      .filter(({ from, to }) => from !== to);
    this.#note(who, changes);
  }

  /**
   * @param {string} who
   * @param {Change[]} changes
   * @param {string} [name] A guest's.
   */
  #note(who, changes, name) {
    if (changes.length === 0) return;
    const cat = changes.find(({ to }) => to === "cat");
    const what = cat ? "cat" : changes.every(({ to }) => to === "cross") ? "cross" : "clear";
    const [count, square] = [cat ? 1 : changes.length, squareWords((cat ?? changes[0]).square)];
    this.#sentences.push(t("play.announce.edit", { who, name, what, count, square }));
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
      sentences.push(t(offline ? "play.announce.disconnected" : "play.announce.connected"));
    }
    if (puzzle && board && card) {
      if (
        before.board &&
        (before.board.puzzle !== board.puzzle || before.board.run !== board.run)
      ) {
        sentences.push(t("play.announce.puzzle", { name: namePuzzle(puzzle), size: puzzle.size }));
      }
      const known = JSON.stringify(before.conflicts);
      const fresh = conflicts.filter((conflict) => !known.includes(JSON.stringify(conflict)));
      /** @param {Card["text"]} text */
      const read = (text) => text.map((each) => say(each, puzzle)).join(" ");
      const rules = read(describeConflicts(puzzle, fresh));
      if (rules) sentences.push(t("play.announce.conflict", { rules }));
      else if (before.conflicts.length > 0 && !conflicts.length)
        sentences.push(t("play.announce.no-conflict"));

      const quiet = card.kind === "rest" || card.kind === "conflict";
      const words = quiet
        ? ""
        : t("play.announce.card", {
            title: card.title,
            text: [read(card.text), ...(card.feats ?? []).map(([words]) => `${words}.`)].join(" "),
          });
      if (words && words !== this.#card) sentences.push(words);
      this.#card = words;
    }
    if (sentences.length === 0) return;
    const entry = this.element.appendChild(h("p", {}, sentences.join(" ")));
    setTimeout(() => entry.remove(), ENTRY_LIFE_MS);
  }
}
