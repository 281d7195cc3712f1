// What the play screen can start without. It loads just after the first board, or when first needed.

import { loadArea } from "../../shell/areas.js";
import { h, style } from "../../ui/dom.js";
import { loadLate } from "../../ui/late.js";
import { themed } from "../../ui/regions.js";
import { Company } from "../company/index.js";
import { Announcer } from "./announcer.js";
import { Cursors } from "./cursors.js";
import { heartsCard, winCard } from "./end-cards.js";
import { Feats } from "./feats.js";
import { startFeel } from "./feel.js";
import { gazeAt } from "./gaze.js";
import { hintCard } from "./hint-card.js";
import { Reminders } from "./reminders.js";
import { ZoomMap } from "./zoom-map.js";

/** @import { Layout, Square } from "../../ui/regions.js" */

const CONFETTI_MS = 1500;

export class Extras {
  announcer = new Announcer();
  hintCard = hintCard;
  heartsCard = heartsCard;
  winCard = winCard;
  company;
  feats;
  feel;
  /** @type {import("../race/index.js").RaceBoard | undefined} From the first race's board on. */
  race;
  /** @type {(() => Promise<void>) | undefined} Until it has been called. */
  #loadRace;
  #cursors = new Cursors();
  #reminders = new Reminders();
  #map;
  #main;
  #pane;

  /**
   * @param {import("../../shell/router.js").Context} context
   * @param {import("../company/index.js").Parts} parts
   * @param {() => void} redraw
   */
  constructor(context, parts, redraw) {
    const { main, pane, panel } = parts;
    this.company = new Company(context, parts, (words) => {
      this.announcer.add(words);
      redraw();
    });
    this.feats = new Feats(context, redraw);
    this.feel = startFeel(context, () => !main.hidden);
    this.#map = new ZoomMap(pane);
    this.#main = main;
    this.#pane = pane;
    this.#loadRace = async () => {
      this.#loadRace = undefined;
      const load = () => Promise.all([import("../race/index.js"), loadArea(), loadArea("race")]);
      const [module] = (await loadLate(load, true)) ?? [];
      this.race = module && new module.RaceBoard(context, { main, pane, panel }, redraw);
      redraw();
    };
    main.append(this.announcer.element);
    pane.board.element.append(this.#cursors.element);
    panel.prepend(this.#reminders.element);
    panel.querySelector(".speech")?.prepend(this.#map.element);
  }

  /**
   * @param {import("../../sync/types.js").View} view
   * @param {import("../../ui/board-view.js").Scene} scene
   */
  draw(view, scene) {
    this.#cursors.draw(view);
    this.company.draw();
    this.#map.draw(scene);
    if (view.puzzle?.origin.kind === "race" && view.role === "player") this.#loadRace?.();
    this.race?.draw();
    this.#reminders.draw(view);
  }

  /** @param {Square} square */
  gazeAt(square) {
    gazeAt(this.#main, this.#pane.board.cell(square));
  }

  /** @param {Layout} puzzle */
  throwConfetti({ colours }) {
    const scraps = Array.from({ length: 36 }, (_, at) =>
      style(h("i"), {
        background: themed(colours[at % colours.length]),
        "--angle": `${at * 137.5}deg`,
        "--reach": `${25 + ((at * 7) % 25)}cqmin`,
      }),
    );
    const confetti = this.#pane.element.appendChild(h("div", { class: "confetti" }, scraps));
    setTimeout(() => confetti.remove(), CONFETTI_MS);
  }
}
