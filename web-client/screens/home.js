// Home: what to play now, and the way to every other place. It is drawn at once from what this tab
// knows, and filled in by whichever answers arrive.

import { loadArea } from "../shell/areas.js";
import { dayAt } from "../sync/clock.js";
import { api } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { describePuzzle } from "../ui/format.js";
import { ICONS, icon } from "../ui/icons.js";
import { namePuzzle } from "../ui/names.js";
import { piece } from "../ui/pieces.js";
import { say, t } from "../ui/text.js";
import { describeProgress, isUnderway } from "./model/progress.js";
import { atMidnight, dailyCard } from "./parts/daily-card.js";
import { play } from "./parts/data.js";
import { feature } from "./parts/feature.js";
import { nameOfPlace, roundLink } from "./parts/frame.js";
import { PAGE_ICONS } from "./parts/icons.js";
import {
  dailyProgress,
  dayOf,
  latestBoard,
  listsChange,
  progressOf,
  summaryOf,
} from "./parts/lookup.js";
import { iconPicture, puzzlePicture } from "./parts/puzzle-picture.js";
import { isOffline, Screen } from "./parts/screen.js";
import { ways } from "./parts/ways.js";
import { link, section } from "./parts/widgets.js";

/** @import { Context } from "../shell/router.js" */
/** @import { Summary } from "../sync/wire.js" */
/** @import { Progress } from "./model/progress.js" */
/** @typedef {{ summary?: Summary, daily?: Progress, level?: Progress }} Known */

/** @param {Context} context */
export function show(context) {
  const screen = new Screen(context, t("common.name"), { wide: true, bare: true });
  const [notes, features] = [h("div", { class: "stack" }), h("div", { class: "features" })];
  const games = ways(context, ["screenshot", "puzzles", "new", "own"]);
  const more = ways(context, ["invite", "stats", "devices", "how-to-play"]);
  const footer = /** @type {const} */ (["privacy", "feedback"]).map((name) =>
    link(context, [name], { class: "button quiet" }, nameOfPlace(name)),
  );
  screen.show(
    masthead(context),
    notes,
    features,
    context.mayOpen("table") && groupsPart(context, screen),
    games && section(t("pages.home.play"), games),
    more && section(t("pages.home.more"), more),
    h("nav", { class: "home-foot small", "aria-label": t("pages.places") }, footer),
  );

  /** @type {Known} */
  let known = {};
  const draw = (latest = known) => {
    known = latest;
    screen.refill(
      features,
      FEATURES.map((card) => card(context, screen, known)),
    );
  };
  const refresh = () => screen.load(() => gather(context), draw);
  screen.follow(listsChange, refresh);
  screen.follow(
    ({ board, cover }) => [board?.marks, cover],
    () => draw(),
  );
  screen.follow(
    (view) => {
      const { kind, problem } = view.status;
      return kind === "unkept" ? { kind, problem } : isOffline(view) && { kind };
    },
    (trouble) => screen.refill(notes, trouble && note(context, screen, trouble)),
  );
  atMidnight(screen, refresh);
}

/**
 * @param {Context} context
 * @returns {Promise<Known>}
 */
async function gather({ session, mayOpen }) {
  if (!mayOpen("calendar")) return {};
  const absent = () => undefined;
  /** @param {import("../sync/wire.js").PuzzleInfo} puzzle */
  const withProgress = async (puzzle) => (await progressOf(session, [puzzle]))[0];
  const daily = dailyProgress(session, dayAt(Date.now())).catch(absent);
  const summary = await summaryOf(session).catch(absent);
  const next = mayOpen("level") && summary?.levels.next;
  const level = next ? api(`api/levels/${next}`).then(withProgress).catch(absent) : undefined;
  return { summary, daily: await daily, level: await level };
}

/**
 * Each group's table, and the ways to a new one. A player in no group loads none of their code.
 * @param {Context} context
 * @param {Screen} screen
 */
function groupsPart(context, screen) {
  const tables = h("div", { class: "halves" });
  const part = section(
    t("pages.home.groups"),
    tables,
    ways(context, ["race-friends", "new-group"]),
  );
  let shown = false;
  const load = async () => {
    const loading = Promise.all([import("./groups/home-tables.js"), loadArea("groups")]);
    // After a failure, the connection's return tries again.
    const [module] = await loading.catch(() => []);
    if (!module || shown) return;
    shown = true;
    module.showTables(context, screen, tables);
  };
  screen.follow(
    (view) => [context.session.can("follow"), Boolean(view.access?.groups), isOffline(view)],
    ([supported, member]) => {
      part.hidden = !supported;
      if (member) load();
    },
  );
  return part;
}

