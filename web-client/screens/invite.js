// Invite: every way to bring someone in. Looking at the page makes no link; choosing a way does.

import { fill, h, set } from "../ui/dom.js";
import { formatList } from "../ui/format.js";
import { ICONS, icon } from "../ui/icons.js";
import { namePerson } from "../ui/names.js";
import { distinct, isolated } from "../ui/person.js";
import { piece } from "../ui/pieces.js";
import { t } from "../ui/text.js";
import { stagePanel } from "./invite/stage.js";
import { togetherPanel } from "./invite/together.js";
import { liveScopes, watchPanel } from "./invite/watch.js";
import { PAGE_ICONS } from "./parts/icons.js";
import { selectedLink } from "./parts/puzzle-link.js";
import { isOffline, Screen } from "./parts/screen.js";
import { emblem } from "./parts/widgets.js";

/** @import { Context } from "../shell/router.js" */
/** @import { View } from "../sync/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @typedef {"together" | "watch" | "stage" | "puzzle"} Way */

/**
 * What one way shows.
 * @typedef {object} Panel
 * @property {Child[]} content
 * @property {(view: View) => boolean} holds Whether that is still true.
 */

/**
 * Makes a way's panel. `replace` puts another in its place, once that has been made.
 * @typedef {(tools: Tools) => Promise<Panel>} MakePanel
 * @typedef {{ context: Context, screen: Screen, replace: (make: MakePanel) => Promise<void> }} Tools
 */

/** @type {MakePanel} */
async function puzzlePanel({ context }) {
  const { puzzle } = context.session.view;
  const content = await selectedLink(context.session.view);
  return { content, holds: (view) => view.puzzle?.id === puzzle?.id };
}

/** @type {[Way, MakePanel, icon: string, tint: string][]} */
const WAYS = [
  ["together", togetherPanel, PAGE_ICONS.invite, "pink"],
  ["watch", watchPanel, ICONS.eye, "blue"],
  ["stage", stagePanel, "M3 5h18v12H3zM8 21h8M12 17v4", "lilac"],
  ["puzzle", puzzlePanel, PAGE_ICONS.send, "yellow"],
];

/**
 * Who has come by each way whose link is live.
 * @param {View} view
 * @returns {Partial<Record<Way, string>>}
 */
function company(view) {
  const { access, presence } = view;
  // Offline, nothing is known of who is there.
  if (!presence) return {};
  const guests = distinct(presence.people.filter(({ guest }) => guest));
  const names = formatList(guests.map(namePerson).map(isolated));
  const count = presence.watchers;
  return {
    watch: liveScopes(view).length ? t("invite.watchers", { count }) : "",
    together: access?.invitation ? t("invite.guests", { count: guests.length, names }) : "",
  };
}

/**
 * Settles once it is known which links are live, or that it cannot be.
 * @param {Context["session"]} session
 * @returns {Promise<void>}
 */
function accessKnown(session) {
  const known = () => session.view.access || isOffline(session.view);
  return new Promise((resolve) => {
    if (known()) return resolve();
    const stop = session.on("view", () => known() && resolve(stop()));
  });
}

/** @param {Context} context */
export function show(context) {
  const { session } = context;
  const screen = new Screen(context, t("pages.place.invite"), { wide: true });
  const box = h("div", { class: "card stack invite-panel", hidden: true });
  /** @type {Way | null} */
  let chosen = null;
  /** @type {(Panel & { held: boolean }) | null} An answer can come just before the view that agrees with it. */
  let shown = null;
  /** Counts the panels asked for, so that a slow one does not replace a later one. */
  let turn = 0;
  let making = 0;

  const offered = WAYS.filter(([way]) => way !== "stage" || session.can("stage"));
  const options = offered.map(([way, make, path, tint]) => {
    const live = h("span", { class: "live small", role: "status" });
    const about = h("span", { id: `about-${way}`, class: "muted small" }, t(`invite.${way}.about`));
    const attributes = {
      class: "opener",
      "aria-expanded": "false",
      "aria-describedby": about.id,
      onclick: screen.action(() => (chosen === way ? close() : choose(way, make))),
    };
    const button = h("button", attributes, t(`invite.${way}`));
    const words = h("span", { class: "grow" }, button, about, live);
    const card = h("div", { class: "card way" }, emblem(path, tint), words, icon(ICONS.next));
    return { way, live, button, card };
  });
  const chosenOption = () => options.find(({ way }) => way === chosen);

  function close() {
    if (box.contains(document.activeElement)) chosenOption()?.button.focus();
    [chosen, shown] = [null, null];
    turn += 1;
    box.hidden = true;
    for (const { button } of options) set(button, { "aria-expanded": "false" });
  }

  /**
   * @param {Way} way
   * @param {MakePanel} make
   */
  async function choose(way, make) {
    close();
    chosen = way;
    await accessKnown(session);
    if (chosen !== way) return;
    await replace(make).catch((error) => {
      if (chosen === way) close();
      throw error;
    });
    if (chosen === way) box.scrollIntoView({ block: "nearest" });
  }

  /** @param {MakePanel} make */
  async function replace(make) {
    const mine = ++turn;
    making += 1;
    const panel = await make({ context, screen, replace }).finally(() => making--);
    const option = chosenOption();
    if (mine !== turn || !option) return;
    shown = { ...panel, held: panel.holds(session.view) };
    set(option.button, { "aria-expanded": "true" });
    screen.refill(box, panel.content);
    if (box.hidden) option.card.after(box);
    box.hidden = false;
  }

  screen.follow(company, (present) => {
    for (const { way, live } of options) fill(live, present[way]);
  });
  // Whichever device ended or changed a link, it must not stay on show as it was.
  const stop = session.on("view", (view) => {
    if (!shown || making) return;
    if (shown.holds(view)) shown.held = true;
    else if (shown.held) close();
  });
  screen.closed.then(stop);

  const friends = ["calm", "happy", "calm"].map((mood) =>
    h("span", { class: "portrait", "data-mood": mood === "happy" && mood }, piece()),
  );
  screen.show(
    h(
      "div",
      { class: "invite" },
      h("div", { class: "friends" }, h("div", {}, friends), h("p", {}, t("invite.lead"))),
      options.map(({ card }) => card),
    ),
  );
}
