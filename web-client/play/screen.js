// The play screen: it passes input to the session, and each view of the session to the parts that draw.

import { loadArea, loadWords } from "../shell/areas.js";
import { cats, isOutOfHearts } from "../sync/rules.js";
import { fill, set } from "../ui/dom.js";
import { loadLate } from "../ui/late.js";
import { notify, reviewNotice } from "../ui/notices.js";
import { setPieces, squareWords } from "../ui/phrase.js";
import { knows, say, t } from "../ui/text.js";
import { BoardPane } from "./board-pane.js";
import { cardFor } from "./cards.js";
import { Controls } from "./controls.js";
import { Cover } from "./cover.js";
import { Gestures, toggle } from "./gestures.js";
import { Header } from "./header.js";
import { Keyboard } from "./keyboard.js";
import { Moves } from "./moves.js";
import { Panel } from "./panel.js";
import { sceneOf } from "./scene.js";
import { namesLines } from "./words.js";

/** @import { Context } from "../shell/router.js" */
/** @import { Events } from "../sync/types.js" */
/** @import { BoardState, PuzzleInfo, Square } from "../sync/wire.js" */

/** How long after the screen appears its extras start to load. */
const EXTRAS_DELAY_MS = 500;
const EXTRAS_RETRY_MS = 5000;
/** Long enough for the last cat to land, and for the second tap of a double to find nothing. */
const WIN_CARD_DELAY_MS = 600;

export class PlayScreen {
  #main;
  #context;
  #pane = new BoardPane(() => this.#redraw());
  #finger = matchMedia("(pointer: coarse)");
  #moves;
  #cover;
  #header;
  #panel;
  #controls;
  #gestures;
  #keyboard;
  #importExtras;
  /** @type {import("./extras/index.js").Extras | undefined} */
  #extras;
  /** @type {Promise<unknown> | null | undefined} Null once they have come, or failed to. */
  #serverWords;
  /** @type {Set<boolean>} The kinds of attempt made at loading them: see `#loadExtras`. */
  #attempts = new Set();
  #celebrating = false;
  /** @type {Square | null} The square that this tab last touched. */
  #square = null;
  #scheduled = false;
  /** What the previous drawing showed, to tell what is news. */
  #shown = { run: "", solved: false, text: "", problem: "" };

