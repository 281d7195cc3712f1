// The top of the play screen: the way Home, the puzzle's name, the clock, the status and its badges.

import { hasBegun } from "../sync/rules.js";
import { fill, h, set } from "../ui/dom.js";
import { describePuzzle, formatTime, nameRank } from "../ui/format.js";
import { ICONS, icon } from "../ui/icons.js";
import { namePuzzle } from "../ui/names.js";
import { t } from "../ui/text.js";
import { heartsAreDue } from "./hearts.js";
import { describeStatus } from "./words.js";

/** @import { ScreenName } from "../routes.js" */

const HOME = "M4 11l8-7 8 7v9h-5v-6H9v6H4z";
const MENU = "M5 7h14M5 12h14M5 17h14";

/**
 * @param {Element} element
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export class Header {
  #name = h("h1", {}, t("common.name"));
  #about = h("p");
  #time = h("span", { role: "timer", "aria-label": t("play.time") });
  #pause = h("button", { class: "button round quiet", "aria-keyshortcuts": "P" });
  // Silent, or every edit would be followed by "Saving, Saved". The announcer speaks of outages.
  #status = h("p", { class: "status", role: "status", "aria-live": "off" });
  #advice = h("button", { class: "advice", hidden: true }, t("play.status.explain"));
  #badges = h("p", { class: "badges" });
  #hearts = h(
    "span",
    { class: "hearts", role: "img" },
    [0, 1, 2].map(() => icon(ICONS.heart)),
  );
  #context;
  #drawn = "";
  /** @type {object | undefined} The one that is named. */
  #puzzle;
  element;

  /** @param {import("../shell/router.js").Context} context */
  constructor(context) {
    const { session, open } = context;
    this.#context = context;
    /** @type {(screen: ScreenName, label: string, path: string) => HTMLElement} */
    const opener = (screen, label, path) =>
      h(
        "button",
        {
          class: `button round quiet to-${screen}`,
          "aria-label": label,
          title: label,
          onclick: () => open(screen),
        },
        icon(path),
      );
    this.#pause.onclick = () =>
      this.#pause.hasAttribute("aria-disabled") || session.pause(session.view.cover !== "pause");
    this.#advice.onclick = () => open("missing");
    this.element = h(
      "header",
      { class: "top" },
      opener("home", t("play.home"), HOME),
      h("p", { class: "wordmark" }, t("common.name")),
      h("div", { class: "name" }, this.#name, this.#about),
      h("div", { class: "clock" }, this.#time, this.#pause),
      opener("menu", t("play.menu"), MENU),
      h("div", { class: "facts" }, this.#status, this.#advice, this.#badges, this.#hearts),
    );
    setInterval(() => this.#tick(), 200);
  }

  draw() {
    const { session, prefs } = this.#context;
    const { puzzle, board, role, status, presence, ended, cover, racing } = session.view;
    if (puzzle && puzzle !== this.#puzzle) {
      this.#puzzle = puzzle;
      write(this.#name, namePuzzle(puzzle));
      write(this.#about, describePuzzle(puzzle));
    }
    write(
      this.#status,
      ended ? t("play.status.ended") : describeStatus(status, role === "spectator"),
    );
    set(this.#status, { "data-kind": status.kind });
    set(this.#advice, { hidden: status.kind !== "missing" });
    set(this.#time, { hidden: !board || (prefs.values.hideClock && !board.solved) });
    const paused = cover === "pause";
    const pausable = paused || (board && hasBegun(board) && !board.solved);
    set(this.#pause, { hidden: role !== "player" || racing, "aria-disabled": !pausable && "true" });
    this.#tick();

    const left = board?.hearts?.left ?? (heartsAreDue(this.#context) ? 3 : null);
    const rank = board?.rank ?? "ranked";
    const labels = new Set([
      rank !== "ranked" && nameRank(rank),
      board?.assisted && nameRank("assisted"),
      presence?.watchers ? t("play.badge.watching", { count: presence.watchers }) : null,
    ]);
    const drawn = String([paused, left, ...labels]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const action = t(paused ? "play.resume" : "play.pause");
    set(this.#pause, { "aria-label": action, title: action });
    fill(this.#pause, icon(paused ? ICONS.play : ICONS.pause));
    fill(
      this.#badges,
      [...labels].map((label) => label && h("span", { class: "badge" }, label)),
    );
    set(this.#hearts, {
      hidden: left === null,
      "aria-label": left !== null && t("play.hearts.left", { count: left }),
    });
    for (const [at, heart] of [...this.#hearts.children].entries()) {
      set(heart, { "data-lost": at >= (left ?? 3) });
    }
  }

  #tick() {
    if (!document.hidden) write(this.#time, formatTime(this.#context.session.clockMs()));
  }
}
