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
/** @import { Context } from "../../shell/router.js" */
/** @import { RaceView } from "../../sync/wire.js" */
/** @import { Voice } from "./steward.js" */

/** @typedef {{ key: string, kind: "join" | "lobby" | "return", group: Group, race: RaceView }} Call */

/** Someone who has just joined, or whose race has just begun, is on their way and needs no reminder. */
const GRACE_MS = 1000;

export class Calls {
  /** @type {Set<string>} */
  #dismissed = new Set();
  /** @type {Set<string>} Each call rings once. */
  #rung = new Set();
  /** @type {{ key: string, element: HTMLElement } | undefined} */
  #shown;
  /** The call that is due, and since when. */
  #due = { key: "", since: 0 };
  #context;
  #voice;

  /**
   * @param {Context} context
   * @param {Voice} voice
   */
  constructor(context, voice) {
    this.#context = context;
    this.#voice = voice;
  }

  /** @param {Group[]} groups */
  review(groups) {
    const due = groups
      .flatMap((group) => this.#callFrom(group) ?? [])
      .find(({ key }) => !this.#dismissed.has(key));
    if (due?.key !== this.#due.key) this.#due = { key: due?.key ?? "", since: performance.now() };
    const ripe = due?.kind === "join" || performance.now() - this.#due.since >= GRACE_MS;
    const call = ripe ? due : undefined;
    if (call?.key === this.#shown?.key) return;
    this.#shown?.element.remove();
    this.#shown = call && { key: call.key, element: this.#draw(call) };
    if (this.#shown) document.body.prepend(this.#shown.element);
  }

  /** @type {(group: Group) => Call | undefined} */
  #callFrom(group) {
    const { id, race } = group.view;
    if (!race || race.state === "over") return void this.#forget(id);
    const { name = "board", argument } = readAddress();
    const { racing } = this.#context.session.view;
    const atBoard = name === "board";
    const joined = Boolean(racerOf(race, group.me));
    /** @param {Call["kind"]} kind */
    const call = (kind) => ({ key: `${id} ${race.number} ${kind}`, kind, group, race });
    // Whoever has been in a lobby and left it knows of it.
    if (joined) this.#dismissed.add(call("join").key);
    // These pages lead to the race themselves, and a racer is not to be disturbed.
    const offered =
      /^(race-friends|group)$/.test(name) || (argument === id && /^(race|table)$/.test(name));
    if (offered || (atBoard && racing) || document.querySelector(".race-start")) return;
    if (race.state === "lobby") return call(joined ? "lobby" : "join");
    const astray = !(atBoard && isSelected(this.#context, id, race));
    return race.state === "running" && isStillIn(race, group.me) && astray
      ? call("return")
      : undefined;
  }

  /** @param {string} group One with no race left to call anyone to. */
  #forget(group) {
    for (const keys of [this.#dismissed, this.#rung]) {
      for (const key of keys) if (key.startsWith(group)) keys.delete(key);
    }
  }

  /** @param {Call} call */
  #draw({ key, kind, group: { view }, race }) {
    const context = this.#context;
    const caller = memberOf(view, race.caller);
    const names = { name: nameOf(view, race.caller), group: isolated(view.name) };
    const words = t(`race.call.${kind}`, names);
    /** @type {Record<Call["kind"], [string, () => Promise<unknown>]>} */
    const offers = {
      join: [t("race.join"), () => joinRace(context, view.id, race)],
      lobby: [t("race.to.lobby"), () => context.open("race", view.id)],
      return: [t("race.return"), () => returnToRace(context, view.id, race)],
    };
    const [label, run] = offers[kind];
    const accept = () => run().catch((error) => context.notify(say(error)));
    const dismiss = () => {
      this.#dismissed.add(key);
      this.#shown?.element.remove();
    };
    if (!this.#rung.has(key)) {
      this.#voice.announce(words);
      if (kind === "join") this.#voice.feel("call");
    }
    this.#rung.add(key);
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
}
