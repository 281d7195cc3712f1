// What the review shows for one cat, or for the longest stall: the steps, on the board as it was.

import { formatTime } from "../../ui/format.js";
import { squareWords } from "../../ui/phrase.js";
import { t } from "../../ui/text.js";
import { boardAt } from "../model/timeline.js";
import { slidesOf } from "./slides.js";

/** @import { Replay, ReviewedCat, Step } from "../../sync/wire.js" */
/** @import { Slide } from "./slides.js" */

/** @typedef {Omit<ReviewedCat, "verdict"> & { verdict: ReviewedCat["verdict"] | "stall" }} Subject */

/**
 * @param {Replay} replay
 * @param {Subject} subject
 * @param {() => Promise<{ marks: string, steps: Step[] }>} explain
 * @returns {Promise<Slide[]>}
 */
export async function coachSlides(replay, { entry, square, verdict, technique, ms }, explain) {
  const values = { square: squareWords(square), time: formatTime(ms) };
  const title = t(`learn.verdict.${verdict}`);
  if (verdict === "mistake" || verdict === "tried") {
    const text = [{ text: t(`learn.coach.${verdict}`, values) }];
    const { marks } = boardAt(replay, entry + 1);
    const ring = verdict === "mistake" ? "wrong" : "squares";
    return [{ marks, title, text, highlight: { [ring]: [square], dim: false } }];
  }
  const { slides } = slidesOf(await explain());
  // The steps would prove the crosses that the player had made, but the stall came after those.
  if (verdict === "stall" && technique === "single") slides.splice(0, slides.length - 1);
  if (verdict === "deduced") return slides;
  const text = [{ text: t(`learn.coach.${verdict}`, values) }];
  const highlight = { squares: verdict === "stall" ? [] : [square], dim: false };
  return [{ marks: boardAt(replay, entry).marks, title, text, highlight }, ...slides];
}
