// The map of the levels: the one to play next, and each chapter's progress. Only an open chapter's
// levels are drawn.

import { fill, h, set, style } from "../../ui/dom.js";
import { ICONS, icon } from "../../ui/icons.js";
import { levelOf, numbersOf } from "../../ui/levels.js";
import { t } from "../../ui/text.js";
import { PAGE_ICONS } from "../parts/icons.js";
import { Screen } from "../parts/screen.js";
import { aside, caption, link } from "../parts/widgets.js";
import { levelProgress, titleOf, wordsOf } from "./level-data.js";

/** @import { Context } from "../../shell/router.js" */
/** @import { Chapter } from "../../sync/wire.js" */
/** @import { Levels } from "../../ui/levels.js" */

const TINTS = ["yellow", "mint", "blue", "pink", "peach", "lilac"];

/**
 * @param {Context} context
 * @param {string} [key] The chapter to open. By default, that of the next level.
 */
export function show(context, key) {
  const { session } = context;
  const screen = new Screen(context, t("learn.levels"), { wide: true });
  /** @type {Set<string> | undefined} The chapters that are open, so that a redraw keeps them. */
  let opened;

  /** @param {Levels} levels */
  function draw(levels) {
    const { puzzle, solved } = session.view;
    const playing = levelOf(puzzle);
    const next = playing && !solved ? playing : levels.next();
    const first = !opened;
    const chosen = levels.chapterFor(key) ?? levels.chapterOf(next);
    const open = opened ?? new Set(chosen && [chosen.key]);
    opened = open;
    const cards = levels.chapters.map((each) => chapterCard(context, levels, each, next, open));
    screen.show(overview(context, levels, next), h("div", { class: "stack chapters" }, cards));
    if (first && key && chosen) cards[levels.numberOf(chosen) - 1].scrollIntoView();
  }

  screen.follow(
    ({ solves }) => solves,
    () => screen.load(() => levelProgress(session), draw),
  );
}

/**
 * @param {Context} context
 * @param {Levels} levels
 * @param {number} [next]
 */
function overview(context, levels, next) {
  const chapter = levels.chapterOf(next);
  const count = levels.countIn();
  return h(
    "div",
    { class: "card overview" },
    caption(
      t("learn.solved", { count, total: levels.total }),
      chapter ? titleOf(levels, chapter) : t("learn.all-solved"),
    ),
    chapter &&
      context.mayOpen("level") &&
      link(
        context,
        ["level", `${next}`],
        { class: "button primary" },
        t("learn.play", { number: next }),
      ),
  );
}

/**
 * @param {Context} context
 * @param {Levels} levels
 * @param {Chapter} chapter
 * @param {number | undefined} next
 * @param {Set<string>} opened
 */
function chapterCard(context, levels, chapter, next, opened) {
  const { key, first, last } = chapter;
  const [number, count, total] = [
    levels.numberOf(chapter),
    levels.countIn(chapter),
    last - first + 1,
  ];
  const body = h("div", { class: "stack" });
  const summary = h(
    "summary",
    { "data-key": key },
    h(
      "span",
      { class: "emblem", "aria-hidden": "true" },
      count === total ? icon(PAGE_ICONS.tick) : `${number}`,
    ),
    h(
      "span",
      { class: "grow caption" },
      h("h2", {}, titleOf(levels, chapter)),
      h(
        "span",
        { class: "muted small" },
        t("learn.chapter-progress", { first, last, count, total }),
      ),
      style(h("span", { class: "meter" }), { "--share": count / total }),
    ),
    icon(ICONS.next),
  );
  const tint = TINTS[(number - 1) % TINTS.length];
  const card = h("details", { class: "chapter", "data-tint": tint }, summary, body);
  const follow = () => {
    opened[card.open ? "add" : "delete"](key);
    if (!card.open || body.firstChild) return;
    fill(
      body,
      h(
        "div",
        { class: "spread" },
        h("p", { class: "grow" }, wordsOf(chapter, "about")),
        link(context, ["lesson", key], { class: "button" }, t("learn.lesson")),
      ),
      h(
        "ol",
        { class: "level-tiles" },
        numbersOf(chapter).map((each) => h("li", {}, tile(context, levels, chapter, each, next))),
      ),
      aside(t("learn.map-key")),
    );
  };
  set(card, { open: opened.has(key), ontoggle: follow });
  follow();
  return card;
}

/**
 * @param {Context} context
 * @param {Levels} levels
 * @param {Chapter} chapter
 * @param {number} number
 * @param {number} [next]
 */
function tile(context, levels, chapter, number, next) {
  const [solved, hard] = [levels.isSolved(number), chapter.hard.includes(number)];
  const attributes = {
    "aria-label": t("learn.tile", { number, solved, hard }),
    "aria-current": number === next && "step",
    "data-solved": solved,
  };
  const content = [
    `${number}`,
    hard && set(icon(PAGE_ICONS.flame), { "data-sign": "hard" }),
    solved && set(icon(PAGE_ICONS.tick), { "data-sign": "solved" }),
  ];
  return context.mayOpen("level")
    ? link(context, ["level", `${number}`], attributes, content)
    : h("span", { ...attributes, role: "img" }, content);
}
