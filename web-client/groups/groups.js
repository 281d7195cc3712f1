// The player's groups as the server last showed them, kept up to date over the save's own socket.
// No DOM, so Node drives the same file in tests.

import { dayAt } from "../sync/clock.js";

/** @import { Session } from "../sync/session.js" */
/** @import { GroupView, LiveSet, ServerMessage } from "../sync/wire.js" */

/**
 * One group. It never changes; a change replaces it.
 * @typedef {object} Group
 * @property {GroupView} view
 * @property {string} me The player's id among its members.
 * @property {boolean} current False from a lost connection, or trouble in the store, until the server has shown it again.
 * @property {{ race: LiveSet | null, daily: LiveSet | null }} live Filled only while it is watched.
 */

/** @typedef {"removed" | "gone" | "left"} Ending */

const NO_BOARDS = { race: null, daily: null };

/** @type {WeakMap<Session, Groups>} */
const followed = new WeakMap();

/**
 * A session's groups, which are followed from the first call on.
 * @param {Session} session
 */
export function groupsOf(session) {
  const groups = followed.get(session) ?? new Groups(session);
  followed.set(session, groups);
  return groups;
}

export class Groups {
  /** @type {Set<string>} Those that the node cannot read at the moment. */
  unavailable = new Set();
  /** @type {Map<string, Group>} */
  #groups = new Map();
  /** @type {Map<string, { cause: Ending, name?: string, me?: string }>} */
  #endings = new Map();
  /** @type {{ boards: string, day?: string }[]} The server shows one group's boards: the last here. */
  #watches = [];
  /** @type {Set<() => void>} */
  #listeners = new Set();
  /** What this socket has been asked to follow. */
  #asked = "";
  /** What listeners last heard of the session. */
  #told = "";
  #today = dayAt(Date.now());
  #session;
  #calendar;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.on("message", (message) => this.#receive(message));
    session.subscribe(() => this.#review());
    // A timer set for midnight would be late after a sleep, and wrong after a journey.
    this.#calendar = setInterval(() => this.#turnDay(), 1000);
  }

  /** Whether the node, as last seen, has groups at all. */
  get supported() {
    return this.#session.can("follow");
  }

  get offline() {
    return ["offline", "missing"].includes(this.#session.view.status.kind);
  }

  /** The save's groups, or null until the server has listed them. Their views may be yet to come. */
  get ids() {
    const { access } = this.#session.view;
    const ids = access && (access.groups ?? []).map(({ group }) => group);
    return ids?.filter((id) => !this.ending(id)) ?? null;
  }

  /** Those of `ids` that have been shown. */
  get all() {
    return (this.ids ?? []).flatMap((id) => this.get(id) ?? []);
  }

  /** @param {string} id */
  get(id) {
    return this.#groups.get(id);
  }

  /**
   * Why the player is out of a group, if that happened while this page was open.
   * @param {string} id
   */
  ending(id) {
    const [ending, me] = [this.#endings.get(id), this.#memberIn(id)];
    // Joining again gives a new id.
    return me && me !== ending?.me ? undefined : ending;
  }

  /**
   * Calls `listener` now and after each change, and returns the way to stop.
   * @param {() => void} listener
   */
  subscribe(listener) {
    this.#listeners.add(listener);
    listener();
    return () => void this.#listeners.delete(listener);
  }

  /**
   * Asks for a group's live boards, until the function that it returns is called.
   * @param {string} id
   * @param {string} [day] Whose daily's boards, if not today's.
   */
  watch(id, day) {
    const watch = { boards: id, day };
    this.#rewatch([...this.#watches, watch]);
    return () => this.#rewatch(this.#watches.filter((each) => each !== watch));
  }

  /**
   * @param {string} group
   * @param {Extract<import("../sync/wire.js").Request, { type: "group" }>["ask"]} ask
   */
  ask(group, ask) {
    return this.#session.request({ type: "group", group, ask });
  }

  close() {
    clearInterval(this.#calendar);
  }

  /** @param {{ boards: string, day?: string }[]} watches */
  #rewatch(watches) {
    const before = this.#watches.at(-1);
    this.#watches = watches;
    if (before && JSON.stringify(before) !== JSON.stringify(watches.at(-1))) {
      this.#amend(before.boards, { live: NO_BOARDS });
    }
    this.#follow();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "welcome") {
      this.#asked = "";
      this.#outdate();
    } else if (message.type === "group") {
      const view = message.group;
      const me = this.#memberIn(view.id);
      if (!me) return;
      const live = this.get(view.id)?.live ?? NO_BOARDS;
      this.#groups.set(view.id, { view, me, current: true, live });
      this.#endings.delete(view.id);
      this.unavailable.delete(view.id);
    } else if (message.type === "group-unavailable") {
      this.unavailable.add(message.group);
      this.#amend(message.group, { current: false });
    } else if (message.type === "live") {
      const { group, race, daily } = message;
      if (group === this.#watches.at(-1)?.boards) this.#amend(group, { live: { race, daily } });
    } else if (message.type === "group-ended") {
      this.#end(message.group, message.cause);
    } else return;
    this.#publish();
  }

  /** Brings the groups into line with the session's view. */
  #review() {
    const { access } = this.#session.view;
    const told = JSON.stringify([access && (access.groups ?? []), this.offline, this.supported]);
    const changed = told !== this.#told;
    this.#told = told;
    if (changed) {
      // The tab has turned to another save, which may be in the same groups.
      if (!access) for (const map of [this.#groups, this.#endings]) map.clear();
      for (const [id, { me }] of this.#groups) {
        if (this.#memberIn(id) !== me) this.#end(id, "left");
      }
      if (this.offline) this.#outdate();
    }
    this.#follow();
    if (changed) this.#publish();
  }

  #turnDay() {
    this.#follow();
    const today = dayAt(Date.now());
    if (today === this.#today) return;
    this.#today = today;
    // Without a connection no new table comes, and the old one must not go on being called today's.
    for (const id of this.#groups.keys()) this.#amend(id, {});
    this.#publish();
  }

  #follow() {
    const memberships = this.#session.view.access?.groups;
    if (!this.supported || !(memberships || this.#asked)) return;
    const follow = { today: dayAt(Date.now()), ...this.#watches.at(-1) };
    const asked = JSON.stringify([follow, memberships]);
    if (asked !== this.#asked && this.#session.send({ type: "follow", ...follow })) {
      this.#asked = asked;
    }
  }

  /** @param {string} id */
  #memberIn(id) {
    return this.#session.view.access?.groups?.find(({ group }) => group === id)?.member;
  }

  /** @type {(id: string, cause: Ending) => void} */
  #end(id, cause) {
    const { view, me = this.#memberIn(id) } = this.get(id) ?? {};
    if (!this.ending(id)) this.#endings.set(id, { cause, name: view?.name, me });
    this.#groups.delete(id);
  }

  #outdate() {
    for (const id of this.#groups.keys()) this.#amend(id, { current: false });
  }

  /** @type {(id: string, changes: Partial<Group>) => void} */
  #amend(id, changes) {
    const group = this.get(id);
    if (group) this.#groups.set(id, { ...group, ...changes });
  }

  #publish() {
    for (const listener of [...this.#listeners]) listener();
  }
}
