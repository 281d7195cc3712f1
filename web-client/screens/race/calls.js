// The bar that tells a member of a race wherever they are: one to join, or their own that they have
// left behind. It takes no focus, and once put away it stays away.

import { describeRace, isStillIn, memberOf, nameOf, racerOf } from "../../race/racers.js";
import { readAddress } from "../../shell/address.js";
import { h } from "../../ui/dom.js";
import { ICONS, icon } from "../../ui/icons.js";
import { face, isolated } from "../../ui/person.js";
import { say, t } from "../../ui/text.js";
import { isSelected, joinRace, returnToRace } from "./enter.js";

/** @import { Group } from "../../groups/groups.js" */
/** @import { RaceView } from "../../sync/wire.js" */
/** @import { Steward } from "./steward.js" */

/** @typedef {{ key: string, kind: "join" | "lobby" | "return", group: Group, race: RaceView }} Call */

/** Someone who has just joined, or whose race has just begun, is on their way and needs no reminder. */
const GRACE_MS = 1000;

/** @type {Set<string>} */
const dismissed = new Set();
/** @type {Set<string>} Each call rings once. */
const rung = new Set();
/** @type {{ key: string, element: HTMLElement } | undefined} */
let shown;
/** The call that is due, and since when. */
let due = { key: "", since: 0 };

/** @type {(steward: Steward, groups: Group[]) => void} */
export function callMember(steward, groups) {
  const next = groups
    .flatMap((group) => callFrom(steward, group) ?? [])
    .find(({ key }) => !dismissed.has(key));
  if (next?.key !== due.key) due = { key: next?.key ?? "", since: performance.now() };
  const ripe = next?.kind === "join" || performance.now() - due.since >= GRACE_MS;
  const call = ripe ? next : undefined;
  if (call?.key !== shown?.key) {
    shown?.element.remove();
    shown = call && { key: call.key, element: bar(steward, call) };
  }
  // On the play screen it has a place in the layout, clear of the board, the header and the buttons.
  const place = document.querySelector("main.play:not([hidden])") ?? document.body;
  if (shown && shown.element.parentNode !== place) place.prepend(shown.element);
}

/** @type {(steward: Steward, group: Group) => Call | undefined} */
function callFrom(steward, group) {
  const { id, race } = group.view;
  if (!race || race.state === "over") return void forget(id);
  const { name = "board", argument } = readAddress();
  const atBoard = name === "board";
  const joined = Boolean(racerOf(race, group.me));
  /** @param {Call["kind"]} kind */
  const call = (kind) => ({ key: `${id} ${race.number} ${kind}`, kind, group, race });
  // Whoever has been in a lobby and left it knows of it.
  if (joined) dismissed.add(call("join").key);
  // These pages lead to the race themselves, and a racer is not to be disturbed.
  const offered =
    /^(race-friends|group)$/.test(name) || (argument === id && /^(race|table)$/.test(name));
  const racing = (atBoard && steward.session.view.racing) || document.querySelector(".race-start");
  if (offered || racing) return;
  if (race.state === "lobby") return call(joined ? "lobby" : "join");
  const astray = !(atBoard && isSelected(steward, id, race));
  return race.state === "running" && isStillIn(race, group.me) && astray
    ? call("return")
    : undefined;
}

/** @param {string} group One with no race left to call anyone to. */
function forget(group) {
  for (const keys of [dismissed, rung]) {
    for (const key of keys) if (key.startsWith(group)) keys.delete(key);
  }
}

/** @type {(steward: Steward, call: Call) => HTMLElement} */
function bar(steward, { key, kind, group: { view }, race }) {
  const caller = memberOf(view, race.caller);
  const names = { name: nameOf(view, race.caller), group: isolated(view.name) };
  const words = t(`race.call.${kind}`, names);
  /** @type {Record<Call["kind"], [string, () => Promise<unknown>]>} */
  const offers = {
    join: [t("race.join"), () => joinRace(steward, view.id, race)],
    lobby: [t("race.to.lobby"), () => steward.open("race", view.id)],
    return: [t("race.return"), () => returnToRace(steward, view.id, race)],
  };
  const [label, run] = offers[kind];
  const accept = () => run().catch((error) => steward.notify(say(error)));
  const dismiss = () => {
    dismissed.add(key);
    shown?.element.remove();
    shown = undefined;
  };
  if (!rung.has(key)) {
    steward.announce(words);
    if (kind === "join") steward.feel("call");
  }
  rung.add(key);
  const closer = { class: "button round quiet", "aria-label": t("race.call.dismiss") };
  return h(
    "aside",
    { class: "race-call", "aria-label": t("race.title") },
    face(caller.colour),
    h("p", {}, h("strong", {}, words), " ", h("small", {}, describeRace(race))),
    h("button", { class: "button primary", onclick: accept }, label),
    h("button", { ...closer, onclick: dismiss }, icon(ICONS.close)),
  );
}
