// What lies in the board's place while its clock is not running: a daily before Start, or a pause.
// With no board at all, it says what keeps the board away.

import { fill, h, set } from "../ui/dom.js";
import { dayOfMonth, formatDate } from "../ui/format.js";
import { piece } from "../ui/pieces.js";
import { t } from "../ui/text.js";

export class Cover {
  element = h("div", { class: "cover", tabindex: -1, hidden: true });
  #session;
  #drawn = "";

  /** @param {import("../sync/session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {string} trouble What keeps the page from its save, if anything does. */
  draw(trouble) {
    const { puzzle, cover, role, settings } = this.#session.view;
    const day = cover === "start" && puzzle?.origin.kind === "daily" && puzzle.origin.date;
    const problem = !puzzle && trouble;
    const drawn = String([cover, role, settings.pieces, day, problem]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    set(this.element, { hidden: !cover && !problem, "data-mood": cover ? "asleep" : "upset" });
    const lift = { class: "button primary", onclick: () => this.#session.start() };
    const label = t(day ? "play.cover.start" : "play.cover.resume");
    fill(
      this.element,
      day
        ? calendarLeaf(day)
        : (cover || problem) && h("div", { class: "nap" }, piece(settings.pieces)),
      cover && (role === "player" ? h("button", lift, label) : !day && t("play.cover.pause")),
      problem && h("p", { class: "trouble", role: "alert" }, problem),
    );
  }

  focus() {
    (this.element.querySelector("button") ?? this.element).focus({ preventScroll: true });
  }
}

/** @param {string} day */
function calendarLeaf(day) {
  const date = new Date(`${day}T12:00`);
  const lines = [
    formatDate(date, { month: "long" }),
    dayOfMonth(day),
    formatDate(date, { weekday: "long" }),
  ];
  const words = lines.map((line) => h("span", {}, line, " "));
  return h("p", { class: "leaf" }, words);
}
