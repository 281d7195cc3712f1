// The buttons under the thumb: one group for help, and one for marking.

import { fill, h, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { piece } from "../ui/pieces.js";
import { t } from "../ui/text.js";
import { heartsAreDue } from "./hearts.js";

/** @import { Context } from "../shell/router.js" */
/** @import { View } from "../sync/types.js" */
/** @import { Mode } from "./gestures.js" */

const PATHS = {
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  reset: "M19 13a7.5 7.5 0 1 1-1.5-5.5M18.5 3v5h-5",
  cross: "M7 7l10 10M17 7L7 17",
  hint: "M10 21h4M9 17c0-3-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5-3 8z",
  line: "M7 4h10v16l-5-4-5 4z",
  zoom: "M15 15l5 5M10.5 4a6.5 6.5 0 1 0 .01 0M8 10.5h5M10.5 8v5",
};

const REPEATS = { "data-repeats": true };

export class Controls {
  help = h("section", { class: "help", "aria-label": t("play.help") });
  tools = h("section", { class: "tools", "aria-label": t("play.controls") });
  /** @type {Mode} */
  mode = "cross";
  /** A spectator's or a guest's own controls, and where a spectator can go. play/company fills them in. */
  visitor = h("div", { class: "visitor" });
  onward = h("a", { class: "button grow primary", href: "./" }, t("play.own"));
  #context;
  #buttons;
  #role = "";
  #pieces = "";

  /**
   * @param {Context} context
   * @param {import("./moves.js").Moves} moves
   * @param {() => void} zoom
   * @param {() => void} redraw
   */
  constructor(context, moves, zoom, redraw) {
    const { session } = context;
    this.#context = context;
    /** @type {(kind: string, label: string, run: () => unknown, path?: string, more?: import("../ui/dom.js").Attributes) => HTMLElement} */
    const button = (kind, label, run, path, more) => {
      const made = h("button", { class: `button ${kind}`, ...more }, path && icon(path), label);
      made.onclick = () => made.hasAttribute("aria-disabled") || run();
      return made;
    };
    /** @param {Mode} mode */
    const choose = (mode) => () => {
      this.mode = mode;
      redraw();
    };
    const zoomName = { "aria-label": t("play.zoom"), title: t("play.zoom") };
    this.#buttons = {
      hint: button("explain", t("play.explain"), () => session.hint(), PATHS.hint, {
        "aria-keyshortcuts": "H",
      }),
      line: button("try", t("play.line.try"), () => session.tryLine(), PATHS.line, {
        "aria-keyshortcuts": "T",
      }),
      keep: button("settle", t("play.line.keep"), () => session.keep()),
      back: button("settle", t("play.line.back"), moves.goBack),
      zoom: button("round", "", zoom, PATHS.zoom, zoomName),
      undo: button("tool quiet", t("play.undo"), moves.undo, PATHS.undo, REPEATS),
      redo: button("tool quiet", t("play.redo"), moves.redo, PATHS.redo, REPEATS),
      reset: button("tool quiet", t("play.reset"), moves.reset, PATHS.reset),
      cat: button("tool", "", choose("cat"), "", REPEATS),
      cross: button("tool", t("play.mode.cross"), choose("cross"), PATHS.cross, REPEATS),
      replay: button("grow", t("play.replay"), () => context.open("replay")),
    };
  }

  /** @param {{ canZoom: boolean, zoomed: boolean }} pane */
  draw({ canZoom, zoomed }) {
    const { view } = this.#context.session;
    const { board, solved, ended, cover } = view;
    const { hint, line, keep, back, zoom, undo, redo, reset, cat, cross, replay } = this.#buttons;
    this.#layOut(view);
    // Not `disabled`, which would throw the focus away at the last Undo.
    /** @type {(button: HTMLElement, able: unknown) => void} */
    const enable = (button, able) =>
      void set(button, { "aria-disabled": (!able || ended) && "true" });
    enable(undo, view.canUndo && !cover);
    enable(redo, view.canRedo && !cover);
    enable(reset, board && cover !== "start");
    enable(hint, board && !solved && cover !== "start");
    enable(line, view.canTry && !cover);
    for (const button of [keep, back, zoom, replay]) enable(button, !cover);
    const trying = Boolean(board?.bookmark) && !solved;
    const hearts = Boolean(board?.hearts) || heartsAreDue(this.#context);
    set(hint, { hidden: view.racing });
    set(line, { hidden: trying || hearts || !this.#context.session.can("try") });
    for (const button of [keep, back]) set(button, { hidden: !trying });
    set(cat, { "aria-pressed": String(this.mode === "cat") });
    set(cross, { "aria-pressed": String(this.mode === "cross") });
    set(zoom, { hidden: !canZoom, "aria-pressed": String(zoomed) });
  }

  /** @param {View} view */
  #layOut({ role, settings }) {
    const { hint, line, keep, back, zoom, undo, redo, reset, cat, cross, replay } = this.#buttons;
    if (settings.pieces !== this.#pieces) {
      fill(cat, h("span", { class: "icon" }, piece(settings.pieces)), t("play.mode.cat"));
    }
    this.#pieces = settings.pieces;
    if (!role || role === this.#role) return;
    this.#role = role;
    const modes = h(
      "div",
      { class: "modes", role: "group", "aria-label": t("play.mode") },
      cat,
      cross,
    );
    const tools = {
      player: [undo, redo, modes, reset],
      guest: [undo, modes, redo],
      spectator: [replay, this.onward],
    };
    fill(this.help, role === "player" ? [hint, line, keep, back] : this.visitor, zoom);
    fill(this.tools, tools[role]);
  }
}
