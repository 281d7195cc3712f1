// Plays a run back, edit by edit, and once it is solved shows the thinking behind each cat. A run
// that is still going keeps growing while it is watched.

import { conflicts } from "../../sync/rules.js";
import { BoardView } from "../../ui/board-view.js";
import { fill, h } from "../../ui/dom.js";
import { describePuzzle } from "../../ui/format.js";
import { namePuzzle } from "../../ui/names.js";
import { t } from "../../ui/text.js";
import { boardAt, coverOver, timelineOf, touchedAt } from "../model/timeline.js";
import { ask, play } from "../parts/data.js";
import { progressOf } from "../parts/lookup.js";
import { Screen } from "../parts/screen.js";
import { Transport } from "../parts/transport.js";
import { aside, scene } from "../parts/widgets.js";
import { coachSlides } from "./coach.js";
import { numberLines } from "./numbers.js";
import { review } from "./review.js";
import { slideShow } from "./slide-show.js";

/** @import { BoardState, Replay } from "../../sync/wire.js" */

/** How often a live run's log is fetched again, if it has changed. */
const REFRESH_MS = 1000;

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {string} [which] A puzzle's id, or `past-` and a past run's number. By default,
 *   the selected puzzle's current run.
 */
export function show(context, which) {
  const { session, prefs } = context;
  const screen = new Screen(context, t("learn.replay"), { wide: true });
  const run = which?.startsWith("past-")
    ? { past: Number(which.slice(5)) }
    : { puzzle: which ?? session.view.board?.puzzle ?? null };
  const get = () => ask(session, { type: "replay", ...run }, "replay");
  /** @type {Replay | undefined} */
  let replay;
  /** @type {BoardState | null} The present board of a puzzle whose replayed run is unsolved. */
  let present = null;
  /** @type {ReturnType<typeof review> | null} */
  let reviewed = null;
  /** Counts the explanations asked for, so that a slow one does not replace a later one. */
  let asked = 0;

  const board = new BoardView({ label: t("learn.replay.board") });
  const transport = new Transport(draw);
  const controls = h("div", { class: "controls-dock" }, transport.element);
  const notes = h("div", { class: "stack" });
  const beside = h("div", { class: "stack" }, controls, notes);
  const bench = h("div", { class: "bench replay" }, board.element, beside);

  function draw() {
    if (!replay) return;
    const { puzzle } = replay;
    const { position, end } = transport;
    const { marks, misses } = boardAt(replay, position);
    const final = replay.solved && !replay.cut && position === end;
    board.draw({
      puzzle,
      marks,
      misses,
      pieces: session.view.settings.pieces,
      cues: prefs.values.cues,
      conflicts: conflicts(puzzle.rows, marks).flatMap(({ squares }) => squares),
      highlight: { squares: final ? [] : touchedAt(replay, position), dim: false },
      solved: final,
    });
    reviewed?.follow(position);
  }

  /**
   * Gives the board over to the steps behind a cat, until they are closed.
   * @param {import("./coach.js").Subject} subject
   * @param {HTMLElement} opener
   */
  async function coach(subject, opener) {
    if (!replay) return;
    const turn = ++asked;
    const { entry, square } = subject;
    const explain = () => ask(session, { type: "explain", ...run, entry, square }, "explain");
    const slides = await coachSlides(replay, subject, explain);
    if (turn !== asked) return;
    const close = () => {
      fill(controls, transport.element);
      transport.stop();
      opener.focus();
    };
    transport.seek(entry + 1);
    const end = { label: t("learn.done"), run: close };
    const shown = slideShow(context, board, { puzzle: replay.puzzle, slides, end, close });
    fill(controls, shown.element);
    shown.focus();
    if (board.element.getBoundingClientRect().top < 0) bench.scrollIntoView();
  }

  /** Whether the run on show is the one being played now. */
  function isLive() {
    const now = session.view.board;
    return replay?.solved === false && now?.puzzle === replay.puzzle.id && now.run === replay.run;
  }

  /** Shows the replay, or why it is not to be seen. A puzzle's clock runs while it is in sight. */
  function reveal() {
    if (!replay || !screen.isOpen) return;
    const { puzzle, cut } = replay;
    const cover = coverOver(replay, session.view, present);
    const shown = !cover && transport.end > 0;
    session.setShowing(shown && !replay.solved && session.view.puzzle?.id === puzzle.id);
    if (shown) return bench.isConnected || screen.show(bench);
    transport.stop();
    const why = transport.end ? cover : cut ? "dropped" : "empty";
    const onward =
      why === cover &&
      session.view.role === "player" &&
      screen.button(t("learn.replay.to-board"), () => play(context, puzzle, present), "primary");
    screen.show(scene("calm", h("p", {}, t(`learn.replay.none.${why}`)), onward));
  }

  /** @param {Replay} fetched */
  function take(fetched) {
    const before = replay;
    replay = fetched;
    if (!before) numberLines(board, fetched.puzzle.size);
    if (!before?.entries.length || before.solved !== fetched.solved || before.cut !== fetched.cut) {
      reviewed = fetched.review && review(context, screen, fetched, coach);
      const about = { name: namePuzzle(fetched.puzzle), kind: describePuzzle(fetched.puzzle) };
      fill(
        notes,
        (isLive() || before) && screen.button(t("learn.replay.now"), () => context.open("board")),
        fetched.cut && h("p", { class: "callout small" }, t("learn.replay.cut")),
        reviewed?.element,
        aside(t("learn.replay.about", { ...about, live: isLive() })),
      );
    }
    transport.load(timelineOf(fetched));
    reveal();
  }

  let stale = false;
  screen.onChange(
    ({ board: now, status }) => [now?.marks, now?.solved, status.kind],
    () => {
      stale = true;
    },
  );
  screen.onChange(({ board: now, cover }) => {
    if (now && now.puzzle === replay?.puzzle.id) present = now;
    return [now?.puzzle, now?.solved, now?.clock.paused, cover];
  }, reveal);
  screen.every(REFRESH_MS, async () => {
    if (!stale || !isLive()) return;
    stale = false;
    // What has been fetched stays on show through an outage; reconnecting makes it stale again.
    const fetched = await get().catch(() => null);
    if (fetched && fetched.run === replay?.run && fetched.entries.length >= transport.end)
      take(fetched);
  });
  screen.closed.then(() => transport.stop());
  screen.load(async () => {
    const fetched = await get();
    // A link to the board alone may not ask for progress, and needs none.
    if (!fetched.solved && fetched.puzzle.id !== session.view.puzzle?.id) {
      [{ board: present }] = await progressOf(session, [fetched.puzzle]);
    }
    return fetched;
  }, take);
}
