// Every racer's board, live and side by side, each as large as their number and the room allow.

import { conflicts } from "../sync/rules.js";
import { BoardView } from "../ui/board-view.js";
import { fill, h, set, style } from "../ui/dom.js";
import { person, personText } from "../ui/person.js";
import { t } from "../ui/text.js";
import { medal, racersOf, resultOf } from "./racers.js";

/** @import { GroupView, LiveSet, PuzzleInfo, RaceView } from "../sync/wire.js" */
/** @import { Racer } from "./racers.js" */
/** @typedef {Pick<import("../ui/board-view.js").Scene, "pieces" | "cues">} Looks */

/** A tile's height for each unit of its width: the board, and the name over it. */
const TALLNESS = 1.2;

/**
 * The columns that make tiles largest in a box, and how wide each then is. Tiles that would be
 * narrower than `least` run on below the box instead.
 * @type {(count: number, width: number, height: number, least: number) => { columns: number, side: number }}
 */
export function arrange(count, width, height, least) {
  let best = { columns: 1, side: 0 };
  for (let columns = 1; columns <= count; columns++) {
    const side = Math.min(width / columns, height / Math.ceil(count / columns) / TALLNESS);
    if (side > best.side) best = { columns, side };
  }
  if (best.side >= least) return best;
  const columns = Math.max(1, Math.min(count, Math.floor(width / least)));
  return { columns, side: Math.min(width / columns, 2 * least) };
}

export class Boards {
  #list = h("ul", { "aria-label": t("race.boards") });
  element = h("div", { class: "race-boards" }, this.#list);
  /** @type {Map<string, Tile>} */
  #tiles = new Map();
  #height;
  #least;

  /**
   * @param {() => number} height How much of it there is for the boards.
   * @param {number} [least] The narrowest that a tile may be.
   */
  constructor(height, least = 0) {
    this.#height = height;
    this.#least = least;
    // Fitting changes the height of what is observed, which must wait for the next frame.
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(this.element);
  }

  /**
   * Says whether there are boards to show.
   * @type {(view: GroupView, live: LiveSet | null, looks?: Looks, me?: string) => boolean}
   */
  draw(view, live, looks, me) {
    const { race, members } = view;
    const puzzle = live?.puzzle;
    const shown = Boolean(race && puzzle && puzzle.id === race.puzzle);
    set(this.element, { hidden: !shown });
    if (!shown || !race || !puzzle) return false;
    // Boards keep their places as people finish, and the viewer's own comes last.
    const order = (/** @type {Racer} */ { member, who }) => (member === me ? Infinity : who.colour);
    const racers = racersOf(view, live).sort((a, b) => order(a) - order(b));
    const ids = racers.map(({ member }) => member);
    if (String(ids) !== String([...this.#tiles.keys()])) {
      this.#tiles = new Map(ids.map((id) => [id, this.#tiles.get(id) ?? new Tile()]));
      fill(
        this.#list,
        [...this.#tiles.values()].map(({ element }) => element),
      );
      this.#fit();
    }
    for (const racer of racers) {
      this.#tiles.get(racer.member)?.draw(racer, race, puzzle, members, looks);
    }
    return true;
  }

  #fit() {
    // The true width may be a fraction less, which would send a row's last tile to the next.
    const width = this.element.clientWidth - 1;
    const { columns, side } = arrange(this.#tiles.size, width, this.#height(), this.#least);
    style(this.#list, { "--columns": columns, "--side": `${Math.floor(side)}px` });
  }
}

class Tile {
  #caption = h("p");
  #board = new BoardView({ picture: true });
  #place = h("span", { class: "race-tile-place" });
  element = h("li", { class: "race-tile" }, this.#caption, this.#board.element, this.#place);
  #drawn = "";

  /** @type {(racer: Racer, race: RaceView, puzzle: PuzzleInfo, members: GroupView["members"], looks?: Looks) => void} */
  draw(racer, race, puzzle, members, looks) {
    const { who, place, marks = "", cats = 0 } = racer;
    const [result, name] = [resultOf(racer, race), personText(who, members)];
    const drawn = JSON.stringify([name, place, result, marks, puzzle.id, looks]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const tally = { count: cats, size: race.size };
    const state = h("span", { class: "race-tile-state" }, result ?? t("race.tally", tally));
    fill(this.#caption, person(who, members), " ", state);
    if (this.#place.firstElementChild?.getAttribute("data-place") !== String(place)) {
      fill(this.#place, place ? medal(place) : null);
    }
    set(this.element, { "data-out": Boolean(result) && !place });
    set(this.#board.grid, { "aria-label": t("race.board", { name, ...tally }) });
    this.#board.draw({
      ...looks,
      puzzle,
      marks,
      conflicts: conflicts(puzzle.rows, marks).flatMap(({ squares }) => squares),
      solved: Boolean(place),
    });
  }
}
