// From a screenshot: takes a picture, has the server read it, and shows what was read.

import { api } from "../../ui/api.js";
import { h, set } from "../../ui/dom.js";
import { t } from "../../ui/text.js";
import { thumbnail } from "../../ui/thumbnail.js";
import { coloured } from "../parts/palette.js";
import { isFinal, isOffline, messageOf, Screen } from "../parts/screen.js";
import { aside, link } from "../parts/widgets.js";
import { listenForFiles } from "./file-ways.js";
import { nearestColours } from "./nearest-colours.js";
import { scaledDown, takeShared, toFile } from "./picture-file.js";
import { showReading } from "./reading.js";

/** @import { Reading } from "./reading.js" */

const EXAMPLE = ["AABBB", "CAABB", "CCBBB", "CDDEE", "CCEEE"];
const EXAMPLE_MARKS = "xcxxxxxx...x....x....x...";

/** @type {Reading | null} Outlasts the screen until it is played, so that Back finds it. */
let latest = null;

/**
 * @param {import("../../shell/router.js").Context} context
 * @param {Blob | string} [given] A file, or `shared` for the one from the system's share sheet.
 */
export async function show(context, given) {
  const screen = new Screen(context, t("make.own.screenshot"), { wide: true });
  const chooser = listenForFiles(screen, read, "image/*");
  /** @type {(label: string, kind?: string) => HTMLElement} */
  const choosing = (label, kind) => screen.button(label, () => chooser.click(), kind);
  let turn = 0;
  /** @type {(() => void) | null} */
  let retry = null;
  screen.onChange(isOffline, (offline) => offline || retry?.());

  /** @param {Blob} file */
  async function read(file) {
    const mine = ++turn;
    const current = () => mine === turn && screen.isOpen;
    [latest, retry] = [null, null];
    document.querySelector("dialog")?.close();
    /** @type {HTMLCanvasElement | undefined} */
    let picture;
    const waiting = h("h2", { role: "status" }, t("make.shot.reading"));
    try {
      invite({ busy: true, say: [waiting] });
      picture = await scaledDown(file);
      if (current()) invite({ busy: true, picture, say: [waiting] });
      /** @type {import("../../sync/wire.js").ReadPicture} */
      const { rows, marks, doubtful, fills, frame } = await api(
        "api/pictures",
        await toFile(picture),
      );
      if (!current()) return;
      const colours = fills ? nearestColours(fills) : coloured(rows).colours;
      present({ picture, frame, painting: rows.join(""), marks, colours, doubtful });
    } catch (error) {
      if (!current()) return;
      retry = isFinal(error) ? null : () => read(file);
      invite({
        picture,
        say: [
          h("h2", { role: "alert" }, messageOf(error)),
          retry
            ? screen.button(t("pages.try-again"), retry)
            : picture && h("p", {}, t("make.shot.advice")),
        ],
      });
    }
  }

  /** @param {Reading} reading */
  function present(reading) {
    latest = reading;
    const played = () => {
      latest = null;
    };
    const another = choosing(t("make.shot.another"));
    screen.show(showReading(context, screen, reading, { another, played }), chooser);
  }

  async function paste() {
    const items = await navigator.clipboard.read().catch(() => {
      throw new Error(t("make.shot.clipboard-refused"));
    });
    for (const item of items) {
      const type = item.types.find((each) => each.startsWith("image/"));
      if (type) return read(await item.getType(type));
    }
    throw new Error(t("make.shot.clipboard-empty"));
  }

  /** @param {{ busy?: boolean, picture?: HTMLCanvasElement, say: import("../../ui/dom.js").Child[] }} state */
  function invite({ busy = false, picture, say }) {
    const shown = picture
      ? set(picture, { role: "img", "aria-label": t("make.shot.picture") })
      : thumbnail(coloured(EXAMPLE), EXAMPLE_MARKS);
    // Only a secure page may read the clipboard at the press of a button.
    const canPaste = "read" in (navigator.clipboard ?? {});
    screen.show(
      h(
        "div",
        { class: "card drop-target shot-invite", "data-tint": "blue", "data-busy": busy },
        h("div", { class: "viewfinder" }, shown),
        h(
          "div",
          { class: "stack" },
          say,
          !busy &&
            h(
              "div",
              { class: "actions" },
              choosing(t("make.shot.choose"), "primary"),
              canPaste && screen.button(t("make.shot.paste"), paste),
            ),
          !busy && h("p", { class: "small for-keys" }, t("make.shot.keys")),
        ),
      ),
      aside(t("make.shot.private")),
      h("p", { class: "small" }, link(context, ["editor"], {}, t("make.shot.paint"))),
      chooser,
    );
  }

  if (latest && !(given instanceof Blob)) present(latest);
  else invite({ say: [h("h2", {}, t("make.shot.heading")), h("p", {}, t("make.shot.pitch"))] });
  const file = given === "shared" ? await takeShared() : given;
  if (file instanceof Blob) read(file);
}
