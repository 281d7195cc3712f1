// Plays a run back, edit by edit. A run that is still going keeps growing while it is watched.

import { conflicts } from "../sync/rules.js";
import { BoardView } from "../ui/board-view.js";
import { fill, h, set } from "../ui/dom.js";
import { describePuzzle, formatTime } from "../ui/format.js";
import { ICONS, icon } from "../ui/icons.js";
import { boardAt, describe, timeAt, touchedAt, waitAt } from "./model/timeline.js";
import { ask } from "./parts/data.js";
import { review } from "./parts/review.js";
import { Screen } from "./parts/screen.js";
import { aside, choices, scene } from "./parts/widgets.js";

/** @import { Replay } from "../sync/wire.js" */

const SPEEDS = [1, 2, 4, 8];

/** How often a live run's log is fetched again, if it has changed. */
const REFRESH_MS = 1000;

const EMPTY = "There is nothing to replay yet.";
const DROPPED = "There was no room to record this run, so it cannot be replayed.";
const CUT = "This run was too long to record in full, so the replay stops before its end.";

/**
 * @param {import("../shell/router.js").Context} context
 * @param {string} [which] A puzzle's id, or `past-` and a past run's number. By default,
 *   the selected puzzle's current run.
 */
export function show(context, which) {
  const { session, prefs } = context;
  const screen = new Screen(context, "Replay", { wide: true });
  const request = {
    type: /** @type {const} */ ("replay"),
    ...(which?.startsWith("past-")
      ? { past: Number(which.slice(5)) }
      : { puzzle: which ?? session.view.board?.puzzle ?? null }),
  };
  const get = () => ask(session, request, "replay");
  /** @type {Replay | undefined} */
  let replay;
  /** @type {ReturnType<typeof review> | null} */
  let reviewed = null;
  let position = 0;
  let speed = 2;
  /** @type {ReturnType<typeof setTimeout> | null} Set while playing. */
  let timer = null;
  const end = () => replay?.entries.length ?? 0;

  const board = new BoardView({ label: "Replayed board" });
  const words = h("span", { class: "grow" });
  const clock = h("span", { class: "digits muted" });
  /** @type {HTMLInputElement} */
  const scrubber = h("input", {
    type: "range",
    "aria-label": "Position",
    min: 0,
    oninput: () => seek(scrubber.valueAsNumber),
  });
  /** @type {(label: string, shape: string, by: number) => HTMLElement} */
  const step = (label, shape, by) =>
    h(
      "button",
      {
        class: "button round",
        "aria-label": label,
        "data-repeats": true,
        onclick: () => seek(position + by),
      },
      icon(shape),
    );
  const toggle = h("button", {
    class: "button round primary",
    onclick: () => (timer ? seek(position) : playFrom(position < end() ? position : 0)),
  });
  const speeds = choices(
    "Speed",
    SPEEDS.map((each) => [each, `${each}×`]),
    (chosen) => {
      speed = chosen;
      if (timer) playFrom(position);
    },
  );
  speeds.check(speed);
  const transport = h(
    "div",
    { class: "transport" },
    h("p", { class: "spread small" }, words, clock),
    scrubber,
    h(
      "div",
      { class: "spread" },
      step("Step back", ICONS.back, -1),
      toggle,
      step("Step forward", ICONS.next, 1),
      speeds.element,
    ),
  );
  const notes = h("div", { class: "stack" });
  const bench = h(
    "div",
    { class: "bench replay" },
    board.element,
    h("div", { class: "stack" }, transport, notes),
  );

  function stop() {
    if (timer) clearTimeout(timer);
    timer = null;
  }

  /** @param {number} to */
  function seek(to) {
    stop();
    position = Math.max(0, Math.min(end(), to));
    draw();
  }

  /** @param {number} from */
  function playFrom(from) {
    stop();
    position = from;
    if (replay && from < end())
      timer = setTimeout(() => playFrom(from + 1), waitAt(replay, from, speed));
    draw();
  }

  function draw() {
    if (!replay) return;
    const { puzzle } = replay;
    const { marks, misses } = boardAt(replay, position);
    const final = replay.solved && !replay.cut && position === end();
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
    const text = describe(replay, position);
    const time = formatTime(timeAt(replay, position));
    fill(words, text);
    fill(clock, `${time} / ${formatTime(replay.solved ? replay.ms : timeAt(replay, end()))}`);
    set(scrubber, { max: end(), "aria-valuetext": `${time}, ${text}` }).valueAsNumber = position;
    // Swapping the icon under a finger would swallow its click.
    const label = timer ? "Pause" : "Play";
    if (toggle.ariaLabel !== label)
      fill(set(toggle, { "aria-label": label }), icon(timer ? ICONS.pause : ICONS.play));
    reviewed?.follow(position);
  }

  /** Whether the run on show is the one being played now. */
  function isLive() {
    const now = session.view.board;
    return replay?.solved === false && now?.puzzle === replay.puzzle.id && now.run === replay.run;
  }

  /** @param {Replay} fetched */
  function take(fetched) {
    const before = replay;
    // Someone who has rewound stays put, and someone at the end keeps up.
    if (!timer && position === end()) position = fetched.entries.length;
    replay = fetched;
    if (!end()) return screen.show(scene("calm", h("p", {}, fetched.cut ? DROPPED : EMPTY)));
    if (!bench.isConnected || before?.solved !== fetched.solved || before.cut !== fetched.cut) {
      reviewed =
        fetched.review &&
        review(fetched, (to) => {
          seek(to);
          board.element.scrollIntoView({ block: "nearest" });
        });
      fill(
        notes,
        (isLive() || before) && screen.button("Back to now", () => context.open("board")),
        fetched.cut && h("p", { class: "callout small" }, CUT),
        reviewed?.element,
        aside(
          `${fetched.puzzle.name} · ${describePuzzle(fetched.puzzle)}.`,
          isLive() && " The review comes after the solve.",
        ),
      );
      screen.show(bench);
    }
    draw();
  }

  let stale = false;
  screen.onChange(
    ({ board: now, status }) => [now?.marks, now?.solved, status.kind],
    () => {
      stale = true;
    },
  );
  screen.every(REFRESH_MS, async () => {
    if (!stale || !isLive()) return;
    stale = false;
    // What has been fetched stays on show through an outage; reconnecting makes it stale again.
    const fetched = await get().catch(() => null);
    if (fetched && fetched.run === replay?.run && fetched.entries.length >= end()) take(fetched);
  });
  screen.closed.then(stop);
  screen.load(get, take);
}
