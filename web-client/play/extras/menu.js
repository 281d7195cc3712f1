// The Menu: what belongs with the board. Everything else is on Home.

import { isOutOfHearts } from "../../sync/rules.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { ICONS, icon } from "../../ui/icons.js";
import { t } from "../../ui/text.js";
import { askOffer } from "../company/cards.js";
import { heartsOffer } from "../hearts.js";
import { revealOffer } from "./hint-card.js";

const PEOPLE = "M9 5a3 3 0 1 0 .01 0M3 20a6 6 0 0 1 12 0M16 5a3 3 0 0 1 0 6M18 15q3 1 3 5";
const SPARKLE = "M12 3q1 8 9 9-8 1-9 9-1-8-9-9 8-1 9-9z";

/** @type {[screen: import("../../routes.js").ScreenName, icon: string][]} */
const PLACES = [
  ["invite", PEOPLE],
  ["puzzles", ICONS.puzzles],
  ["replay", ICONS.play],
  ["settings", "M4 8h16M4 16h16M9 5v6M15 13v6"],
  ["how-to-play", "M8 8a4 4 0 1 1 6 3.5q-2 1-2 3.5M12 20v.01"],
  ["keys", "M3 7h18v11H3zM7 11h.01M12 11h.01M17 11h.01M8 15h8"],
];
const SPEAKER = "M4 10h3l5-4v13l-5-4H4zM16 9q3 3.5 0 7";

/** @param {import("../../shell/router.js").Context} context */
export function show(context) {
  const { session, prefs, open, mayOpen } = context;
  const { role, board, cover, racing } = session.view;
  /** @type {(offer: import("../cards.js").Offer, path: string, kind: string) => HTMLElement} */
  const entry = ({ label, run }, path, kind) => {
    const onclick = () => {
      dialog.close();
      run();
    };
    return h("button", { class: kind, onclick }, icon(path), label);
  };
  const hasKeys = matchMedia("(any-pointer: fine)").matches;
  const places = PLACES.filter(([screen]) => mayOpen(screen) && (screen !== "keys" || hasKeys)).map(
    ([screen, path]) =>
      entry({ label: t(`menu.${screen}`), run: () => open(screen) }, path, "button"),
  );
  /** @type {(name: "sound" | "cheers", label: string, path: string) => HTMLElement} */
  const toggle = (name, label, path) => {
    /** @type {HTMLInputElement} */
    const input = h("input", {
      type: "checkbox",
      class: "switch",
      checked: prefs.values[name],
      onchange: () => prefs.set({ [name]: input.checked }),
    });
    return h("label", { class: "row" }, icon(path), h("span", { class: "grow" }, label), input);
  };
  const ask = askOffer(context);
  const own = { label: t("play.own"), run: () => location.assign("./") };
  const cheered = (role === "guest" || session.view.access?.sharing) && session.can("cheer");
  const hearts = heartsOffer(context);
  const inPlay = board && !board.solved && !isOutOfHearts(board) && !cover;
  const reveals = role === "player" && inPlay && !racing;
  const rows = [
    reveals && entry(revealOffer(context), ICONS.eye, "row"),
    hearts && entry(hearts, ICONS.heart, "row"),
    ask && entry(ask, PEOPLE, "row"),
    role === "spectator" && entry(own, ICONS.play, "row"),
    cheered && toggle("cheers", t("company.cheers.show"), SPARKLE),
    toggle("sound", t("menu.sound"), SPEAKER),
  ];
  const dialog = openDialog(t("play.menu"), [
    h("div", { class: "menu" }, places),
    h(
      "div",
      { class: "list menu-rows" },
      rows.map((row) => row && h("div", {}, row)),
    ),
  ]);
}
