// A place to type a code from another device, or a recovery code.

import { h } from "../../ui/dom.js";

/** @param {import("../../shell/router.js").Context} context */
export function codeForm(context) {
  const field = h("input", {
    class: "field",
    required: true,
    placeholder: "Pairing or recovery code",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    context.open("pair", { key: field.value.trim() });
  };
  return h(
    "form",
    { class: "field-row", onsubmit },
    h("label", { class: "labelled" }, "Have a code?", field),
    h("button", { class: "button" }, "Continue"),
  );
}
