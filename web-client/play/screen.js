// The play screen: it passes input to the session, and each view of the session to the parts that draw.

import { apply, isFixed } from "../sync/rules.js";
import { confirmDialog } from "../ui/dialog.js";
import { fill, h, set } from "../ui/dom.js";
import { nameSquare, setPieces } from "../ui/phrase.js";
import { piece } from "../ui/pieces.js";
import { themed } from "../ui/regions.js";
import { say, t } from "../ui/text.js";
import { Announcer } from "./announcer.js";
import { cardFor, isCovered } from "./cards.js";
import { Controls } from "./controls.js";
import { Gestures, toggle } from "./gestures.js";
import { Header } from "./header.js";
import { Keyboard } from "./keyboard.js";
import { notify } from "./notices.js";
import { Panel } from "./panel.js";
import { Stage } from "./stage.js";
import { crowdedBy, namesLines } from "./words.js";

/** @import { Open } from "../shell/router.js" */
/** @import { Session } from "../sync/session.js" */
/** @import { Events } from "../sync/types.js" */
/** @import { BoardState, PuzzleInfo, Square } from "../sync/wire.js" */
/** @import { Prefs } from "../ui/prefs.js" */
/** @import { Mode } from "./gestures.js" */

/** Long enough for the last cat to land, and for the second tap of a double to find nothing. */
const WIN_PANEL_DELAY_MS = 600;

export class PlayScreen {
  #session;
  #prefs;
  #open;
  #stage = new Stage(() => this.#redraw());
  #announcer = new Announcer();
  #cover = h("button", { class: "cover", "data-mood": "happy", hidden: true });
  #header;
  #panel;
  #controls;
  #gestures;
  #keyboard;
  /** @type {Mode} */
  #mode = "cross";
  /** @type {Square | null} The square that this tab last touched. */
  #square = null;
  #scheduled = false;
  #celebrating = false;
  /** What the previous drawing showed, to tell what is news. */
  #shown = { run: "", solved: false, text: "", problem: "" };

