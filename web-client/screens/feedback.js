// Send feedback: a message for the site's host, with the current board attached.

import { api } from "../ui/api.js";
import { h } from "../ui/dom.js";
import { thumbnail } from "../ui/thumbnail.js";
import { Screen } from "./parts/screen.js";
import { aside, caption, scene } from "./parts/widgets.js";

/** Outlasts the screen, so that a stray press outside it loses nothing. */
let unsent = "";

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const screen = new Screen(context, "Send feedback");
  const { puzzle, board } = context.session.view;
  const oninput = () => {
    unsent = field.value;
  };
  const field = h("textarea", { class: "field", rows: 5, required: true, oninput }, unsent);
  const attach = h("input", { type: "checkbox", class: "switch", checked: true });

  const send = async () => {
    const attached =
      attach.checked && puzzle && board ? { rows: puzzle.rows, marks: board.marks } : null;
    await api("api/feedback", { text: field.value, board: attached });
    unsent = "";
    screen.show(
      scene("happy", h("p", { role: "status" }, "Thank you. Your feedback has been sent.")),
      screen.button("Done", () => screen.close(), "primary"),
    );
  };
  screen.show(
    h(
      "form",
      { class: "stack", onsubmit: screen.action(send) },
      h("label", { class: "labelled" }, "Your message", field),
      puzzle &&
        h(
          "label",
          { class: "card row" },
          h("span", { class: "stamp" }, thumbnail(puzzle, board?.marks)),
          caption("Attach the current board"),
          attach,
        ),
      aside("It goes to this site's host. If you would like an answer, say how to reach you."),
      h("button", { class: "button primary" }, "Send"),
    ),
  );
  field.focus();
}
