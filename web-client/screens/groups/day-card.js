// One day at a group's table: its date between the ways to other days, the cats, what the player can
// do about it, and the rows.

import { hasSolved, hasTable, rowOf, withMembers } from "../../groups/tables.js";
import { fill, h, set } from "../../ui/dom.js";
import { formatTime } from "../../ui/format.js";
import { ICONS, icon } from "../../ui/icons.js";
import { personText } from "../../ui/person.js";
import { t } from "../../ui/text.js";
import { addDays, formatDay, IN_FULL } from "../model/days.js";
import { playDaily } from "../parts/daily-card.js";
import { dayOf } from "../parts/lookup.js";
import { aside, link } from "../parts/widgets.js";
import { FoldedList } from "./folded-list.js";
import { today } from "./place.js";
import { dayRows, tally } from "./rows.js";
import { Seats } from "./seats.js";

/** @import { Group } from "../../groups/groups.js" */
/** @import { Table } from "../../sync/wire.js" */

export class DayCard {
  #title = h("h2");
  #date = h("p", { class: "muted small" });
  #seats = new Seats();
  #tally = h("p", { class: "table-tally" });
  #prompt = h("div", { class: "stack table-prompt" });
  #rows = new FoldedList(t("groups.day.rows"), 10);
  #news = h("p", { class: "visually-hidden", role: "status" });
  #day = "";
  #headed = "";
  #prompted = "";
  /** @type {Table | undefined} */
  #table;
  #context;
  #screen;
  #steps;

  /**
   * @param {import("../../shell/router.js").Context} context
   * @param {import("../parts/screen.js").Screen} screen
   * @param {(day: string) => void} turn
   */
  constructor(context, screen, turn) {
    this.#context = context;
    this.#screen = screen;
    /** @type {(label: string, shape: string, by: number) => HTMLElement} */
    const step = (label, shape, by) => {
      const onclick = () => {
        const day = addDays(this.#day, by);
        if (hasTable(day, today())) turn(day);
      };
      const attributes = { class: "button round quiet", "aria-label": label, "data-repeats": true };
      return h("button", { ...attributes, onclick }, icon(shape));
    };
    this.#steps = [
      step(t("groups.day.before"), ICONS.back, -1),
      step(t("groups.day.after"), ICONS.next, 1),
    ];
    const words = h("div", { "aria-live": "polite" }, this.#title, this.#date);
    const top = h(
      "div",
      { class: "card table-top", "data-tint": "yellow" },
      h("div", { class: "spread" }, this.#steps[0], words, this.#steps[1]),
      this.#seats.element,
      this.#tally,
      this.#prompt,
    );
    this.element = h("section", { class: "stack" }, top, this.#rows.element, this.#news);
  }

  /**
   * @param {Group} group
   * @param {import("./day-table.js").DayTable} shown
   */
  draw(group, { table, problem, day = table?.date ?? today() }) {
    this.#head(day);
    // The day before stays in place while another loads, so that the buttons do not move.
    set(this.element, { "aria-busy": !table && !problem && "true", "data-lacking": !table });
    if (!table) return void fill(this.#tally, problem || t("pages.loading"));
    this.#announce(group, table);
    this.#table = table;
    this.#seats.draw(withMembers(table.rows, group.view), group.me);
    fill(this.#tally, tally(table));
    this.#rows.draw(table.rows.length, (count) => dayRows(group, table, count, this.#context));
    this.#drawPrompt(group, table);
  }

  /** @param {string} day */
  #head(day) {
    const headed = String([day, today()]);
    if (headed === this.#headed) return;
    [this.#day, this.#headed] = [day, headed];
    const when = day === today() ? "today" : day === addDays(today(), -1) ? "yesterday" : "other";
    fill(
      this.#title,
      t("groups.day.title", { when, weekday: formatDay(day, { weekday: "long" }) }),
    );
    fill(
      this.#date,
      formatDay(day, when === "other" ? { day: "numeric", month: "long" } : IN_FULL),
    );
    set(this.#steps[0], { "aria-disabled": !hasTable(addDays(day, -1), today()) && "true" });
    set(this.#steps[1], { "aria-disabled": day >= today() && "true" });
  }

  /** @type {(group: Group, table: Table) => void} */
  #drawPrompt({ me }, table) {
    const [context, screen, { date }] = [this.#context, this.#screen, table];
    const kept = context.session.remembered().find(({ puzzle }) => dayOf(puzzle) === date);
    const others = table.rows.some(({ member, state }) => member !== me && state !== "waiting");
    const state = rowOf(table, me)?.state;
    const sent = state !== "solved" && kept?.board.solved;
    const beginner = context.session.view.solves === 0;
    const prompted = String([date, today(), state, sent, others, beginner]);
    if (prompted === this.#prompted) return;
    this.#prompted = prompted;
    if (state === "solved")
      return screen.refill(this.#prompt, others && aside(t("groups.day.open")));
    if (sent) return screen.refill(this.#prompt, aside(t("groups.day.sent")));
    const verb = state === "waiting" ? "play" : "continue";
    const label = date === today() ? t(`pages.daily.${verb}`) : t(`groups.day.${verb}`);
    const rules = link(context, ["how-to-play"], { class: "button" }, t("pages.place.how-to-play"));
    screen.refill(
      this.#prompt,
      h(
        "div",
        { class: "actions" },
        screen.button(label, () => playDaily(context, screen, date), "primary"),
        beginner && rules,
      ),
      others && aside(t("groups.day.closed")),
    );
  }

  /** @type {(group: Group, table: Table) => void} Tells a screen reader of each new solve. */
  #announce({ view }, table) {
    const before = this.#table;
    if (before === table || before?.date !== table.date) return;
    const fresh = withMembers(table.rows, view).filter(
      ({ member, state }) => state === "solved" && !hasSolved(before, member),
    );
    const lines = fresh.map(({ who, ms = 0 }) =>
      h(
        "span",
        {},
        t("groups.solved", { name: personText(who, view.members), time: formatTime(ms) }),
      ),
    );
    if (lines.length) fill(this.#news, lines);
  }
}
