// A watch link on the stage. The classes that begin with `stage-` are promised to streamers, in
// docs/watching.md.

import { BoardPane } from "../play/board-pane.js";
import { Cheers } from "../play/company/cheers.js";
import { Credits } from "../play/company/credits.js";
import { Tally } from "../play/company/tally.js";
import { Cover } from "../play/cover.js";
import { Cursors } from "../play/extras/cursors.js";
import { sceneOf } from "../play/scene.js";
import { Session } from "../sync/session.js";
import { fill, h, set } from "../ui/dom.js";
import { setPieces } from "../ui/phrase.js";
import { qrCode } from "../ui/qr.js";
import { say, t } from "../ui/text.js";
import { Caption, captionFor } from "./caption.js";
import { Heading } from "./heading.js";
import { stageNotice } from "./notice.js";

/** @import { View } from "../sync/types.js" */
/** @import { StageOptions } from "../ui/stage-address.js" */

export class StageView {
  #pane = new BoardPane(() => {});
  #caption = new Caption();
  #layers = [new Cursors(), new Tally(), new Credits()];
  #join = h("figure", { class: "stage-card stage-join", hidden: true });
  #notice = "";
  #layout;
  #heading;
  #cover;
  #root;
  #cues;

  /**
   * @param {HTMLElement} root
   * @param {string} key
   * @param {StageOptions} options
   */
  constructor(root, key, { qr, quiet, cues }) {
    const session = new Session({
      url: location.href,
      key,
      hello: () => ({ stage: true }),
      storage: null,
      fetch: (url, init) => fetch(url, { ...init, credentials: "omit" }),
    });
    const cheers = new Cheers();
    this.#root = root;
    this.#cues = cues;
    this.#heading = new Heading(session);
    this.#cover = new Cover(session);
    const { element: board } = this.#pane;
    board.classList.add("stage-board");
    board.append(this.#cover.element);
    cheers.element.classList.add("stage-cheers");
    this.#caption.element.append(cheers.element);
    set(this.#pane.board.grid, { "aria-readonly": "true" });
    this.#pane.board.element.append(...this.#layers.map(({ element }) => element));
    this.#layout = h(
      "div",
      { class: "stage-layout", "data-cues": cues },
      this.#heading.element,
      board,
      h("div", { class: "stage-side" }, this.#caption.element, this.#join),
    );

    session.on("message", (message) => {
      if (message.type === "cheers" && !quiet) cheers.add(message.counts);
      if (message.type !== "welcome" || !message.link || !qr) return;
      const label = h("figcaption", {}, t("stage.join"));
      fill(this.#join, qrCode(message.link, t("stage.qr")), label).hidden = false;
    });
    session.subscribe((view) => this.#draw(view));
    addEventListener("online", () => session.wake());
  }

  /** @param {View} view */
  #draw(view) {
    const { puzzle, board, ended, status } = view;
    if (ended) return this.#tell(t(ended === "unsupported_protocol" ? "stage.old" : "stage.ended"));
    if (!puzzle || !board) {
      return this.#tell(status.problem ? say(status.problem) : t("play.status.connecting"));
    }
    if (!this.#layout.isConnected) fill(this.#root, this.#layout);
    this.#notice = "";
    setPieces(view.settings.pieces);
    const card = captionFor(view, puzzle, board);
    const scene = {
      ...sceneOf(view, puzzle, board, null),
      cues: this.#cues,
      highlight: card.highlight,
    };
    set(this.#layout, { "data-state": card.kind });
    if (view.cover) this.#pane.hide(puzzle);
    else this.#pane.draw(scene, true);
    this.#cover.draw("");
    this.#heading.draw();
    this.#caption.draw(card, scene);
    for (const layer of this.#layers) layer.draw(view);
  }

  /** @param {string} text */
  #tell(text) {
    if (text !== this.#notice) fill(this.#root, stageNotice(text));
    this.#notice = text;
  }
}
