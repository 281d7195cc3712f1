// Asks before a reset, and says what it will keep.

import { carries } from "../../sync/rules.js";
import { confirmDialog } from "../../ui/dialog.js";
import { formatTime } from "../../ui/format.js";
import { t } from "../../ui/text.js";

/** @param {import("../../shell/router.js").Context} context */
export async function show({ session }) {
  const { board } = session.view;
  if (!board) return;
  const kept = session.can("carry") && carries(board);
  const text = t(kept ? "play.reset.carries" : "play.reset.fresh", {
    time: formatTime(session.clockMs()),
    assisted: board.assisted,
    lost: (board.hearts?.left ?? 3) < 3,
    repeat: board.solved || board.rank === "repeat",
  });
  const title = t(kept ? "play.reset.title" : "play.reset.again");
  if (await confirmDialog(title, text, t("play.reset.confirm"))) session.reset({ board });
}
