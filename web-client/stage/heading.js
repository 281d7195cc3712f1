// The stage's heading: the puzzle's name, the clock, hearts and badges.

import { playerIsAway } from "../play/company/cards.js";
import { fill, h, set } from "../ui/dom.js";
import { describePuzzle, formatTime, nameRank } from "../ui/format.js";
import { ICONS, icon } from "../ui/icons.js";
import { namePuzzle } from "../ui/names.js";
import { t } from "../ui/text.js";

const TICK_MS = 200;

export class Heading {
  #name = h("h1", { class: "stage-name" });
  #about = h("p", { class: "stage-about" });
  #clock = h("p", { class: "stage-clock", role: "timer", "aria-label": t("play.time") });
  #badges = h("p", { class: "stage-badges" });
  element = h(
    "header",
    { class: "stage-card stage-heading" },
    this.#name,
    this.#about,
    this.#clock,
    this.#badges,
  );
  #session;
  #drawn = "";

  /** @param {import("../sync/session.js").Session} session */
  constructor(session) {
    this.#session = session;
    setInterval(() => this.#tick(), TICK_MS);
  }

  draw() {
    const { view } = this.#session;
    const { puzzle, board, status } = view;
    if (!puzzle || !board) return;
    this.#tick();
    const rank = board.rank ?? "ranked";
    const labels = new Set([
      status.kind === "offline" && t("stage.offline"),
      playerIsAway(view) && t("stage.away"),
      rank !== "ranked" && nameRank(rank),
      board.assisted && nameRank("assisted"),
    ]);
    const [name, about, left] = [namePuzzle(puzzle), describePuzzle(puzzle), board.hearts?.left];
    const drawn = String([name, about, left, ...labels]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    fill(this.#name, name);
    fill(this.#about, about);
    fill(
      this.#badges,
      left !== undefined && hearts(left),
      [...labels].map((label) => label && h("span", { class: "badge" }, label)),
    );
  }

  #tick() {
    const time = formatTime(this.#session.clockMs());
    if (time !== this.#clock.textContent) this.#clock.textContent = time;
  }
}

/** @param {number} count Those that are left. */
function hearts(count) {
  return h(
    "span",
    { class: "hearts", role: "img", "aria-label": t("play.hearts.left", { count }) },
    [0, 1, 2].map((at) => set(icon(ICONS.heart), { "data-lost": at >= count })),
  );
}
