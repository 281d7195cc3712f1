// Draws a card beside the board, with the cat that speaks it. Its box depends on the window alone.

import { cats } from "../sync/rules.js";
import { fill, h, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { piece } from "../ui/pieces.js";
import { regionOf } from "../ui/regions.js";
import { swatch, withSwatches } from "../ui/step-view.js";
import { say, t } from "../ui/text.js";

/** @import { Scene } from "../ui/board-view.js" */
/** @import { Card } from "./cards.js" */

/** @type {Record<string, string>} */
const MOODS = { conflict: "upset", alarm: "upset", win: "happy" };
const REACTION_MS = 1200;
const HOP_DELAY_MS = 60;

/** Text of more characters than this needs the title's room on the smallest screens. */
const LONG_TEXT = 110;
/** Chinese, Japanese and Korean characters, which count as two. */
const WIDE = /[\u2e80-\uffef]/g;

export class Panel {
  /** One looks over the card, and the other sits in it when there is no room for that. */
  #mascots = [h("div", { class: "mascot" }), h("div", { class: "mascot seated" })];
  /** In a low card, it runs on into the text. */
  #title = h("h2", { "data-colon": t("play.guide.colon") });
  #text = h("p");
  #feats = h("ul", { class: "feats" });
  /** A swatch for each region, with a tick on those that hold one. */
  #tally = h("div", { class: "tally", "aria-hidden": "true" });
  #words = h("div", { class: "words" }, this.#title, this.#tally, this.#text, this.#feats);
  #offers = h("div", { class: "offers" });
  element = h("section", { class: "panel", "aria-label": t("play.guide") });
  #drawn = "";
  #layout = "";
  #cats = "";
  #kind = "";
  #reacting = 0;
  /** @type {Map<string, HTMLButtonElement>} By label, so that a button keeps the focus. */
  #buttons = new Map();

  /** @param {() => void} stroked Called when someone strokes the cat. */
  constructor(stroked) {
    const [perched, seated] = this.#mascots;
    this.element.append(
      h("div", { class: "perch" }, perched),
      h("div", { class: "speech" }, seated, this.#words, this.#offers),
    );
    perched.onclick = seated.onclick = () => {
      this.react("happy");
      stroked();
    };
    // Text too long for a small screen scrolls, and the keyboard must be able to reach that.
    const words = this.#words;
    const observer = new ResizeObserver(() => {
      words.tabIndex = words.scrollHeight > words.clientHeight + 1 ? 0 : -1;
    });
    for (const box of [words, this.#text, this.#feats]) observer.observe(box);
  }

  /**
   * Gives the cat a mood for a moment.
   * @param {"happy" | "upset"} mood
   */
  react(mood) {
    clearTimeout(this.#reacting);
    this.#showMood(mood);
    this.#reacting = window.setTimeout(() => {
      this.#reacting = 0;
      this.#showMood(MOODS[this.#kind]);
    }, REACTION_MS);
  }

  /**
   * @param {Card} card
   * @param {Scene} scene
   * @param {boolean} zoomed
   */
  draw(card, { puzzle, marks = "", pieces, cues }, zoomed) {
    const { kind, title, feats = [] } = card;
    const text = card.text.map((each) => say(each, puzzle)).join(" ");
    this.#kind = kind;
    set(this.element, { "data-kind": kind, "data-cues": cues, "data-zoomed": zoomed });
    set(this.#words, { "data-long": text.replace(WIDE, "..").length > LONG_TEXT });
    if (!this.#reacting) this.#showMood(MOODS[kind]);
    const covered = kind === "start" || kind === "pause";
    const layout = `${pieces}${puzzle.colours.map(({ name }) => name)}${covered}`;
    if (layout !== this.#layout) {
      for (const mascot of this.#mascots) fill(mascot, piece(pieces));
      fill(this.#tally, !covered && puzzle.colours.map((_, region) => swatch(puzzle, region)));
    }
    this.#layout = layout;
    const housed = cats(marks).map((cat) => regionOf(puzzle, cat));
    for (const [region, sample] of [...this.#tally.children].entries()) {
      set(sample, { "data-housed": housed.includes(region) });
    }
    if (String(housed) !== this.#cats) this.#hop();
    this.#cats = String(housed);

    const drawn = `${title}${text}${feats}${puzzle.rows}`;
    if (drawn !== this.#drawn) {
      this.#drawn = drawn;
      fill(this.#title, title);
      fill(this.#text, withSwatches(card.text, puzzle));
      fill(
        this.#feats,
        feats.map(([words, path]) => h("li", {}, icon(path), words)),
      );
      // Setting this lays the page out at once, so only words that can scroll pay for it.
      if (this.#words.tabIndex === 0) this.#words.scrollTop = 0;
    }
    this.#drawOffers(card);
  }

  /** Starts the cat's movements again, once the frame with the move is painted. */
  #hop() {
    setTimeout(() => {
      for (const mascot of this.#mascots) {
        mascot.append(...mascot.children);
      }
    }, HOP_DELAY_MS);
  }

  /** @param {string | undefined} mood */
  #showMood(mood) {
    for (const mascot of this.#mascots) set(mascot, { "data-mood": mood });
  }

  /** @param {Card} card */
  #drawOffers({ offers = [] }) {
    const focused = this.#offers.contains(document.activeElement) && document.activeElement;
    const wanted = offers.filter((offer) => offer !== false);
    for (const [label, button] of this.#buttons) {
      if (wanted.some((offer) => offer.label === label)) continue;
      button.remove();
      this.#buttons.delete(label);
    }
    wanted.forEach(({ label, run, primary, disabled, repeats, icon: path }, at) => {
      const button =
        this.#buttons.get(label) ??
        h(
          "button",
          {
            class: `button${primary ? " primary" : ""}${path ? " round" : ""}`,
            "aria-label": path && label,
            title: path && label,
            "data-repeats": repeats,
          },
          path ? icon(path) : label,
        );
      this.#buttons.set(label, button);
      set(button, { "aria-disabled": disabled && "true" }).onclick = disabled ? null : run;
      const next = this.#offers.children[at] ?? null;
      if (next !== button) this.#offers.insertBefore(button, next);
    });
    // The second bite of a hint takes over the focus from the first.
    const heir = /** @type {HTMLElement | null} */ (this.#offers.querySelector(".primary"));
    if (focused && !focused.isConnected && this.#kind === "hint") heir?.focus();
  }
}
