// The words for a group that the player has lost while the page was open.

import { isolated } from "../../ui/person.js";
import { t } from "../../ui/text.js";

/**
 * @param {import("../../groups/groups.js").Groups} groups
 * @param {string} id
 */
export function endingText(groups, id) {
  const { cause, name = "" } = groups.ending(id) ?? {};
  return t("groups.ended", { cause, name: isolated(name) });
}
