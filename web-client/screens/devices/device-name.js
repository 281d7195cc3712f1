// A device's name, which the server stores in English, in the reader's language.

import { t } from "../../ui/text.js";

/** @param {string} name `Firefox on Linux`, or `A browser`. */
export function nameDevice(name) {
  const [stored, system] = name.split(" on ");
  const browser = stored === "A browser" ? t("devices.name.unknown") : stored;
  return system ? t("devices.name", { browser, system }) : browser;
}
