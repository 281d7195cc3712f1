// Race friends: from nothing to an open lobby in one press. A player who has groups is offered those.

import { groupsOf } from "../../groups/groups.js";
import { randomId } from "../../sync/storage.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { ask, puzzleList } from "../parts/data.js";
import { nameOfPlace } from "../parts/frame.js";
import { obstacle } from "../parts/group-obstacle.js";
import { Screen } from "../parts/screen.js";
import { aside, scene } from "../parts/widgets.js";
import { nameField } from "../parts/your-name.js";
import { raceCard } from "./card.js";
import { raceChoice, startRace } from "./setup.js";

/** @import { PuzzleList } from "../../sync/wire.js" */

/** The most characters in a group's name. */
const LONGEST_NAME = 40;

/**
 * `wanted`, cut to fit, and numbered if the player has a group of that name already.
 * @type {(wanted: string, taken: string[]) => string}
 */
function unusedName(wanted, taken) {
  for (let number = 1; ; number++) {
    const suffix = number > 1 ? ` ${t("race.number", { number })}` : "";
    const name = [...wanted].slice(0, LONGEST_NAME - suffix.length).join("") + suffix;
    if (!taken.includes(name)) return name;
  }
}

/** @param {import("../../shell/router.js").Context} context */
export function show(context) {
  const groups = groupsOf(context.session);
  const screen = new Screen(context, nameOfPlace("race-friends"));
  // One for the page, so that pressing again after a lost answer makes no second group.
  const nonce = randomId();
  let founding = false;
  screen.closed.then(groups.subscribe(draw));

  function draw() {
    const { ids, all, offline, supported } = groups;
    if (founding) return;
    if (!supported) return screen.show(scene("upset", h("p", {}, t("sync.unsupported"))));
    if (ids?.length === 0) return askForName();
    if (!all.length) {
      const words = t(offline ? "common.needs-connection" : "pages.loading");
      return screen.show(h("p", { class: "loading", role: "status" }, words));
    }
    screen.show(
      h("p", {}, t("race.friends.choose")),
      all.map((group) => raceCard(context, screen, group, h("bdi", {}, group.view.name))),
      screen.button(t("race.friends.others"), askForName),
    );
  }

  function askForName() {
    founding = true;
    screen.load(() => puzzleList(context.session), drawForm);
  }

  /** @param {PuzzleList} list */
  function drawForm(list) {
    const [field, choice] = [nameField(context, screen), raceChoice(list)];
    const taken = groups.all.map(({ view }) => view.name);
    const onsubmit = screen.action(async () => {
      const yourName = field.input.value.trim();
      const name = unusedName(t("race.friends.group", { name: yourName }), taken);
      const request = /** @type {const} */ ({ type: "new-group", nonce, name, yourName });
      const { group } = await ask(context.session, request, "joined");
      await startRace(context, group, choice.wanted());
      if (screen.isOpen) await context.open("race", group, { replace: true });
    });
    screen.show(
      obstacle(context, screen),
      h(
        "form",
        { class: "stack", onsubmit },
        h("p", {}, t("race.friends.intro")),
        field.element,
        choice.parts,
        h("button", { class: "button primary pinned" }, t("race.open-lobby")),
        aside(t("race.friends.note")),
      ),
    );
  }
}
