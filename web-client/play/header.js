// The top of the play screen: the puzzle's name, the clock, the status line and its badges.

import { fill, h, set } from "../ui/dom.js";
import { describePuzzle, formatTime } from "../ui/format.js";
import { ICONS, icon } from "../ui/icons.js";
import { t } from "../ui/text.js";
import { describeStatus } from "./words.js";

/** @import { ScreenName as Screen } from "../routes.js" */
/** @import { Open } from "../shell/router.js" */
/** @import { Session } from "../sync/session.js" */

const MENU = "M5 7h14M5 12h14M5 17h14";

/**
 * @param {Element} element
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export class Header {
  #name = h("h1", {}, "Meowdoku");
  #about = h("p");
  #time = h("span", { role: "timer", "aria-label": t("play.time") });
  #pause = h("button", { class: "button round quiet" });
  // Silent, or every edit would be followed by "Saving, Saved". The announcer speaks of outages.
  #status = h("p", { class: "status", role: "status", "aria-live": "off" });
  #badges = h("p", { class: "badges" });
  #puzzles;
  #session;
  #drawn = "";
  element;

  /**
   * @param {Session} session
   * @param {Open} open
   */
  constructor(session, open) {
    this.#session = session;
    /** @type {(label: string, path: string, screen: Screen) => HTMLElement} */
    const opener = (label, path, screen) =>
      h(
        "button",
        {
          class: "button round quiet",
          "aria-label": label,
          title: label,
          onclick: () => open(screen),
        },
        icon(path),
      );
    this.#puzzles = opener(t("play.menu.puzzles"), ICONS.puzzles, "puzzles");
    this.#pause.onclick = () => session.pause(!session.view.board?.clock.paused);
    this.element = h(
      "header",
      { class: "top" },
      this.#puzzles,
      h("div", { class: "name" }, this.#name, this.#about),
      h("div", { class: "clock" }, this.#time, this.#pause),
      opener(t("play.menu"), MENU, "menu"),
      h("div", { class: "facts" }, this.#status, this.#badges),
    );
    setInterval(() => this.#tick(), 200);
  }

  /** @param {boolean} hideClock */
  draw(hideClock) {
    const { puzzle, board, role, status, presence, ended } = this.#session.view;
    if (puzzle) {
      write(this.#name, puzzle.name);
      write(this.#about, describePuzzle(puzzle));
    }
    write(
      this.#status,
      ended ? t("play.status.ended") : describeStatus(status, role === "spectator"),
    );
    set(this.#status, { "data-kind": status.kind });
    set(this.#puzzles, { hidden: role !== "player" && role !== "spectator" });
    set(this.#time, { hidden: !board || (hideClock && !board.solved) });
    set(this.#pause, { hidden: role !== "player", disabled: !board || board.solved });
    this.#tick();

    const { paused } = board?.clock ?? {};
    const left = board?.hearts?.left;
    const watchers = presence?.watchers;
    const labels = [
      paused && role !== "player" && t("play.badge.paused"),
      board?.hearts?.unranked && t("play.badge.unranked"),
      board?.assisted && t("play.badge.assisted"),
      watchers ? t("play.badge.watching", { count: watchers }) : null,
    ];
    const drawn = String([paused, left, labels]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const action = t(paused ? "play.resume" : "play.pause");
    set(this.#pause, { "aria-label": action, title: action });
    fill(this.#pause, icon(paused ? ICONS.play : ICONS.pause));
    fill(
      this.#badges,
      labels.map((label) => label && h("span", { class: "badge" }, label)),
      left !== undefined &&
        h(
          "span",
          { class: "hearts", role: "img", "aria-label": t("play.hearts.left", { count: left }) },
          [0, 1, 2].map((heart) => set(icon(ICONS.heart), { "data-lost": heart >= left })),
        ),
    );
  }

  #tick() {
    if (!document.hidden) write(this.#time, formatTime(this.#session.clockMs()));
  }
}
