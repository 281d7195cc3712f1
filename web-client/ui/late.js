// Loading code after the first board, over a network that may fail at any moment.

import { notify } from "./notices.js";
import { t } from "./text.js";

const LOAD_RETRY_MS = 2000;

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
  notify(t("common.reload.why"), { label: t("common.reload"), run: () => location.reload() });
  return null;
}
