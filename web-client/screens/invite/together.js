// Play together: an invitation that follows the host from puzzle to puzzle, or stays on one.

import { h } from "../../ui/dom.js";
import { namePuzzle } from "../../ui/names.js";
import { t } from "../../ui/text.js";
import { ask } from "../parts/data.js";
import { handover } from "../parts/links.js";
import { aside, choices } from "../parts/widgets.js";
import { endButton } from "./controls.js";

/** @import { View } from "../../sync/types.js" */
/** @import { MakePanel } from "../invite.js" */

/**
 * Why the board on show cannot be solved together, if it cannot.
 * @param {View} view
 */
const obstacle = ({ puzzle, solved }) =>
  puzzle?.origin.kind === "race" ? "race" : solved ? "solved" : null;

/** @param {View} view */
const facts = (view) =>
  String([view.puzzle?.id, obstacle(view), view.access?.invitation, view.access?.lasting]);

/** @type {MakePanel} */
export async function togetherPanel(tools) {
  const { context, screen, replace } = tools;
  const { session } = context;
  const { view } = session;
  const { invitation, lasting = false } = view.access ?? {};
  const why = obstacle(view);
  const moves = session.can("lasting");
  if (lasting && why !== "race") return linkPanel(true)(tools);
  if (!why && !invitation) return linkPanel(moves)(tools);
  if (!why && invitation === view.puzzle?.id) return linkPanel(false)(tools);

  // Guests are never taken from their puzzle unasked.
  const onward = why
    ? why === "solved" && screen.button(t("play.win.next"), () => context.open("next"), "primary")
    : screen.button(t("invite.together.move"), () => replace(linkPanel(false)), "primary");
  const state = why ?? (moves ? "elsewhere" : "elsewhere-old");
  const then = facts(view);
  return {
    content: [
      h("p", {}, t(`invite.together.${state}`)),
      h("div", { class: "actions" }, invitation && endButton(tools, "together"), onward),
    ],
    holds: (now) => facts(now) === then,
  };
}

/** @type {(lasting: boolean) => MakePanel} */
const linkPanel = (lasting) => async (tools) => {
  const { context, screen, replace } = tools;
  const { session } = context;
  const { puzzle } = session.view;
  const moves = session.can("lasting");
  const link = await ask(session, { type: "invite", ...(moves && { lasting }) }, "link");

  const length = lasting ? "evening" : "puzzle";
  const choice = choices(
    t("invite.together.length"),
    ["evening", "puzzle"].map((each) => [each, t(`invite.together.length.${each}`)]),
    () => {},
  );
  choice.check(length);
  for (const input of choice.element.querySelectorAll("input")) {
    input.dataset.key = input.value;
    // As with a switch, the choice moves only once the server has agreed.
    input.onclick = input.checked ? null : screen.action(() => replace(linkPanel(!lasting)));
  }
  const terms = t(`invite.together.terms.${length}`, { name: puzzle && namePuzzle(puzzle) });
  return {
    content: [
      ...handover(t("invite.together.link"), link, h("p", {}, terms)),
      // This puzzle only would offer a solved board for solving.
      moves && !obstacle(session.view) && choice.element,
      aside(t("invite.together.rank")),
      endButton(tools, "together"),
    ],
    holds: (view) =>
      lasting
        ? Boolean(view.access?.lasting)
        : !view.access?.lasting &&
          view.access?.invitation === puzzle?.id &&
          view.puzzle?.id === puzzle?.id,
  };
};
