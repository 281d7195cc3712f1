// A member's board under their name, with a line on how far they have got.

import { cats, conflicts } from "../../sync/rules.js";
import { BoardView } from "../../ui/board-view.js";
import { fill, h } from "../../ui/dom.js";
import { formatTime } from "../../ui/format.js";
import { personText } from "../../ui/person.js";
import { t } from "../../ui/text.js";
import { nameCell } from "./rows.js";

/** @import { MemberInfo, PuzzleInfo } from "../../sync/wire.js" */

export class MemberBoard {
  #line = h("span", { class: "small digits" });
  #board;
  #context;

  /**
   * @param {import("../../shell/router.js").Context} context
   * @param {import("../../groups/groups.js").Group} group
   * @param {MemberInfo} who
   */
  constructor(context, group, who) {
    this.#context = context;
    const name = personText(who, group.view.members);
    this.#board = new BoardView({ label: t("groups.board", { name }) });
    const caption = h("figcaption", {}, nameCell(who, group), this.#line);
    this.element = h("figure", { class: "member-board" }, caption, this.#board.element);
  }

  /**
   * @param {import("../../ui/board-view.js").Scene & { puzzle: PuzzleInfo, marks: string }} scene
   * @param {number} [ms] Their clock. The line gives it as their result if the scene is solved.
   */
  draw(scene, ms) {
    const { session, prefs } = this.#context;
    const { puzzle, marks, solved = false } = scene;
    this.#board.draw({
      pieces: session.view.settings.pieces,
      cues: prefs.values.cues,
      conflicts: conflicts(puzzle.rows, marks).flatMap(({ squares }) => squares),
      ...scene,
    });
    this.element.toggleAttribute("data-finished", solved);
    const values = { placed: cats(marks).length, size: puzzle.size, time: formatTime(ms ?? 0) };
    const going = ms === undefined ? "pages.progress.placed" : "groups.board.going";
    fill(this.#line, t(solved ? "pages.progress.solved" : going, values));
  }
}
