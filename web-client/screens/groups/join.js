// The Group link's page. Looking spends nothing: only Join this group does. A member goes
// straight on to the group.

import { groupsOf } from "../../groups/groups.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { ask } from "../parts/data.js";
import { obstacle } from "../parts/group-obstacle.js";
import { arrival } from "../parts/group-screen.js";
import { Screen } from "../parts/screen.js";
import { aside, link, scene } from "../parts/widgets.js";
import { nameField } from "../parts/your-name.js";
import { someSeats } from "./seats.js";

/** @import { Answer } from "../../sync/wire.js" */

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {string} [key]
 */
export function show(context, key = "") {
  const { session } = context;
  const screen = new Screen(context, t("groups.join.title"));
  const own = nameField(context, screen);

  /** @param {Error & { code?: string }} error */
  const unlessDead = (error) => {
    if (error.code !== "bad_key") throw error;
    return null;
  };

  /**
   * The link is often sent for a race, which then comes before the table.
   * @param {string} group
   * @param {boolean} [newcomer] One who has just joined takes a place in an open lobby too.
   */
  async function enter(group, newcomer) {
    const race = (await arrival(context, group))?.view.race;
    if (newcomer && screen.isOpen && race?.state === "lobby") {
      // A race that is full, or has just begun, can still be watched from its page.
      await groupsOf(session)
        .ask(group, { type: "join-race", race: race.number })
        .catch(() => {});
    }
    const place = race && race.state !== "over" ? "race" : "table";
    if (screen.isOpen) await context.open(place, group, { replace: true });
  }

  async function join() {
    const yourName = own.input.value;
    const joined = await ask(session, { type: "join-group", key, yourName }, "joined").catch(
      unlessDead,
    );
    return joined ? enter(joined.group, true) : draw(null);
  }

  /** @param {Extract<Answer, { type: "group-preview" }> | null} preview */
  function draw(preview) {
    if (!preview) {
      const home = link(context, ["home"], { class: "button" }, t("pages.place.home"));
      return screen.show(scene("upset", h("p", { role: "alert" }, t("groups.join.dead")), home));
    }
    const { group, name, members, already } = preview;
    if (already) return void enter(group);
    const top = h(
      "div",
      { class: "card table-top", "data-tint": "yellow" },
      h("h2", { class: "group-name" }, h("bdi", {}, name)),
      someSeats(members),
      h("p", { class: "table-tally" }, t("groups.join.count", { count: members })),
      aside(t("groups.new.about")),
    );
    const firstVisit = session.view.solves === 0;
    screen.show(
      top,
      obstacle(context, screen),
      h(
        "form",
        { class: "stack", onsubmit: screen.action(join) },
        own.element,
        aside(t("groups.seen")),
        h("button", { class: "button primary" }, t("groups.join.agree")),
      ),
      firstVisit && h("p", { class: "callout small" }, t("groups.join.newcomer")),
      firstVisit && aside(t("groups.join.elsewhere")),
    );
  }

  screen.load(
    () => ask(session, { type: "preview-group", key }, "group-preview").catch(unlessDead),
    draw,
  );
}
