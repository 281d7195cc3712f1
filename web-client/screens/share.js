// Share: the watch link, how many are using it, and stopping it.

import { fill, h } from "../ui/dom.js";
import { ICONS, icon } from "../ui/icons.js";
import { ask } from "./parts/data.js";
import { copyBox, qrCode, reachNote } from "./parts/links.js";
import { Screen } from "./parts/screen.js";
import { linkRow, scene } from "./parts/widgets.js";

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const { session, notify } = context;
  const screen = new Screen(context, "Share");
  const audience = h("p", { class: "audience", role: "status" });
  const share = () => screen.load(() => ask(session, { type: "share" }, "link"), draw);
  const stop = async () => {
    await session.request({ type: "stop-sharing" });
    screen.close();
    notify("Sharing has stopped.");
  };

  /** @param {import("../sync/wire.js").SharedLink} link */
  function draw(link) {
    const text =
      "Anyone with this link can watch you play, and look through your puzzles, times and replays. They cannot change anything.";
    screen.show(
      h(
        "div",
        { class: "handover" },
        qrCode(link),
        h("div", {}, h("p", { class: "small" }, text), audience),
      ),
      copyBox("Watch link", link.url),
      reachNote(link),
      screen.button("Stop sharing", stop, "error"),
      h(
        "ul",
        { class: "list" },
        linkRow("Send only the puzzle", () => context.open("send")),
      ),
    );
  }

  screen.follow(
    (view) => view.presence?.watchers ?? 0,
    (count) =>
      fill(audience, icon(ICONS.eye), count ? `${count} watching` : "Nobody is watching yet"),
  );
  screen.onChange(
    (view) => view.access?.sharing,
    (sharing) => {
      if (sharing !== false || !audience.isConnected) return;
      const said = scene("calm", h("p", { role: "status" }, "This link has ended."));
      screen.show(said, screen.button("Make a new link", share, "primary"));
    },
  );
  share();
}
