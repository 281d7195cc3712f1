// Send feedback: a message for the site's host, with the current board attached.

import { api } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { namePuzzle } from "../ui/names.js";
import { t } from "../ui/text.js";
import { puzzlePicture } from "./parts/puzzle-picture.js";
import { Screen } from "./parts/screen.js";
import { aside, caption, scene } from "./parts/widgets.js";

/** Outlasts the screen, so that going to look at the board loses nothing. */
let unsent = "";

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const screen = new Screen(context, t("pages.place.feedback"));
  const { puzzle, board } = context.session.view;
  const oninput = () => {
    unsent = field.value;
  };
  const field = h("textarea", { class: "field letter", rows: 5, required: true, oninput }, unsent);
  const attach = h("input", { type: "checkbox", class: "switch", checked: true });

  const send = async () => {
    const attached =
      attach.checked && puzzle && board ? { rows: puzzle.rows, marks: board.marks } : null;
    await api("api/feedback", { text: field.value, board: attached });
    unsent = "";
    screen.show(
      scene("happy", h("p", { role: "status" }, t("pages.feedback.thanks"))),
      screen.button(t("pages.done"), () => screen.close(), "primary"),
    );
  };
  screen.show(
    scene("calm", h("p", {}, t("pages.feedback.lead"))),
    h(
      "form",
      { class: "stack", onsubmit: screen.action(send) },
      h("label", { class: "labelled" }, t("pages.feedback.message"), field),
      puzzle &&
        h(
          "label",
          { class: "card row" },
          h("span", { class: "stamp" }, puzzlePicture(puzzle, board)),
          caption(t("pages.feedback.attach"), namePuzzle(puzzle)),
          attach,
        ),
      aside(t("pages.feedback.reader")),
      h("button", { class: "button primary" }, t("pages.feedback.send")),
    ),
  );
}
