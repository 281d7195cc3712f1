// Starts the stage: a watch link's board, or a group's race, for a stream or a projector. It reads
// all that it needs from its address, keeps nothing in the browser and takes no input.

import { loadArea } from "./shell/areas.js";
import { stageNotice } from "./stage/notice.js";
import { StageView } from "./stage/view.js";
import { fill, set } from "./ui/dom.js";
import { readStageAddress } from "./ui/stage-address.js";
import { t } from "./ui/text.js";

/** Nobody sits at a stage, so one that failed to load tries again by itself. */
const RELOAD_MS = 5000;

const root = /** @type {HTMLElement} */ (document.querySelector("main"));
const { watch, races, ...options } = readStageAddress(location.hash);
set(document.documentElement, {
  "data-theme": options.theme,
  "data-transparent": options.transparent,
});
addEventListener("hashchange", () => location.reload());

async function start() {
  if (races) return (await import("./stage/races.js")).show(root, races, options.cues);
  if (!watch) return fill(root, stageNotice(t("stage.no-key")));
  await loadArea("extras");
  return new StageView(root, watch, options);
}

/** A reload without a server would end on the browser's error page, and stay there. */
async function reloadWhenServed() {
  const page = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (page?.ok) location.reload();
  else setTimeout(reloadWhenServed, RELOAD_MS);
}

start().catch((error) => {
  reportError(error);
  setTimeout(reloadWhenServed, RELOAD_MS);
});
