// Whether this browser keeps the cookie that opens its save. A page cannot read it, so it asks the server.

/** @import { Options } from "./types.js" */

const ANSWER_MS = 8000;
const ASK_AGAIN_MS = 5000;

export class Cookie {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  /** Counts questions, so that only the latest is answered. */
  #asked = 0;
  #options;

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
  }

  /** @type {(path: string, init?: RequestInit) => Promise<Response | null>} */
  #call(path, init) {
    const { url, fetch: send = fetch } = this.#options;
    const signal = AbortSignal.timeout(ANSWER_MS);
    return send(new URL(path, url), { ...init, cache: "no-store", signal }).catch(() => null);
  }

  /**
   * Asks until the server answers.
   * @param {(save: string | null) => void} then is given the save of the cookie that was sent
   */
  async ask(then) {
    const asked = this.stop();
    const answer = await (await this.#call("api/cookie"))?.json().catch(() => null);
    if (asked !== this.#asked) return;
    if (answer?.save === undefined) this.#retry = setTimeout(() => this.ask(then), ASK_AGAIN_MS);
    else then(answer.save);
  }

  stop() {
    clearTimeout(this.#retry);
    return ++this.#asked;
  }

  /** Has the server clear a cookie that opens nothing, and says whether it answered. */
  async clear() {
    const headers = { "content-type": "application/json" };
    return Boolean((await this.#call("api/leave", { method: "POST", headers, body: "{}" }))?.ok);
  }
}
