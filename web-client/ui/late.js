// Loading code after the first board, over a network that may fail at any moment.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { t } from "./text.js";

const LOAD_RETRY_MS = 2000;

/** @type {import("./dialog.js").Dialog | undefined} */
let reloadDialog;

/**
 * Gives what `load` gives, or null if only a reload can help, which it then offers: some browsers
 * never repeat a failed import, and the server keeps only its current release's files.
 * @template T
 * @param {() => Promise<T>} load
 * @param {boolean} [patient] Without a connection, waits for one instead of rejecting.
 * @returns {Promise<T | null>}
 */
export async function loadLate(load, patient) {
  try {
    return await load();
  } catch {
    while (!(await serverAnswers())) {
      if (!patient) throw new Error(t("common.needs-connection"));
      await new Promise((resolve) => setTimeout(resolve, LOAD_RETRY_MS));
    }
    return load().catch(offerReload);
  }
}

/** The service worker answers only GET, so this reaches the network. */
function serverAnswers() {
  return fetch("./", { method: "HEAD" }).then(
    ({ ok }) => ok,
    () => false,
  );
}

function offerReload() {
  reloadDialog?.close();
  reloadDialog = openDialog(t("common.reload.title"), [
    h("p", {}, t("common.reload.why")),
    h("button", { class: "button primary", onclick: () => location.reload() }, t("common.reload")),
  ]);
  return null;
}