  /**
   * @param {HTMLElement} main
   * @param {Context} context
   * @param {() => Promise<typeof import("./extras/index.js")>} importExtras Given, since they import this folder.
   */
  constructor(main, context, importExtras) {
    const { session, prefs } = context;
    const pane = this.#pane;
    const moves = new Moves(context);
    const redraw = () => this.#redraw();
    const touched = (/** @type {Square} */ square) => this.#touch(square);
    this.#main = main;
    this.#context = context;
    this.#importExtras = importExtras;
    this.#moves = moves;
    this.#cover = new Cover(session);
    this.#header = new Header(context);
    this.#panel = new Panel(() => this.#extras?.feel("purr"));
    this.#controls = new Controls(context, moves, () => pane.toggleZoom(this.#square), redraw);
    this.#gestures = new Gestures(pane.board.grid, pane.viewport, {
      target: () => moves.target,
      mode: () => this.#controls.mode,
      doubleTap: () => prefs.values.doubleTap,
      commit: (target, changes, dragged) => moves.edit(target, changes, dragged),
      retract: () => session.undo(),
      painted: (count, erases) => this.#extras?.feel(erases ? "clear" : "cross", count),
      pressed: (square) => pane.board.press(square),
      touched,
      redraw,
    });
    this.#keyboard = new Keyboard(main, pane.board, {
      mark: (square, mark) => {
        const { target } = moves;
        if (target) moves.edit(target, [toggle(target, square, mark ?? this.#controls.mode)]);
      },
      touched,
      undo: moves.undo,
      redo: moves.redo,
      escape: () => (session.view.board?.hint || session.view.board?.asked) && session.dismiss(),
      list: () => context.open("keys"),
    });

    pane.element.append(this.#cover.element);
    const { help, tools } = this.#controls;
    fill(main, this.#header.element, pane.element, this.#panel.element, help, tools);

    // A loss of moves stays true whatever the board does next.
    session.on("notice", async (notice) => {
      if (!this.#word(notice)) await this.#serverWords;
      if (notice.code === "lost") notify(say(notice));
      else this.#tell(say(notice));
    });
    session.on("edit", (edit) => this.#hear(edit));
    session.subscribe(redraw);
    prefs.subscribe(redraw);
    setTimeout(() => this.#loadExtras(false), EXTRAS_DELAY_MS);
  }

  /** @param {boolean} needed The card on show cannot do without them, so it outwaits an outage. */
  async #loadExtras(needed) {
    if (this.#extras || this.#attempts.has(needed)) return;
    this.#attempts.add(needed);
    const load = () => Promise.all([this.#importExtras(), loadArea("extras")]);
    const [module] = (await (needed ? loadLate(load, true) : load().catch(() => null))) ?? [];
    if (!module && !needed) {
      setTimeout(() => this.#attempts.delete(false) && this.#loadExtras(false), EXTRAS_RETRY_MS);
    }
    if (!module || this.#extras) return;
    const parts = {
      main: this.#main,
      pane: this.#pane,
      panel: this.#panel.element,
      controls: this.#controls,
    };
    this.#extras = new module.Extras(this.#context, parts, () => this.#redraw());
    this.#moves.extras = this.#extras;
    this.#redraw();
  }

  /** @param {Square} square */
  #touch(square) {
    this.#square = square;
    this.#keyboard.moveTo(square);
    this.#context.session.focus(square);
    this.#extras?.gazeAt(square);
  }

  /**
   * Shows a notice about the board, until the run, its hearts or the connection change.
   * @param {string} text
   */
  #tell(text) {
    const facts = () => {
      const { board, status } = this.#context.session.view;
      const { puzzle, run, solved, hearts } = board ?? {};
      return String([
        puzzle,
        run,
        solved,
        hearts?.left,
        hearts?.unranked,
        status.kind === "offline",
      ]);
    };
    // The view that a notice speaks of may follow it.
    queueMicrotask(() => {
      const then = facts();
      notify(text, { holds: () => facts() === then });
    });
  }

  /** @param {Events["edit"]} edit */
  #hear(edit) {
    const { view } = this.#context.session;
    const [miss, hearts] = [edit.misses?.[0], view.board?.hearts];
    const cat = edit.changes.find(({ to }) => to === "cat");
    if (miss && hearts) {
      this.#tell(t("play.hearts.miss", { square: squareWords(miss), count: hearts.left }));
      this.#panel.react("upset");
      if (edit.own) this.#extras?.feel("miss");
    } else {
      this.#extras?.announcer.edit(edit, view);
      if (cat && edit.own && !view.solved)
        this.#extras?.feel("cat", cats(view.board?.marks ?? "").length);
    }
    if (cat && edit.cause === "reveal") this.#pane.show(cat.square);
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

  /**
   * What the server said, or nothing while its words, which the first board lacks, are on their way.
   * @param {Parameters<typeof say>[0]} said
   */
  #word(said) {
    if (!said.phrase || knows(said.phrase) || this.#serverWords === null) return say(said);
    const done = () => {
      this.#serverWords = null;
      this.#redraw();
    };
    this.#serverWords ??= loadWords("server").then(done, done);
    return "";
  }

  #draw() {
    const { view } = this.#context.session;
    const { puzzle, board } = view;
    const inside = this.#main.contains(document.activeElement);
    setPieces(view.settings.pieces);
    set(this.#pane.element, {
      "data-empty": !board,
      "data-editable": Boolean(this.#moves.target),
    });
    const problem = view.status.problem ? this.#word(view.status.problem) : "";
    this.#cover.draw(problem);
    const card = puzzle && board && this.#drawBoard(puzzle, board);
    this.#header.draw();
    this.#controls.draw(this.#pane);
    this.#extras?.announcer.announce(view, card);

    const holds = () => this.#shown.problem === problem;
    const fresh = problem && !holds();
    this.#shown.problem = problem;
    if (fresh && board) notify(problem, { holds });
    reviewNotice();
    // Whatever had the focus may have gone: a hint's button, the cover, or the board under it.
    const now = document.activeElement;
    if (inside && !this.#main.hidden && (now === document.body || now?.closest("[hidden]"))) {
      if (view.cover) this.#cover.focus();
      else this.#keyboard.focus();
    }
  }

  /**
   * @param {PuzzleInfo} puzzle
   * @param {BoardState} board
   */
  #drawBoard(puzzle, board) {
    const context = this.#context;
    const { view } = context.session;
    const { cues, doubleTap, coordinates } = context.prefs.values;
    this.#followRun(puzzle, board);
    const needed =
      view.role !== "player" ||
      Boolean(board.hint || board.asked) ||
      board.solved ||
      isOutOfHearts(board);
    if (needed || view.asking || this.#pane.zoomed) this.#loadExtras(needed);

    const verb = this.#finger.matches ? "Tap" : "Click";
    const placing = this.#controls.mode === "cat";
    const gesture = placing ? verb.toLowerCase() : `${doubleTap ? "double" : "choose"}${verb}`;
    const usual = cardFor({
      context,
      puzzle,
      board,
      gesture,
      moves: this.#moves,
      extras: this.#extras,
      celebrating: this.#celebrating,
    });
    const shared = this.#extras?.company.card(usual) ?? usual;
    const card = this.#extras?.race?.card(shared) ?? shared;
    const scene = {
      ...sceneOf(view, puzzle, board, this.#gestures.preview),
      cues,
      highlight: card.highlight,
    };
    if (view.cover) this.#pane.hide(puzzle);
    else this.#pane.draw(scene, coordinates || card.text.some(namesLines));
    this.#pane.board.press(this.#gestures.preview?.pressed);
    this.#extras?.draw(view, scene);
    this.#keyboard.follow();
    this.#panel.draw(card, scene, this.#pane.zoomed);
    set(this.#pane.board.grid, { "aria-readonly": !this.#moves.target && "true" });

    const text = JSON.stringify(card.text);
    if (text !== this.#shown.text) {
      const { wrong = [], cats = [], crosses = [], squares = [] } = card.highlight ?? {};
      const [subject] = [...wrong, ...cats, ...crosses, ...squares, ...(card.look ?? [])];
      if (subject) this.#pane.show(subject);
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
      this.#context.session.focus(null);
    } else if (solved && !this.#shown.solved) {
      this.#celebrating = true;
      setTimeout(() => {
        this.#celebrating = false;
        this.#redraw();
      }, WIN_CARD_DELAY_MS);
      this.#pane.zoomOut();
      this.#extras?.throwConfetti(puzzle);
      this.#extras?.feel("win");
    }
    Object.assign(this.#shown, { run, solved });
  }
}
