// Invite: every way to bring someone in. Looking at the page makes no link; choosing a way does.

import { fill, h, set } from "../ui/dom.js";
import { formatList } from "../ui/format.js";
import { ICONS, icon } from "../ui/icons.js";
import { namePerson, namePuzzle } from "../ui/names.js";
import { piece } from "../ui/pieces.js";
import { t } from "../ui/text.js";
import { ask } from "./parts/data.js";
import { PAGE_ICONS } from "./parts/icons.js";
import { handover } from "./parts/links.js";
import { puzzleLink } from "./parts/puzzle-link.js";
import { Screen } from "./parts/screen.js";
import { aside, emblem } from "./parts/widgets.js";

/** @import { View } from "../sync/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @typedef {"watch" | "together" | "puzzle"} Way */

/** @type {[Way, icon: string, tint: string][]} */
const WAYS = [
  ["together", PAGE_ICONS.invite, "pink"],
  ["watch", ICONS.eye, "blue"],
  ["puzzle", PAGE_ICONS.send, "yellow"],
];

/**
 * Who has come by each way whose link is live.
 * @param {View} view
 * @returns {Partial<Record<Way, string>>}
 */
function company({ access, presence }) {
  const guests = new Set(presence?.people.filter(({ guest }) => guest).map(namePerson));
  const names = formatList(guests);
  return {
    watch: access?.sharing ? t("pages.invite.watchers", { count: presence?.watchers ?? 0 }) : "",
    together: access?.invitation ? t("pages.invite.guests", { count: guests.size, names }) : "",
  };
}

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const { session, notify } = context;
  const screen = new Screen(context, t("pages.place.invite"), { wide: true });
  const panel = h("div", { class: "card stack invite-panel", hidden: true });
  /** @type {Way | null} */
  let chosen = null;

  /** @type {Record<Way, () => Promise<Child[]>>} */
  const contents = {
    watch: async () => {
      const link = await ask(session, { type: "share" }, "link");
      const terms = h("p", {}, t("pages.invite.watch.terms"));
      return [...handover(t("pages.invite.watch.link"), link, terms), endButton("watch")];
    },
    together: async () => {
      const { access, puzzle } = session.view;
      if (!access?.invitation || access.invitation === puzzle?.id) return invitation();
      // A new invitation would send away the guests of another puzzle, so that is never done unasked.
      const move = async () => fill(panel, await invitation());
      const moveButton = screen.button(t("pages.invite.together.move"), move, "primary");
      return [
        h("p", {}, t("pages.invite.together.elsewhere")),
        h("div", { class: "actions" }, endButton("together"), moveButton),
      ];
    },
    puzzle: () => puzzleLink(session.view.puzzle?.rows ?? []),
  };

  async function invitation() {
    const link = await ask(session, { type: "invite" }, "link");
    const terms = t("pages.invite.together.terms", {
      name: namePuzzle(session.view.puzzle ?? { name: "" }),
    });
    return [
      ...handover(t("pages.invite.together.link"), link, h("p", {}, terms)),
      aside(t("pages.invite.together.rank")),
      endButton("together"),
    ];
  }

  /** @param {"watch" | "together"} way */
  function endButton(way) {
    const end = async () => {
      await session.request({ type: way === "watch" ? "stop-sharing" : "end-invitation" });
      notify(t(`pages.invite.${way}.ended`));
    };
    return screen.button(t(`pages.invite.${way}.end`), end, "error");
  }

  const options = WAYS.map(([way, path, tint]) => {
    const live = h("span", { class: "live small", role: "status" });
    const about = h(
      "span",
      { id: `about-${way}`, class: "muted small" },
      t(`pages.invite.${way}.about`),
    );
    const attributes = {
      class: "opener",
      "aria-expanded": "false",
      "aria-describedby": about.id,
      onclick: screen.action(() => choose(chosen === way ? null : way)),
    };
    const button = h("button", attributes, t(`pages.invite.${way}`));
    const words = h("span", { class: "grow" }, button, about, live);
    const card = h("div", { class: "card way" }, emblem(path, tint), words, icon(ICONS.next));
    return { way, live, button, card };
  });

  /** @param {Way | null} way */
  async function choose(way) {
    const left = options.find((option) => option.way === chosen);
    if (panel.contains(document.activeElement)) left?.button.focus();
    chosen = way;
    panel.hidden = true;
    for (const { button } of options) set(button, { "aria-expanded": "false" });
    if (!way) return;
    const content = await contents[way]().catch((error) => {
      if (chosen === way) chosen = null;
      throw error;
    });
    const option = options.find((each) => each.way === way);
    if (chosen !== way || !option) return;
    set(option.button, { "aria-expanded": "true" });
    option.card.after(fill(panel, content));
    panel.hidden = false;
    panel.scrollIntoView({ block: "nearest" });
  }

  screen.follow(company, (present) => {
    for (const { way, live } of options) fill(live, present[way]);
    // Whichever device ended it, a dead link must not stay on show.
    if (chosen && present[chosen] === "" && !panel.hidden) choose(null);
  });
  screen.onChange(
    ({ puzzle }) => puzzle?.id,
    () => chosen === "watch" || choose(null),
  );

  const friends = ["calm", "happy", "calm"].map((mood) =>
    h("span", { class: "portrait", "data-mood": mood === "happy" && mood }, piece()),
  );
  screen.show(
    h(
      "div",
      { class: "invite" },
      h("div", { class: "friends" }, h("div", {}, friends), h("p", {}, t("pages.invite.lead"))),
      options.map(({ card }) => card),
    ),
  );
}
