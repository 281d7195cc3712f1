// The buttons under the thumb. They change with the role, and never with the state of the game.

import { fill, h, set } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { piece } from "../ui/pieces.js";
import { t } from "../ui/text.js";

/** @import { View } from "../sync/types.js" */
/** @import { Mode } from "./gestures.js" */

const PATHS = {
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  reset: "M19 13a7.5 7.5 0 1 1-1.5-5.5M18.5 3v5h-5",
  cross: "M7 7l10 10M17 7L7 17",
  hint: "M10 21h4M9 17c0-3-3-3.5-3-8a6 6 0 0 1 12 0c0 4.5-3 5-3 8z",
  zoom: "M15 15l5 5M10.5 4a6.5 6.5 0 1 0 .01 0M8 10.5h5M10.5 8v5",
};

const REPEATS = { "data-repeats": true };

/** @typedef {Record<"undo" | "redo" | "reset" | "hint" | "reveal" | "zoom" | "replay", () => unknown>} Actions */

export class Controls {
  element = h("section", { class: "controls", "aria-label": t("play.controls") });
  #note = h("p", { class: "note" });
  #buttons;
  #role = "";
  #pieces = "";

  /**
   * @param {Actions} actions
   * @param {(mode: Mode) => void} setMode
   */
  constructor(actions, setMode) {
    /** @type {(kind: string, label: string, run: () => unknown, picture?: Element) => HTMLElement} */
    const button = (kind, label, run, picture) =>
      h("button", { class: `button ${kind}`, onclick: run }, picture, label);
    this.#buttons = {
      hint: button("explain", t("play.explain"), actions.hint, icon(PATHS.hint)),
      reveal: button("reveal", "", actions.reveal),
      zoom: set(button("round", "", actions.zoom, icon(PATHS.zoom)), {
        "aria-label": t("play.zoom"),
        title: t("play.zoom"),
      }),
      undo: set(button("tool quiet", t("play.undo"), actions.undo, icon(PATHS.undo)), REPEATS),
      redo: set(button("tool quiet", t("play.redo"), actions.redo, icon(PATHS.redo)), REPEATS),
      reset: button("tool quiet", t("play.reset"), actions.reset, icon(PATHS.reset)),
      cat: button("tool", "", () => setMode("cat")),
      cross: button("tool", t("play.mode.cross"), () => setMode("cross"), icon(PATHS.cross)),
      replay: button("grow", t("play.replay"), actions.replay),
    };
  }

  /**
   * @param {View} view
   * @param {Mode} mode
   * @param {{ canZoom: boolean, zoomed: boolean }} stage
   */
  draw(view, mode, { canZoom, zoomed }) {
    const { role, board, solved, ended } = view;
    const { hint, reveal, zoom, undo, redo, reset, cat, cross } = this.#buttons;
    this.#layOut(view);
    // Not `disabled`, which would throw the focus away at the last Undo.
    /** @type {(button: HTMLElement, able: unknown) => void} */
    const enable = (button, able) =>
      void set(button, { "aria-disabled": (!able || ended) && "true" });
    enable(undo, view.canUndo);
    enable(redo, view.canRedo);
    enable(reset, board);
    enable(hint, board && !solved);
    enable(reveal, board && !solved);
    reveal.classList.toggle("primary", board?.hint?.kind === "none");
    set(cat, { "aria-pressed": String(mode === "cat") });
    set(cross, { "aria-pressed": String(mode === "cross") });
    set(zoom, { hidden: !canZoom, "aria-pressed": String(zoomed) });
    const note = role === "player" ? "" : describeCompany(view);
    if (note !== this.#note.textContent) fill(this.#note, note);
  }

  /** @param {View} view */
  #layOut({ role, settings }) {
    const { hint, reveal, zoom, undo, redo, reset, cat, cross, replay } = this.#buttons;
    if (settings.pieces !== this.#pieces) {
      fill(cat, h("span", { class: "icon" }, piece(settings.pieces)), t("play.mode.cat"));
      fill(reveal, t("play.reveal"));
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
    const rows = {
      player: [
        [hint, reveal, zoom],
        [undo, redo, modes, reset],
      ],
      guest: [
        [this.#note, zoom],
        [undo, modes, redo],
      ],
      spectator: [
        [this.#note, zoom],
        [replay, h("a", { class: "button grow", href: "./" }, t("play.own"))],
      ],
    }[role];
    fill(
      this.element,
      rows.map((row) => h("div", {}, row)),
    );
  }
}

/**
 * Who a guest is, and whether the player is there.
 * @param {View} view
 */
function describeCompany({ role, seat, presence }) {
  if (!presence) return "";
  const away = !presence.people.some((person) => !person.guest && !person.away);
  if (role === "spectator") return t(away ? "play.company.away" : "play.company.watching");
  const name = presence.people.find((person) => person.seat === seat)?.name;
  return t("play.company.guest", { name, named: Boolean(name), away });
}
