// The play screen in company: cheers, pointing and its tally, credits, and a visitor's controls.

import { inCompany } from "./cards.js";
import { Cheers } from "./cheers.js";
import { Credits } from "./credits.js";
import { Pointing } from "./pointing.js";
import { Tally } from "./tally.js";
import { VisitorBar } from "./visitor-bar.js";

/** @import { Context } from "../../shell/router.js" */

/**
 * @typedef {object} Parts Those of the play screen that company draws on.
 * @property {HTMLElement} main
 * @property {import("../board-pane.js").BoardPane} pane
 * @property {HTMLElement} panel
 * @property {import("../controls.js").Controls} controls
 */

export class Company {
  #tally = new Tally();
  #credits = new Credits();
  #pointing;
  #bar;
  #context;

  /**
   * @param {Context} context
   * @param {Parts} parts
   * @param {(words: string) => void} announce Tells a screen reader, and redraws.
   */
  constructor(context, { main, pane, panel, controls }, announce) {
    const { session, prefs } = context;
    const cheers = new Cheers();
    this.#context = context;
    this.#pointing = new Pointing(session, pane.board, announce);
    // Spectators are sent no cheers, so each sees only their own.
    this.#bar = new VisitorBar(context, controls, (cheer) => cheers.add({ [cheer]: 1 }));
    pane.board.element.append(this.#pointing.element, this.#tally.element, this.#credits.element);
    panel.querySelector(".speech")?.append(cheers.element);

    session.on("message", (message) => {
      if (message.type !== "cheers" || !prefs.values.cheers || main.hidden) return;
      cheers.add(message.counts);
      const words = cheers.report();
      if (words) announce(words);
    });
    prefs.subscribe(() => prefs.values.cheers || cheers.clear());
  }

  /** @param {import("../cards.js").Card} card As it is for a player who is alone. */
  card(card) {
    this.#pointing.review();
    return inCompany(card, this.#context, this.#pointing.square);
  }

  draw() {
    const { view } = this.#context.session;
    this.#tally.draw(view);
    this.#credits.draw(view);
    this.#pointing.draw();
    this.#bar.draw();
  }
}
