// Home: the way to every other place.

import { h } from "../ui/dom.js";
import { t } from "../ui/text.js";
import { nameOfPlace, PLACES } from "./parts/frame.js";
import { Screen } from "./parts/screen.js";
import { linkRow } from "./parts/widgets.js";

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const rows = PLACES.filter(([name]) => context.mayOpen(name)).map(([name]) =>
    linkRow(nameOfPlace(name), () => context.open(name)),
  );
  new Screen(context, t("common.name")).show(h("ul", { class: "list" }, rows));
}
