// What the pages of one group have in common: they follow it, say when it is out of date, and say
// why when there is no group to show.

import { groupsOf } from "../../groups/groups.js";
import { fill, h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { endingText } from "./group-ending.js";
import { Screen } from "./screen.js";
import { link, scene } from "./widgets.js";

/** @import { Group, Groups } from "../../groups/groups.js" */
/** @import { Context } from "../../shell/router.js" */
/** @import { Child } from "../../ui/dom.js" */

/** How long a new member waits for the group before going to its page regardless. */
const ARRIVAL_MS = 5000;

export class GroupScreen extends Screen {
  /** @type {Group | undefined} As last drawn. */
  group;
  #context;

  /**
   * @param {Context} context
   * @param {string} title
   * @param {string} id
   */
  constructor(context, title, id) {
    super(context, title, { wide: true });
    this.#context = context;
    this.groups = groupsOf(context.session);
    this.id = id;
  }

  /**
   * Shows `content` for as long as there is a group, and calls `draw` with each new state of it.
   * @param {Child[]} content
   * @param {(group: Group) => void} draw
   */
  followGroup(content, draw) {
    const stale = h("p", { class: "callout small", role: "status" }, t("groups.stale"));
    /** @type {string | undefined} */
    let shown;
    const review = () => {
      if (!this.isOpen) return;
      const [before, group] = [this.group, this.groups.get(this.id)];
      this.group = group;
      const state = group ? "group" : absence(this.groups, this.id);
      if (state !== shown) this.show(group ? [stale, ...content] : this.#explain(state));
      // An action whose answer was lost may have been done all the same.
      if (state !== shown || stageOfRace(group) !== stageOfRace(before)) this.forgetFailure();
      shown = state;
      stale.hidden = group?.current ?? true;
      if (group && group !== before) draw(group);
    };
    this.closed.then(this.groups.subscribe(review));
  }

  /** @param {string} name */
  headWith(name) {
    if (this.heading && this.heading.textContent !== name)
      fill(this.heading, h("span", { class: "group-heading" }, h("bdi", {}, name)));
  }

  /** @param {string} state */
  #explain(state) {
    if (state === "coming") return h("p", { class: "loading", role: "status" }, t("pages.loading"));
    const words = state === "ended" ? endingText(this.groups, this.id) : t(`groups.none.${state}`);
    const home = link(this.#context, ["home"], { class: "button primary" }, t("pages.place.home"));
    return scene("upset", h("p", { role: "alert" }, words), home);
  }
}

/** @param {Group} [group] */
const stageOfRace = (group) => String([group?.view.race?.number, group?.view.race?.state]);

/**
 * Why there is no group to show.
 * @param {Groups} groups
 * @param {string} id
 */
function absence(groups, id) {
  if (groups.ending(id)?.name) return "ended";
  if (!groups.supported) return "old";
  if (groups.ids?.includes(id) === false) return "stranger";
  if (groups.offline) return "offline";
  return groups.unavailable.has(id) ? "unavailable" : "coming";
}

/**
 * Waits for a group that the player has just made or joined, whose answer can outrun it.
 * @param {Context} context
 * @param {string} id
 * @returns {Promise<Group | undefined>}
 */
export async function arrival({ session }, id) {
  const groups = groupsOf(session);
  let stop = () => {};
  await new Promise((resolve) => {
    setTimeout(resolve, ARRIVAL_MS);
    stop = groups.subscribe(() => groups.get(id) && resolve(null));
  });
  stop();
  return groups.get(id);
}
