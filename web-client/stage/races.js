// A group's races on a projector or a stream: the lobby, the countdown, every board and the podium.

import { Boards } from "../race/boards.js";
import { RaceClock } from "../race/clock.js";
import { countdown } from "../race/countdown.js";
import { Roster } from "../race/lobby.js";
import { describeRace } from "../race/racers.js";
import { podium, results, score } from "../race/results.js";
import { Watcher } from "../race/watcher.js";
import { loadArea } from "../shell/areas.js";
import { fill, h, set } from "../ui/dom.js";
import { t } from "../ui/text.js";
import { stageNotice } from "./notice.js";

/** @import { GroupView } from "../sync/wire.js" */

const TICK_MS = 200;

/**
 * @param {HTMLElement} root Fills the window.
 * @param {string} key The watch link's.
 * @param {import("../ui/stage-address.js").StageOptions["cues"]} cues
 */
export async function show(root, key, cues) {
  await loadArea("race");
  await loadArea("race-stage");
  const [head, body] = [h("header", { class: "stage-card" }), h("div", { class: "race-scene" })];
  const outage = h("span", { class: "race-left", role: "status" }, t("race-stage.reconnecting"));
  const [roster, clock] = [new Roster(), new RaceClock()];
  const boards = new Boards(() => body.clientHeight);
  const watcher = new Watcher(location.href, key, draw);
  let [headDrawn, bodyDrawn] = ["", ""];
  fill(root, h("div", { class: "race-stage" }, head, body));
  draw();
  setInterval(tick, TICK_MS);

  function tick() {
    const race = watcher.view?.race;
    clock.draw(race?.state === "running" ? race : null, watcher.now());
  }

  function draw() {
    const view = watcher.ended ? null : watcher.view;
    const about = view?.race && describeRace(view.race);
    set(head, { hidden: !view });
    set(outage, { hidden: watcher.current });
    if (view && headDrawn !== view.name + about) {
      headDrawn = view.name + about;
      const name = h("h1", {}, h("bdi", {}, view.name));
      fill(head, name, h("p", {}, about), outage, clock.left, clock.time);
    }
    tick();
    if (view) boards.draw(view, watcher.live, { cues });
    const drawn = JSON.stringify([watcher.ended, view && sceneKey(view)]);
    if (drawn === bodyDrawn) return;
    bodyDrawn = drawn;
    set(body, { "data-state": view?.race?.state });
    const absent = watcher.ended ? "race-stage.ended" : "race-stage.connecting";
    fill(body, view ? scene(view) : stageNotice(t(absent)));
  }

  /** @param {GroupView} view */
  function scene(view) {
    const { race } = view;
    if (!race) return stageNotice(t("race-stage.none"));
    if (race.state === "running") return boards.element;
    /** @param {...import("../ui/dom.js").Child} children */
    const card = (...children) => h("div", { class: "stage-card" }, children);
    if (race.state === "countdown") return card(countdown(view, race, watcher.now));
    const totals = score(view, race);
    const waiting = h("h2", {}, t("race.lobby.count", { count: race.racers.length }));
    const cards =
      race.state === "lobby"
        ? [card(waiting, roster.draw(view))]
        : [card(podium(view, race)), card(results(view, race))];
    return [...cards, totals && card(totals)];
  }
}

/**
 * What a scene depends on, so that nothing else starts its movements again.
 * @param {GroupView} view
 */
function sceneKey({ race, members, here }) {
  if (race?.state === "lobby") return [race, members, here];
  return race?.state === "over" ? [race.racers, race.score, members] : [race?.number, race?.state];
}
