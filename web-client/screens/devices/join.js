// Joining another save, by pairing link, short code or recovery code. Nothing is spent until the
// player has seen what carries over and what ends, and has agreed.

import { api } from "../../ui/api.js";
import { h } from "../../ui/dom.js";
import { formatList } from "../../ui/format.js";
import { namePuzzle } from "../../ui/names.js";
import { t } from "../../ui/text.js";
import { messageOf, Screen } from "../parts/screen.js";
import { aside, scene } from "../parts/widgets.js";
import { codeForm } from "./code-form.js";
import { nameDevice } from "./device-name.js";

/** @import { Joined } from "../../sync/wire.js" */
/** @import { ApiError } from "../../ui/api.js" */

/** Longer than a short code, however it is spaced. */
const LONG_CODE = 20;

/** @type {Screen | undefined} */
let latest;

/** Whether the player is on the way into another save: a pairing link is waiting, or on show. */
export const isJoining = () => location.hash.startsWith("#pair=") || latest?.isOpen === true;

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {string | { key: string }} [given] A typed code is wrapped, to keep it out of the address.
 */
export function show(context, given) {
  if (!given) return context.open("devices", null, { replace: true });
  const { session, notify } = context;
  const screen = new Screen(context, t("devices.join"));
  latest = screen;
  let key = typeof given === "string" ? given : given.key;
  let typed = typeof given !== "string";
  /** Set once Join has been pressed: it may have gone through, whatever came back. */
  let joining = false;

  /** @type {(confirm: boolean) => Promise<Joined>} */
  const call = (confirm) => api("api/join", { key, confirm });
  /** @type {(error: ApiError) => ApiError} */
  const badKeyOnly = (error) => {
    if (error.code !== "bad_key") throw error;
    return error;
  };
  const preview = () =>
    joining ||
    screen.load(
      () => call(false).catch(badKeyOnly),
      (found) => (found instanceof Error ? drawWrong(found) : draw(found)),
    );
  preview();
  // Edits that were still waiting change what there is to bring along.
  if (session.view.status.waiting) screen.onChange(({ status }) => status.waiting === 0, preview);

  async function join() {
    const { waiting, kind } = session.view.status;
    if (waiting && kind !== "missing") throw new Error(t("devices.join.waiting"));
    const again = joining;
    joining = true;
    try {
      await call(true);
    } catch (cause) {
      const error = /** @type {ApiError} */ (cause);
      if (error.code === "offline") throw new Error(t("devices.join.unanswered"));
      // The new cookie can arrive although the rest of its answer does not.
      if (!(again && isOwnSave(error))) throw error;
    }
    context.open("board");
    session.reconnect();
    notify(t("devices.join.done"));
  }

  /** @param {ApiError} error */
  function drawWrong(error) {
    const isLink = !typed || key.includes("=");
    const kind = isLink ? "link" : key.length > LONG_CODE ? "recovery" : "code";
    const text = isOwnSave(error) ? messageOf(error) : t(`devices.join.wrong.${kind}`);
    const correct = (/** @type {string} */ code) => {
      key = code;
      typed = true;
      preview();
    };
    screen.show(
      scene("upset", h("p", { role: "alert" }, text)),
      codeForm(correct, isLink ? "" : key),
    );
  }

  /** @param {Joined} preview */
  function draw({ already, solves, boards, leftBehind, leaving, groups, groupsLeftBehind }) {
    if (already) {
      return screen.show(
        scene("happy", h("p", {}, t("devices.join.already"))),
        aside(t("devices.join.already.works")),
        screen.button(t("devices.join.back"), () => context.open("board"), "primary"),
      );
    }
    const brought = solves && boards ? "both" : solves ? "solves" : "boards";
    /** @type {(key: string, names?: string[]) => string | false} */
    const naming = (key, names = []) =>
      names.length > 0 && t(key, { count: names.length, names: formatList(names) });
    const losses = [
      naming(
        "devices.join.left-behind",
        leftBehind.map((name) => namePuzzle({ name })),
      ),
      groupsLeftBehind && t("devices.join.groups-left", { count: groupsLeftBehind }),
      leaving?.links && t("devices.join.links-end"),
      leaving?.recovery && t("devices.join.recovery-ends"),
      naming("devices.join.devices-stay", leaving?.devices.map(nameDevice)),
    ].flatMap((text) => (text ? h("li", {}, text) : []));
    screen.show(
      scene("calm", h("p", {}, t("devices.join.lead"))),
      solves + boards > 0 &&
        h("p", { class: "callout good" }, t(`devices.join.brings.${brought}`, { solves, boards })),
      !!groups && h("p", { class: "callout good" }, t("devices.join.groups", { count: groups })),
      losses.length > 0 && h("div", { class: "callout bad" }, h("ul", { class: "points" }, losses)),
      aside(t("devices.join.own-only")),
      h(
        "div",
        { class: "actions" },
        screen.button(t("common.cancel"), () => screen.close()),
        screen.button(t("devices.join.agree"), join, "primary"),
      ),
    );
  }
}

/** @param {ApiError} error */
const isOwnSave = (error) => error.phraseKey === "error.bad-key-own";