  /**
   * @param {HTMLElement} main
   * @param {Session} session
   * @param {Prefs} prefs
   * @param {Open} open
   */
  constructor(main, session, prefs, open) {
    this.#session = session;
    this.#prefs = prefs;
    this.#open = open;
    const stage = this.#stage;
    const touched = (/** @type {Square} */ square) => this.#touch(square);
    const undo = () => this.#narrate("undo", () => session.undo());
    const redo = () => this.#narrate("redo", () => session.redo());

    this.#header = new Header(session, open);
    this.#panel = new Panel(stage.map, () => this.#keyboard.focus());
    this.#controls = new Controls(
      {
        undo,
        redo,
        reset: () => this.#reset(),
        hint: () => {
          if (isCovered(session.view)) session.pause(false);
          session.hint();
        },
        reveal: () => session.reveal(),
        zoom: () => stage.toggleZoom(this.#square),
        replay: () => open("replay"),
      },
      (mode) => {
        this.#mode = mode;
        this.#redraw();
      },
    );
    this.#gestures = new Gestures(stage.board.grid, stage.viewport, {
      target: () => this.#target,
      mode: () => this.#mode,
      doubleTap: () => prefs.values.doubleTap,
      commit: (target, changes) => session.edit(changes, target),
      touched,
      redraw: () => this.#redraw(),
    });
    this.#keyboard = new Keyboard(stage.board, {
      mark: (square, mark) => {
        const target = this.#target;
        if (target) session.edit([toggle(target, square, mark ?? this.#mode)], target);
      },
      touched,
      undo,
      redo,
    });

    this.#cover.onclick = () => session.pause(false);
    stage.element.append(fill(this.#cover, piece(), t("play.cover.pause")));
    const parts = [this.#header, stage, this.#panel, this.#controls, this.#announcer];
    fill(
      main,
      parts.map((part) => part.element),
    );

    session.on("notice", (notice) => notify(say(notice)));
    session.on("edit", (edit) => this.#hear(edit));
    session.subscribe(() => this.#redraw());
    prefs.subscribe(() => this.#redraw());
  }

  /** The board on show, if it takes edits from this tab. */
  get #target() {
    const { board, role, ended } = this.#session.view;
    return board && !board.solved && role !== "spectator" && !ended ? board : null;
  }

  /** @param {Square} square */
  #touch(square) {
    this.#square = square;
    this.#keyboard.moveTo(square);
    this.#session.focus(square);
    this.#redraw();
  }

  async #reset() {
    const { board } = this.#session.view;
    if (
      board &&
      (await confirmDialog(t("play.reset.title"), t("play.reset.fresh"), t("play.reset.confirm")))
    ) {
      this.#session.reset({ board });
    }
  }

  /**
   * Makes an edit away from the focus, and says what it did.
   * @param {string} author
   * @param {() => boolean} edit
   */
  #narrate(author, edit) {
    const before = this.#session.view.board?.marks;
    const after = edit() && this.#session.view.board?.marks;
    if (before && after) this.#announcer.difference(author, before, after);
  }

  /** @param {Events["edit"]} edit */
  #hear(edit) {
    const { view } = this.#session;
    const [miss, hearts] = [edit.misses?.[0], view.board?.hearts];
    if (miss && hearts) {
      notify(t("play.hearts.miss", { square: nameSquare(miss), count: hearts.left }));
    } else this.#announcer.edit(edit, view);
    const revealed = edit.cause === "reveal" && edit.changes.find(({ to }) => to === "cat");
    if (revealed) this.#stage.show(revealed.square);
    this.#redraw();
  }

  /** Draws once for everything that one event changes. */
  #redraw() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    queueMicrotask(() => {
      this.#scheduled = false;
      this.#draw();
    });
  }

  #draw() {
    const { view } = this.#session;
    const { puzzle, board } = view;
    setPieces(view.settings.pieces);
    const { hideClock } = this.#prefs.values;
    set(this.#stage.element, { "data-empty": !board, "data-editable": Boolean(this.#target) });
    const card = puzzle && board && this.#drawBoard(puzzle, board);
    this.#header.draw(hideClock);
    this.#controls.draw(view, this.#mode, this.#stage);
    this.#announcer.announce(view, card);

    const problem = view.status.problem ? say(view.status.problem) : "";
    if (problem && problem !== this.#shown.problem) notify(problem);
    this.#shown.problem = problem;
  }

  /**
   * @param {PuzzleInfo} puzzle
   * @param {BoardState} board
   */
  #drawBoard(puzzle, board) {
    const session = this.#session;
    const { role, conflicts, pending, settings, presence, seat } = session.view;
    const { cues, doubleTap } = this.#prefs.values;
    this.#followRun(puzzle, board);

    const card = cardFor({
      session,
      puzzle,
      board,
      gesture: placingGesture(this.#mode, doubleTap),
      celebrating: this.#celebrating,
      open: this.#open,
      applyHint: () => this.#narrate("step", () => session.applyHint()),
      endInvitation: () =>
        session.request({ type: "end-invitation" }).then(
          () => notify(t("play.invitation.ended")),
          (error) => notify(say(error)),
        ),
    });
    const gesture = this.#gestures.preview;
    const preview =
      gesture?.target.puzzle === board.puzzle && gesture.target.run === board.run ? gesture : null;
    const scene = {
      puzzle,
      marks: apply(board.marks, preview?.changes.filter((change) => !isFixed(board, change)) ?? [])
        .marks,
      ...settings,
      cues,
      conflicts: conflicts.flatMap(({ squares }) => squares),
      crowded: conflicts.flatMap((conflict) => crowdedBy(puzzle, conflict)),
      misses: board.hearts?.misses,
      pending,
      solved: board.solved,
      highlight: card.highlight,
      pressed: preview?.pressed,
      gaze: board.solved ? null : this.#square,
    };
    // A player's other tabs are the same person, and get no cursor.
    const cursors = (presence?.people ?? []).flatMap(({ square, ...person }) => {
      const other = person.seat !== seat && (person.guest || role !== "player");
      const here = square && person.puzzle === puzzle.id && !person.away && !board.solved;
      const name = person.guest || role === "guest" ? person.name : "";
      return other && here ? { ...person, name, square } : [];
    });
    const numbered = card.text.some(namesLines);
    this.#keyboard.across(puzzle.size, () => this.#stage.draw(scene, cursors, numbered));
    const covered = isCovered(session.view);
    // The map would show the board that a pause covers.
    this.#panel.draw(card, scene, this.#stage.zoomed && !covered);
    set(this.#stage.board.grid, { "aria-readonly": !this.#target && "true" });
    this.#drawPause(covered);
    const text = JSON.stringify(card.text);
    if (text !== this.#shown.text) {
      const { wrong = [], cats = [], crosses = [] } = card.highlight ?? {};
      const [subject] = [...wrong, ...cats, ...crosses];
      if (subject) this.#stage.show(subject);
    }
    this.#shown.text = text;
    return card;
  }

  /**
   * Notices a new run, and the moment of a win.
   * @param {PuzzleInfo} puzzle
   * @param {BoardState} board
   */
  #followRun(puzzle, { run: id, solved }) {
    const run = `${puzzle.id} ${id}`;
    if (run !== this.#shown.run) {
      this.#square = null;
      this.#celebrating = false;
      this.#session.focus(null);
    } else if (solved && !this.#shown.solved) {
      this.#celebrating = true;
      this.#stage.celebrate(puzzle.colours.map(themed));
      setTimeout(() => {
        this.#celebrating = false;
        this.#redraw();
      }, WIN_PANEL_DELAY_MS);
    }
    Object.assign(this.#shown, { run, solved });
  }

  /** @param {boolean} paused */
  #drawPause(paused) {
    const focused = document.activeElement === this.#cover;
    this.#cover.hidden = !paused;
    this.#stage.viewport.inert = paused;
    if (focused && !paused) this.#keyboard.focus();
  }
}

/**
 * @param {Mode} mode
 * @param {boolean} doubleTap
 */
function placingGesture(mode, doubleTap) {
  const verb = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
  return mode === "cat" ? verb.toLowerCase() : `${doubleTap ? "double" : "choose"}${verb}`;
}
