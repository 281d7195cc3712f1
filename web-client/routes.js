// Every screen, by its name in the address, and who may open it. The server enforces the same limits.

/** @import { Role } from "./sync/wire.js" */

/**
 * @typedef {object} Route
 * @property {() => Promise<{ show: Function }>} load Its module, with `show(context, argument)`.
 * @property {Role[]} [roles] Anyone may open one that names none.
 * @property {boolean} [past] It shows other boards or times, which a link to the board alone does not.
 * @property {string} [area] Names its file in each folder of text/, and in screens/styles. By default `pages`.
 * @property {"step" | "action"} [kind] By default it is a place, with an address. A step has one
 *   too, but Back does not return to it. An action has none: it asks or does something in place.
 */

/** @type {Role[]} */
const PLAYER = ["player"];
/** @type {Role[]} */
const VIEWERS = ["player", "spectator"];
const GROUP = { roles: PLAYER, area: "groups" };
const RACE = { ...GROUP, area: "race" };

/** @satisfies {Record<string, Route>} */
export const ROUTES = {
  menu: { load: () => import("./play/extras/menu.js"), area: "extras", kind: "action" },
  keys: { load: () => import("./play/extras/keys.js"), area: "extras", kind: "action" },
  reset: { load: () => import("./play/extras/reset.js"), area: "extras", kind: "action" },

  home: { load: () => import("./screens/home.js") },
  puzzles: { load: () => import("./screens/puzzles.js"), roles: VIEWERS, past: true },
  new: { load: () => import("./screens/new.js"), roles: PLAYER },
  calendar: { load: () => import("./screens/calendar.js"), roles: VIEWERS, past: true },
  daily: { load: () => import("./screens/daily.js"), roles: PLAYER, kind: "step" },
  morning: { load: () => import("./screens/morning.js"), roles: PLAYER, kind: "action" },
  missing: { load: () => import("./screens/missing.js"), kind: "action" },
  result: { load: () => import("./screens/result.js"), roles: PLAYER },
  stats: { load: () => import("./screens/stats.js"), roles: VIEWERS, past: true },
  solves: { load: () => import("./screens/solves.js"), roles: VIEWERS, past: true },
  invite: { load: () => import("./screens/invite.js"), roles: PLAYER, area: "invite" },
  "guest-name": {
    load: () => import("./screens/guest-name.js"),
    roles: ["guest"],
    area: "invite",
    kind: "action",
  },
  send: { load: () => import("./screens/send.js") },
  settings: { load: () => import("./screens/settings.js") },
  "how-to-play": { load: () => import("./screens/how-to-play.js") },
  feedback: { load: () => import("./screens/feedback.js") },

  replay: { load: () => import("./screens/learn/replay.js"), roles: VIEWERS, area: "learn" },
  levels: {
    load: () => import("./screens/learn/levels.js"),
    roles: VIEWERS,
    past: true,
    area: "learn",
  },
  level: {
    load: () => import("./screens/learn/level.js"),
    roles: PLAYER,
    area: "learn",
    kind: "step",
  },
  lesson: { load: () => import("./screens/learn/lesson.js"), area: "learn" },
  chapter: { load: () => import("./screens/learn/chapter.js"), roles: PLAYER, area: "learn" },
  next: {
    load: () => import("./screens/learn/next.js"),
    roles: PLAYER,
    area: "learn",
    kind: "action",
  },

  own: { load: () => import("./screens/make/own.js"), roles: PLAYER, area: "make" },
  screenshot: { load: () => import("./screens/make/screenshot.js"), roles: PLAYER, area: "make" },
  editor: { load: () => import("./screens/make/editor.js"), roles: PLAYER, area: "make" },
  puzzle: {
    load: () => import("./screens/make/shared-puzzle.js"),
    roles: PLAYER,
    area: "make",
    kind: "step",
  },

  "new-group": { load: () => import("./screens/groups/new-group.js"), ...GROUP },
  group: { load: () => import("./screens/groups/join.js"), ...GROUP },
  table: { load: () => import("./screens/groups/table.js"), ...GROUP },
  members: { load: () => import("./screens/groups/members.js"), ...GROUP },
  playing: { load: () => import("./screens/groups/playing.js"), ...GROUP },
  beside: { load: () => import("./screens/groups/beside.js"), ...GROUP },
  "race-friends": { load: () => import("./screens/race/friends.js"), ...RACE },
  race: { load: () => import("./screens/race/page.js"), ...RACE },
  "follow-groups": {
    load: () => import("./screens/follow-groups.js"),
    area: "groups",
    kind: "action",
  },

  devices: { load: () => import("./screens/devices/devices.js"), roles: PLAYER, area: "devices" },
  "add-device": {
    load: () => import("./screens/devices/add-device.js"),
    roles: PLAYER,
    area: "devices",
  },
  pair: {
    load: () => import("./screens/devices/join.js"),
    roles: PLAYER,
    area: "devices",
    kind: "step",
  },
  privacy: { load: () => import("./screens/devices/privacy.js"), area: "devices" },
  ended: { load: () => import("./screens/devices/ended.js"), area: "devices", kind: "action" },
};

/** @typedef {keyof typeof ROUTES | "board"} ScreenName */
