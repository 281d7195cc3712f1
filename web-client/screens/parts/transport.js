// A replay's controls: a scrubber, steps, and playback at a chosen speed.

import { fill, h, set } from "../../ui/dom.js";
import { formatTime } from "../../ui/format.js";
import { ICONS, icon } from "../../ui/icons.js";
import { t } from "../../ui/text.js";
import { choices } from "./widgets.js";

/** @import { Timeline } from "../model/timeline.js" */

const SPEEDS = [1, 2, 4, 8];

export class Transport {
  position = 0;
  /** @type {Timeline | undefined} */
  #timeline;
  #speed;
  /** @type {ReturnType<typeof setTimeout> | null} Set while playing. */
  #timer = null;
  #moved;
  #words = h("span", { dir: "auto" });
  #clock = h("span", { class: "digits muted" });
  /** @type {HTMLInputElement} */
  #scrubber = h("input", {
    type: "range",
    "aria-label": t("learn.replay.position"),
    min: 0,
    oninput: () => this.seek(this.#scrubber.valueAsNumber),
  });
  #toggle = h("button", {
    class: "button round primary",
    onclick: () =>
      this.#timer ? this.stop() : this.play(this.position < this.end ? this.position : 0),
  });

  /**
   * @param {() => void} moved Called whenever there is a position to draw.
   * @param {number} [speed] The one that is chosen at first.
   */
  constructor(moved, speed = 2) {
    this.#speed = speed;
    this.#moved = moved;
    /** @type {(label: string, shape: string, by: number) => HTMLElement} */
    const step = (label, shape, by) => {
      const attributes = { class: "button round", "aria-label": label, "data-repeats": true };
      const onclick = () => this.seek(this.position + by);
      return h("button", { ...attributes, onclick }, icon(shape));
    };
    const speeds = choices(
      t("learn.replay.speed"),
      SPEEDS.map((each) => [each, `${each}×`]),
      (chosen) => {
        this.#speed = chosen;
        if (this.#timer) this.play(this.position);
      },
    );
    speeds.check(this.#speed);
    this.element = h(
      "div",
      { class: "transport", dir: "ltr" },
      h("p", { class: "spread small" }, this.#words, this.#clock),
      this.#scrubber,
      h(
        "div",
        { class: "spread" },
        step(t("learn.replay.back"), ICONS.back, -1),
        this.#toggle,
        step(t("learn.replay.forward"), ICONS.next, 1),
        speeds.element,
      ),
    );
  }

  get end() {
    return this.#timeline?.end ?? 0;
  }

  /**
   * Takes a timeline, or a longer one of the same run.
   * @param {Timeline} timeline
   */
  load(timeline) {
    // Someone who has rewound stays put, and someone at the end keeps up.
    if (!this.#timer && this.position === this.end) this.position = timeline.end;
    this.#timeline = timeline;
    this.#draw();
  }

  stop() {
    this.seek(this.position);
  }

  /** @param {number} to */
  seek(to) {
    this.#goTo(to);
    this.#draw();
  }

  /** @param {number} to */
  #goTo(to) {
    if (this.#timer) clearTimeout(this.#timer);
    this.#timer = null;
    this.position = Math.max(0, Math.min(this.end, to));
  }

  /** @param {number} from */
  play(from) {
    this.#goTo(from);
    if (this.#timeline && from < this.end) {
      const wait = this.#timeline.waitAt(from, this.#speed);
      this.#timer = setTimeout(() => this.play(from + 1), wait);
    }
    this.#draw();
  }

  #draw() {
    const timeline = this.#timeline;
    if (!timeline) return;
    const text = timeline.describe(this.position);
    const time = formatTime(timeline.timeAt(this.position));
    const whole = formatTime(timeline.whole);
    fill(this.#words, text);
    fill(this.#clock, `${time} / ${whole}`);
    set(this.#scrubber, { max: this.end, "aria-valuetext": `${time}, ${text}` });
    this.#scrubber.valueAsNumber = this.position;
    // Swapping the icon under a finger would swallow its click.
    const label = t(this.#timer ? "learn.replay.pause" : "learn.replay.play");
    if (this.#toggle.ariaLabel !== label) {
      fill(
        set(this.#toggle, { "aria-label": label }),
        icon(this.#timer ? ICONS.pause : ICONS.play),
      );
    }
    this.#moved();
  }
}
