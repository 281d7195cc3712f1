// Play together: the invitation to the selected puzzle, who has taken it up, and ending it.

import { fill, h } from "../ui/dom.js";
import { ask } from "./parts/data.js";
import { copyBox, qrCode, reachNote } from "./parts/links.js";
import { Screen } from "./parts/screen.js";
import { aside, scene } from "./parts/widgets.js";

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const { session, notify } = context;
  const screen = new Screen(context, "Play together");
  const company = h("p", { class: "audience", role: "status" });
  const invite = () => screen.load(() => ask(session, { type: "invite" }, "link"), draw);
  const endButton = screen.button(
    "End invitation",
    async () => {
      await session.request({ type: "end-invitation" });
      screen.close();
      notify("The invitation has ended.");
    },
    "error",
  );

  /** @param {import("../sync/wire.js").SharedLink} link */
  function draw(link) {
    const text = `Anyone with this link can solve “${session.view.puzzle?.name}” with you. They see nothing else of your save.`;
    screen.show(
      h(
        "div",
        { class: "handover" },
        qrCode(link),
        h("div", {}, h("p", { class: "small" }, text), company),
      ),
      copyBox("Invitation link", link.url),
      reachNote(link),
      aside(
        "Once a friend makes a move, the solve is recorded as shared, and its time is not ranked.",
      ),
      endButton,
    );
  }

  /**
   * @param {string} text
   * @param {boolean} endable
   */
  function offer(text, endable) {
    const inviteButton = screen.button("Invite to this puzzle", invite, "primary");
    screen.show(
      scene("calm", h("p", { role: "status" }, text)),
      h("div", { class: "actions" }, endable && endButton, inviteButton),
    );
  }

  screen.follow(
    (view) => [
      ...new Set(view.presence?.people.filter(({ guest }) => guest).map(({ name }) => name)),
    ],
    (names) =>
      fill(company, names.length ? `Here now: ${names.join(", ")}` : "Nobody has joined yet"),
  );
  screen.onChange(
    (view) => view.access?.invitation,
    (invitation) =>
      invitation === null && company.isConnected && offer("This invitation has ended.", false),
  );
  // A new invitation would send away the guests of another puzzle, so that is never done unasked.
  const { access, puzzle } = session.view;
  if (access?.invitation && access.invitation !== puzzle?.id) {
    offer("Your friends are invited to another puzzle. A new invitation ends that one.", true);
  } else invite();
}
