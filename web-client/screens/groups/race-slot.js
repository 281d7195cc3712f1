// Where a group's page shows its race: above the table while one is on, and otherwise beside it.

import { loadArea } from "../../shell/areas.js";
import { h } from "../../ui/dom.js";
import { loadLate } from "../../ui/late.js";
import { raceCard } from "../race/card.js";

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {import("../parts/group-screen.js").GroupScreen} screen
 */
export function raceSlot(context, screen) {
  const [above, beside] = [h("div", { class: "race-slot" }), h("div", { class: "race-slot" })];
  let [worded, drawn] = [false, ""];
  function draw() {
    const { group } = screen;
    if (!worded || !group) return;
    const { race, members } = group.view;
    const now = JSON.stringify([race, race && members]);
    if (now === drawn) return;
    drawn = now;
    const [used, spare] = race && race.state !== "over" ? [above, beside] : [beside, above];
    screen.refill(used, raceCard(context, screen, group));
    screen.refill(spare);
  }
  loadLate(async () => loadArea("race"), true).then((loaded) => {
    worded = loaded !== null;
    draw();
  });
  return { above, beside, draw };
}
