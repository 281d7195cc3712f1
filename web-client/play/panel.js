// Draws a card beside the board, with the cat that speaks it. Its box never changes size.

import { patternOf } from "../ui/board-view.js";
import { fill, h, set, style } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { sayParts } from "../ui/phrase.js";
import { piece } from "../ui/pieces.js";
import { themed } from "../ui/regions.js";
import { say, t } from "../ui/text.js";
import { drawRules } from "./reminders.js";

/** @import { Scene } from "../ui/board-view.js" */
/** @import { Layout } from "../ui/regions.js" */
/** @import { Card } from "./cards.js" */

/** @type {Record<string, string>} */
const MOODS = { conflict: "upset", alarm: "upset", win: "happy" };

/** Text of more characters than this needs the title's room on the smallest screens. */
const LONG_TEXT = 130;

export class Panel {
  #mascot = h("div", { class: "mascot" });
  #title = h("h2");
  #text = h("p");
  #words = h("div", { class: "words" }, this.#title, this.#text);
  #offers = h("div", { class: "offers" });
  element = h("section", { class: "panel", "aria-label": t("play.guide") });
  #drawn = "";
  #cats = "";
  /** @type {Map<string, HTMLButtonElement>} By label, so that a button keeps the focus. */
  #buttons = new Map();
  #refocus;

  /**
   * @param {HTMLElement} map Takes the cat's place while the board is zoomed.
   * @param {() => void} refocus Called when the focused button goes away.
   */
  constructor(map, refocus) {
    this.#refocus = refocus;
    this.element.append(
      drawRules(),
      h("div", { class: "speech" }, this.#mascot, map, this.#words, this.#offers),
    );
  }

  /**
   * @param {Card} card
   * @param {Scene} scene
   * @param {boolean} zoomed
   */
  draw(card, { puzzle, marks = "", pieces, cues }, zoomed) {
    const { kind, title } = card;
    const text = card.text.map((each) => say(each, puzzle)).join(" ");
    set(this.element, { "data-kind": kind, "data-cues": cues, "data-zoomed": zoomed });
    set(this.#words, { "data-long": text.length > LONG_TEXT });
    set(this.#mascot, { "data-mood": MOODS[kind] });
    // A new drawing starts its hop again, once for each change among the cats.
    const cats = `${pieces}${marks.replaceAll("x", ".")}`;
    if (cats !== this.#cats) fill(this.#mascot, piece(pieces));
    this.#cats = cats;

    const drawn = `${title}${text}${puzzle.rows}`;
    if (drawn !== this.#drawn) {
      this.#drawn = drawn;
      fill(this.#title, title);
      fill(this.#text, withSwatches(card.text, puzzle));
      this.#words.scrollTop = 0;
    }
    this.#drawOffers(card);
    // Text too long for a small screen scrolls, and the keyboard must be able to reach that.
    set(this.#words, { tabindex: kind !== "rest" && text.length > 90 && 0 });
  }

  /** @param {Card} card */
  #drawOffers({ offers = [] }) {
    const focused = this.#offers.contains(document.activeElement);
    const wanted = offers.filter((offer) => offer !== false);
    for (const [label, button] of this.#buttons) {
      if (wanted.some((offer) => offer.label === label)) continue;
      button.remove();
      this.#buttons.delete(label);
    }
    wanted.forEach(({ label, run, primary, disabled, icon: path }, at) => {
      const button =
        this.#buttons.get(label) ??
        h(
          "button",
          {
            class: `button${primary ? " primary" : ""}${path ? " round" : ""}`,
            "aria-label": path && label,
            title: path && label,
          },
          path ? icon(path) : label,
        );
      this.#buttons.set(label, button);
      set(button, { "aria-disabled": disabled && "true" }).onclick = disabled ? null : run;
      const next = this.#offers.children[at] ?? null;
      if (next !== button) this.#offers.insertBefore(button, next);
    });
    if (focused && !this.#offers.contains(document.activeElement)) this.#refocus();
  }
}

/**
 * Puts a sample of each region beside its name, with its letter or pattern if those are on.
 * @param {Card["text"]} sentences
 * @param {Layout} puzzle
 */
function withSwatches(sentences, puzzle) {
  /** @type {(name: string, region: number) => Node} */
  const decorate = (name, region) => {
    const swatch = h("i", { class: "swatch", "data-letter": String.fromCharCode(65 + region) });
    style(swatch, { ...patternOf(region), background: themed(puzzle.colours[region]) });
    return h("b", {}, swatch, name);
  };
  return sentences.flatMap((each, at) => [at ? " " : "", ...sayParts(each, puzzle, decorate)]);
}
