// Who is in a group, its links, and what its maker and its members can do about it.

import { confirmDialog, openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { isolated, personText } from "../../ui/person.js";
import { t } from "../../ui/text.js";
import { groupLink } from "../parts/group-link.js";
import { GroupScreen } from "../parts/group-screen.js";
import { section } from "../parts/widgets.js";
import { nameForm, yourNameForm } from "../parts/your-name.js";
import { FoldedList } from "./folded-list.js";
import { nameCell } from "./rows.js";

/** @import { Group } from "../../groups/groups.js" */
/** @import { GroupAsk, MemberInfo } from "../../sync/wire.js" */

const DOTS = "M5 12a.6.6 0 1 0 .01 0M12 12a.6.6 0 1 0 .01 0M19 12a.6.6 0 1 0 .01 0";

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {string} [id]
 */
export function show(context, id = "") {
  const { session, notify } = context;
  const screen = new GroupScreen(context, t("groups.members"), id);
  const { groups } = screen;
  const links = [groupLink(context, screen, id), groupLink(context, screen, id, "watch")];
  const list = new FoldedList(t("groups.members.rows"), 12);
  const roll = section("", list.element);
  const groupName = () => isolated(screen.group?.view.name ?? "");

  /**
   * Asks the player, then the group, and says whether it was done.
   * @param {GroupAsk} ask
   * @param {string} name Whom or what it is about.
   */
  async function confirmed(ask, name) {
    const key = `groups.ask.${ask.type}`;
    if (!(await confirmDialog(t(`${key}.title`, { name }), t(`${key}.why`, { name }), t(key))))
      return false;
    await groups.ask(id, ask);
    for (const link of links) link.refresh();
    return true;
  }

  /** @type {(member: string, name: string) => Promise<void>} */
  async function manage(member, name) {
    /** @type {"remove" | "hand-over" | undefined} */
    let type;
    /** @param {NonNullable<typeof type>} choice */
    const button = (choice) => {
      const onclick = () => {
        type = choice;
        dialog.close();
      };
      return h("button", { class: "button", onclick }, t(`groups.ask.${choice}`));
    };
    const dialog = openDialog(name, [button("hand-over"), button("remove")]);
    await dialog.closed;
    if (type && (await confirmed({ type, member }, name))) notify(t("groups.done", { type, name }));
  }

  async function leave() {
    const { view, me } = screen.group ?? {};
    const role = view?.members.length === 1 ? "last" : view?.maker === me ? "maker" : "member";
    const title = t("groups.leave.title", { name: groupName() });
    if (!(await confirmDialog(title, t("groups.leave.why", { role }), t("groups.leave")))) return;
    await session.request({ type: "leave-group", group: id });
    await goHome();
  }

  const goHome = () => screen.isOpen && context.open("home", null, { replace: true });
  const replace = async () =>
    (await confirmed({ type: "replace-links" }, groupName())) &&
    notify(t("groups.done", { type: "links" }));
  const erase = async () => (await confirmed({ type: "delete" }, groupName())) && goHome();
  const rename = nameForm(screen, t("groups.name"), (name) =>
    groups.ask(id, { type: "rename", name }),
  );
  const makers = [
    rename.element,
    screen.button(t("groups.ask.replace-links"), replace),
    screen.button(t("groups.ask.delete"), erase, "error"),
  ];

  /** @type {(group: Group, who: MemberInfo) => import("./live-list.js").Row} */
  function row(group, who) {
    const { view, me } = group;
    const name = personText(who, view.members);
    const menu = {
      class: "button round quiet",
      "aria-label": t("groups.manage", { name }),
      onclick: screen.action(() => manage(who.id, name)),
    };
    const content = () => [
      nameCell(who, group),
      who.id === view.maker && h("span", { class: "muted small" }, t("groups.maker")),
      view.maker === me && who.id !== me && h("button", menu, icon(DOTS)),
    ];
    const attributes = { class: "row", "data-mine": who.id === me };
    return { key: who.id, shows: [name, view.maker], attributes, content };
  }

  /** @param {Group} group */
  function draw(group) {
    const { name, members, maker } = group.view;
    screen.headWith(name);
    rename.hold(name);
    fill(roll.children[0], t("groups.members.count", { count: members.length }));
    list.draw(members.length, (count) => members.slice(0, count).map((who) => row(group, who)));
    for (const element of makers) element.hidden = maker !== group.me;
  }

  const watching = h(
    "details",
    { class: "card" },
    h("summary", {}, t("groups.link.watch.show")),
    links[1].element,
  );
  const main = h("div", { class: "stack" }, h("div", { class: "card" }, links[0].element), roll);
  const side = h(
    "div",
    { class: "stack" },
    h("div", { class: "card stack" }, makers[0], yourNameForm(context, screen)),
    watching,
    h(
      "div",
      { class: "actions" },
      makers[1],
      screen.button(t("groups.leave"), leave, "error"),
      makers[2],
    ),
  );
  screen.followGroup([h("div", { class: "group-page" }, main, side)], draw);
}
