// What a win means: a personal best, a time below the usual, a streak, a finished chapter.

import { dayAt } from "../../sync/clock.js";
import { api } from "../../ui/api.js";
import { describePuzzle, formatTime } from "../../ui/format.js";
import { Levels, levelOf } from "../../ui/levels.js";
import { t } from "../../ui/text.js";

/** @import { Context } from "../../shell/router.js" */
/** @import { Answer, BoardState, Chapter, PuzzleInfo } from "../../sync/wire.js" */

const FEATS = {
  best: "M12 3l2.8 5.8 6.2.9-4.5 4.4 1 6.3-5.5-3-5.5 3 1-6.3L3 9.7l6.2-.9z",
  faster: "M13 3L5 14h6l-1 7 9-11h-6z",
  chapter: "M6 21V4h12l-3 4.5 3 4.5H6",
  streak: "M12 3q7 6 7 12a7 6.5 0 0 1-14 0q0-3 3-6 0 3 2 3 2-3 2-9z",
};

export class Feats {
  #context;
  #redraw;
  /** @type {{ about: string, summary?: Answer }} */
  #asked = { about: "" };
  /** @type {Chapter[] | undefined} Asked for at the first level that is won. */
  #chapters;

  /**
   * @param {Context} context
   * @param {() => void} redraw
   */
  constructor(context, redraw) {
    this.#context = context;
    this.#redraw = redraw;
  }

  /**
   * Each as its words and its icon.
   * @param {PuzzleInfo} puzzle
   * @param {BoardState} board
   */
  of(puzzle, board) {
    const summary = this.#summary(board);
    /** @type {[string, string][]} */
    const feats = [];
    if (summary?.type !== "summary" || summary.latest?.puzzle !== puzzle.id) return feats;
    const {
      latest: { ms, usual, personalBest },
      streak,
    } = summary;
    const levels = new Levels(this.#chapters ?? [], summary, this.#context.session.view);
    if (levels.justFinished) {
      const number = levels.numberOf(levels.justFinished);
      // It outshines a time, and the card has little room.
      return [/** @type {[string, string]} */ ([t("play.win.chapter", { number }), FEATS.chapter])];
    }
    if (board.rank === "ranked" && puzzle.origin.kind !== "teaching") {
      const gain = (usual ?? 0) - ms;
      const kind = describePuzzle(puzzle);
      if (usual === null) feats.push([t("play.win.first", { kind }), FEATS.best]);
      else if (personalBest) feats.push([t("play.win.best"), FEATS.best]);
      else if (gain >= 1000)
        feats.push([t("play.win.faster", { time: formatTime(gain) }), FEATS.faster]);
    }
    if (puzzle.origin.kind === "daily" && board.rank !== "repeat" && streak.current > 0) {
      feats.push([t("play.win.streak", { count: streak.current }), FEATS.streak]);
    }
    return feats;
  }

  /**
   * The save's summary, asked for once the solve is stored.
   * @param {BoardState} board
   */
  #summary({ puzzle, run }) {
    const { session, mayOpen } = this.#context;
    const { status, solves } = session.view;
    const [today, about] = [dayAt(Date.now()), `${puzzle} ${run} ${solves}`];
    if (about === this.#asked.about) return this.#asked.summary;
    if (status.kind !== "saved" || !mayOpen("stats")) return;
    /** @type {{ about: string, summary?: Answer }} */
    const asked = { about };
    this.#asked = asked;
    session.request({ type: "summary", today }).then(
      async (summary) => {
        if (levelOf(session.view.puzzle)) {
          this.#chapters ??= (await api("api/levels").catch(() => null))?.chapters;
        }
        asked.summary = summary;
        this.#redraw();
      },
      // The card is whole without it, and asks again after an outage.
      ({ code }) => code === "offline" && Object.assign(asked, { about: "" }),
    );
  }
}