/** @param {Context} context */
function masthead(context) {
  return h(
    "header",
    { class: "masthead" },
    h("span", { class: "portrait" }, piece()),
    h(
      "div",
      { class: "grow" },
      h("h1", {}, t("common.name")),
      h("p", { class: "muted" }, t("pages.home.motto")),
    ),
    roundLink(context, "settings"),
    roundLink(context, "board"),
  );
}

/**
 * @param {Context} context
 * @param {Screen} screen
 * @param {{ kind: string, problem?: import("../sync/types.js").Trouble | null }} status
 */
function note({ session, open }, screen, { kind, problem }) {
  return h(
    "div",
    { class: kind === "offline" ? "callout" : "callout bad" },
    h("p", { class: "small" }, problem ? say(problem) : t(`pages.home.note.${kind}`)),
    kind === "missing" && screen.button(t("pages.home.what-now"), () => open("missing")),
    kind === "unkept" && screen.button(t("pages.try-again"), () => session.reconnect()),
  );
}

/**
 * The large cards, in order. Each may have nothing to offer.
 * @type {((context: Context, screen: Screen, known: Known) => HTMLElement | false)[]}
 */
const FEATURES = [
  (context, screen) => {
    const { role, puzzle, board } = context.session.view;
    if (role === "player") return continueCard(context, screen);
    return puzzle !== null && visitCard(context, { puzzle, board, solve: null });
  },
  (context, screen, { daily, summary }) => {
    const title = link(context, ["calendar"], {}, nameOfPlace("calendar"), icon(ICONS.next));
    const board = daily && latestBoard(context.session, daily.puzzle.id, daily.board);
    const progress = daily && { ...daily, board: board ?? null };
    const known = { title, progress, streak: summary?.streak };
    return context.mayOpen("calendar") && dailyCard(context, screen, known);
  },
  (context, _, known) => context.mayOpen("level") && levelCard(context, known),
];

/**
 * The board to continue: the selected one, or if that is solved the latest that is under way.
 * @param {Context} context
 */
function goingIn({ session }) {
  const { puzzle, board } = session.view;
  return puzzle && board && !board.solved
    ? { puzzle, board }
    : session.remembered().find(isUnderway);
}

/**
 * @param {Context} context
 * @param {Screen} screen
 */
function continueCard(context, screen) {
  const going = goingIn(context);
  // Today's daily has a card of its own.
  if (!going || dayOf(going.puzzle) === dayAt(Date.now())) return false;
  const resume = () => play(context, going.puzzle, going.board);
  return boardCard({ ...going, solve: null }, [
    screen.button(t("pages.home.continue"), resume, "primary"),
  ]);
}

/**
 * The board that a spectator or a guest has come for.
 * @param {Context} context
 * @param {Progress} progress
 */
function visitCard(context, progress) {
  return boardCard(progress, [
    h("a", { class: "button", href: "./" }, t("pages.home.play-own")),
    link(context, ["board"], { class: "button primary" }, t("pages.home.continue")),
  ]);
}

/**
 * @param {Progress} progress
 * @param {HTMLElement[]} actions
 */
function boardCard(progress, actions) {
  const { puzzle, board } = progress;
  const lines = [describePuzzle(puzzle), describeProgress(progress)];
  return feature({
    tint: "peach",
    picture: puzzlePicture(puzzle, board),
    title: namePuzzle(puzzle),
    lines,
    actions,
  });
}

/**
 * The next level, unless Continue already offers it.
 * @param {Context} context
 * @param {Known} known
 */
function levelCard(context, { summary, level: next }) {
  const level = next?.puzzle.id === goingIn(context)?.puzzle.id ? undefined : next;
  const count = summary?.levels.count;
  // After the last level there is a next number, but no puzzle.
  const number = level && summary?.levels.next;
  return feature({
    tint: "mint",
    picture: level ? puzzlePicture(level.puzzle, level.board) : iconPicture(PAGE_ICONS.levels),
    title: number ? t("pages.home.level", { number }) : nameOfPlace("levels"),
    lines: [
      level ? describePuzzle(level.puzzle) : t("pages.way.levels"),
      level && describeProgress(level),
      count !== undefined && t("pages.home.levels-solved", { count }),
    ],
    actions: [
      !!number &&
        link(
          context,
          ["level", String(number)],
          { class: "button primary" },
          t("pages.home.play-level", { number }),
        ),
      link(context, ["levels"], { class: "button" }, t("pages.home.all-levels")),
    ],
  });
}
