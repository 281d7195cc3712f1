// Preferences that belong to this browser rather than to the save.

import { LocalStore } from "../sync/storage.js";

const KEY = "meowdoku.prefs.1";
const prefsStore = new LocalStore("");

/**
 * @typedef {object} Preferences
 * @property {"system" | "light" | "dark"} theme
 * @property {boolean} doubleTap Whether a double tap in Mark × places a cat.
 * @property {"none" | "letters" | "patterns"} cues What marks regions besides colour and borders.
 * @property {boolean} hideClock
 * @property {boolean} coordinates Whether rows and columns are always numbered.
 * @property {boolean} hearts Whether each puzzle starts with hearts.
 * @property {boolean} sound
 * @property {boolean} vibration
 * @property {boolean} cheers Whether spectators' cheers are shown.
 * @property {string} name Your name, as last chosen or seen here. Empty if there is none.
 */

/** @type {Preferences} */
const DEFAULTS = {
  theme: "system",
  doubleTap: true,
  cues: "none",
  hideClock: false,
  coordinates: false,
  hearts: false,
  sound: true,
  vibration: true,
  cheers: true,
  name: "",
};

/** @returns {Preferences} */
const load = () => ({ ...DEFAULTS, ...prefsStore.get(KEY) });

/** The preferences, kept alike in every tab of the browser. */
export class Prefs {
  /** @type {Readonly<Preferences>} */
  values = load();
  /** @type {Set<() => void>} */
  #listeners = new Set();

  constructor() {
    addEventListener("storage", (event) => {
      if (event.key === KEY) this.#take(load());
    });
  }

  /** @param {Partial<Preferences>} changes */
  set(changes) {
    this.#take({ ...this.values, ...changes });
    prefsStore.set(KEY, this.values);
  }

  /**
   * @param {() => void} listener
   * @returns {() => void} Stops listening.
   */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** @param {Preferences} values */
  #take(values) {
    this.values = values;
    for (const listener of this.#listeners) listener();
  }
}
