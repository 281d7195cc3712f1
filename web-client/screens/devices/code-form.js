// A place to type a code from another device, or a recovery code.

import { h } from "../../ui/dom.js";
import { t } from "../../ui/text.js";

/**
 * @param {(code: string) => unknown} submit
 * @param {string} value A code to correct.
 */
export function codeForm(submit, value = "") {
  const field = h("input", {
    class: "field",
    value,
    required: true,
    placeholder: t("devices.code.placeholder"),
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "go",
    "data-key": "code",
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit(field.value.trim());
  };
  return h(
    "form",
    { class: "field-row", onsubmit },
    h("label", { class: "labelled" }, t("devices.code"), field),
    h("button", { class: "button" }, t("devices.code.continue")),
  );
}
