// Privacy: what is stored, for how long, and who can see it. Change it with the code that it describes.

import { h } from "../ui/dom.js";
import { Screen } from "./parts/screen.js";
import { linkRow, section } from "./parts/widgets.js";

const SECTIONS = {
  "What the server stores": [
    "Your save: your boards, times, hints, hearts, solves and settings, the puzzles that you brought or generated, and a log of each run's edits for replays.",
    "For each device, a name such as “Firefox on Linux”, worked out from what the browser says about itself, and when it was added and last seen.",
    "Hashes of your cookie, links and recovery code, never the secrets themselves.",
    "Feedback that you send, with the board if you attach it.",
    "Nothing at all, if you only look at the page.",
  ],
  "For how long": [
    "A save expires 400 days after its last visit, unless this site's host has chosen another period.",
    "Deleting a save erases it at once. Only a marker with its random id is left, so that its devices can be told.",
    "When a browser joins another save, its old one stays until it expires.",
    "A pairing code lasts ten minutes, and feedback up to 90 days.",
  ],
  "Who can see it": [
    "Your devices see all of it.",
    "Anyone with your watch link sees your boards, solves, times and replays, and the square that you are on, until you stop sharing. They never see your devices.",
    "Anyone with your invitation sees and edits that one board, under a made-up name, until you end it. Their edits are part of your save.",
    "A puzzle link and a copied daily result give no access to your save.",
    "This site's host can read what the server stores, and may keep backups.",
  ],
  "What this browser keeps": [
    "One cookie, which opens your save.",
    "Edits waiting to be saved, recent boards, your preferences, the puzzle that you are painting, and a random tag that keeps your name as a guest.",
    "The game's own files and its list of puzzles, for playing offline.",
  ],
  "Your network address": [
    "It is used only to limit abuse: in the server's memory, and hashed in counters that soon expire. The game does not log it.",
  ],
};

/** @param {import("../shell/router.js").Context} context */
export function show(context) {
  const sections = Object.entries(SECTIONS).map(([title, points]) =>
    section(
      title,
      h(
        "ul",
        { class: "points" },
        points.map((point) => h("li", {}, point)),
      ),
    ),
  );
  new Screen(context, "Privacy").show(
    h(
      "p",
      { class: "callout good" },
      "There are no accounts, adverts or trackers, and this page contacts no third party.",
    ),
    sections,
    context.session.view.role === "player" &&
      h(
        "ul",
        { class: "list" },
        linkRow("Download or delete your save", () => context.open("devices")),
      ),
  );
}
