// Loading code after the first board, over a network that may fail at any moment.

import { notify, reviewNotice } from "./notices.js";
import { t } from "./text.js";

const LOAD_RETRY_MS = 2000;
const SILENCE_MS = 10_000;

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
    return await watchLoad(load());
  } catch {
    while (!(await serverAnswers())) {
      if (!patient) throw new Error(t("common.needs-connection"));
      await new Promise((resolve) => setTimeout(resolve, LOAD_RETRY_MS));
    }
    return watchLoad(load()).catch(() => offerReload());
  }
}

/**
 * Offers a reload for as long as a load is overdue, since an import has no deadline and cannot be
 * called off.
 * @template T
 * @param {Promise<T>} loading
 */
export function watchLoad(loading) {
  let waiting = true;
  const timer = setInterval(() => offerReload(() => waiting), SILENCE_MS);
  return loading.finally(() => {
    waiting = false;
    clearInterval(timer);
    reviewNotice();
  });
}

/** The service worker answers only GET, so this reaches the network. */
function serverAnswers() {
  return fetch("./", { method: "HEAD", signal: AbortSignal.timeout(SILENCE_MS) }).then(
    ({ ok }) => ok,
    () => false,
  );
}

/** @param {() => boolean} [holds] */
function offerReload(holds) {
  const run = () => location.reload();
  notify(t("common.reload.why"), { label: t("common.reload"), run, holds });
  return null;
}
