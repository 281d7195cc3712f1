// Makes a double tap on a button act once. For a moment after a press, an invisible shield lies
// where it landed, so the second tap reaches neither that button nor whatever it has opened.
// A button that is meant to be pressed again and again, such as Undo, has `data-repeats`.
// Anything else that acts as a button has `data-once`.

import { h, style } from "./dom.js";

/** The usual limit of a double click. */
const SHIELD_MS = 500;

/** @type {HTMLElement | undefined} */
let shield;

/** @param {EventTarget | null} target */
const actsOnce = (target) =>
  target instanceof Element &&
  (target.matches("dialog") ||
    target.closest("button, a, summary, [data-once]")?.matches(":not([data-repeats])"));

/** Call once. */
export function guardPresses() {
  let finger = false;
  addEventListener(
    "pointerdown",
    (event) => {
      finger = event.pointerType !== "mouse";
    },
    true,
  );
  addEventListener(
    "click",
    // A click by keyboard or screen reader has no count, and no place.
    (event) => event.detail > 0 && actsOnce(event.target) && raiseShield(event, finger),
    true,
  );
  // A key that is held down presses whatever has the focus next.
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && actsOnce(event.target)) event.preventDefault();
  });
}

/**
 * @param {MouseEvent} event
 * @param {boolean} finger Which lands less exactly than a mouse.
 */
function raiseShield({ clientX, clientY }, finger) {
  shield?.remove();
  const raised = h("div", {
    class: "shield",
    onmousedown: (event) => event.preventDefault(),
    // With a listener, a phone does not pass the tap to a button nearby.
    onclick: (event) => event.stopPropagation(),
  });
  const size = finger ? "56px" : "16px";
  shield = style(raised, { left: `${clientX}px`, top: `${clientY}px`, width: size, height: size });
  keepShieldOnTop();
  raised.animate(null, SHIELD_MS).onfinish = () => {
    raised.remove();
    if (shield === raised) shield = undefined;
  };
}

/** Nothing outside a modal dialog takes presses, so call this when one opens or closes. */
export function keepShieldOnTop() {
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  if (shield) (dialog ?? document.body).append(shield);
}
