// The ways in which a file reaches a page: chosen, dropped anywhere on it, or pasted.

import { h, set } from "../../ui/dom.js";

/**
 * @param {import("../parts/screen.js").Screen} screen
 * @param {(file: File) => unknown} take
 * @param {string} [accept] The kinds of file that the chooser offers.
 * @returns {HTMLInputElement} The chooser, to be put on the page and clicked.
 */
export function listenForFiles(screen, take, accept) {
  const leaving = new AbortController();
  /** @type {<Type extends keyof DocumentEventMap>(type: Type, listener: (event: DocumentEventMap[Type]) => void) => void} */
  const on = (type, listener) =>
    document.addEventListener(type, listener, { signal: leaving.signal });
  /** @param {boolean} dropping */
  const light = (dropping) => set(document.body, { "data-dropping": dropping });
  /** @type {(event: Event, files?: FileList) => void} */
  const receive = (event, files) => {
    light(false);
    if (!files?.[0]) return;
    event.preventDefault();
    take(files[0]);
  };

  on("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    light(true);
  });
  on("dragleave", () => light(false));
  on("drop", (event) => receive(event, event.dataTransfer?.files));
  on("paste", (event) => {
    // A spreadsheet copies its cells as a picture too, but a text box wants their text.
    const wantsText = event.target instanceof HTMLTextAreaElement;
    if (!wantsText || !event.clipboardData?.getData("text/plain"))
      receive(event, event.clipboardData?.files);
  });
  screen.closed.then(() => {
    leaving.abort();
    light(false);
  });

  const chooser = h("input", { type: "file", accept, hidden: true });
  chooser.onchange = (event) => {
    receive(event, chooser.files ?? undefined);
    // Lets the same file be chosen again, after it has been mended.
    chooser.value = "";
  };
  return chooser;
}
