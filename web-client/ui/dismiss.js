// How Back dismisses dialogs. The first board needs this much of them, and loads the rest late.

/** @type {() => unknown} */
export let awaitBack = () => {};

/** @param {() => unknown} listener Called whenever there is a dialog for Back to close. */
export function whenDialogOpens(listener) {
  awaitBack = listener;
}

/** Closes the top dialog that can be dismissed, and says whether there was one. */
export function closeTopDialog() {
  const open = /** @type {HTMLDialogElement[]} */ ([
    ...document.querySelectorAll("dialog[open][data-dismissible]"),
  ]);
  open.at(-1)?.close();
  if (open.length > 1) awaitBack();
  return open.length > 0;
}
