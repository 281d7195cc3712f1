// What a page cannot see for itself, and asks over HTTP: whether its cookie is kept, and why its
// socket is refused.

/** @import { Options, Trouble } from "./types.js" */

const ANSWER_MS = 8000;
const ASK_AGAIN_MS = 5000;
const POST = { method: "POST", headers: { "content-type": "application/json" }, body: "{}" };
const NO_SOCKET = { code: "no_socket", phrase: { key: "sync.no-socket" } };

export class Inquiry {
  /** @type {Trouble | null} Why the site cannot be played at this address. */
  cause = null;
  /** Whether the site answered at the latest failure. */
  #answered = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #retry;
  /** Counts questions, so that only the latest is answered. */
  #asked = 0;
  #options;

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
  }

  /**
   * Asks until the server answers.
   * @param {(save: string | null) => void} then is given the save of the cookie that was sent
   */
  async whoseCookie(then) {
    const asked = this.stop();
    const answer = await (await this.#call("api/cookie"))?.json().catch(() => null);
    if (asked !== this.#asked) return;
    if (answer?.save !== undefined) then(answer.save);
    else this.#retry = setTimeout(() => this.whoseCookie(then), ASK_AGAIN_MS);
  }

  /** Has the server clear a cookie that opens nothing, and says whether it answered. */
  async clearCookie() {
    return Boolean((await this.#call("api/leave", POST))?.ok);
  }

  /** @param {boolean} refused whether a socket has just failed to open, rather than a cookie to stay */
  async diagnose(refused) {
    const asked = this.#asked;
    const response = await this.#call("api/site", POST);
    const problem = response?.status === 403 && (await response.json().catch(() => null));
    if (asked !== this.#asked) return;
    // One answer may only mean that an outage has just ended.
    const blocked = refused && this.#answered && response?.status === 204;
    this.#answered = refused && response?.status === 204;
    this.cause = problem?.message
      ? { ...problem, text: problem.message }
      : blocked
        ? NO_SOCKET
        : null;
  }

  /** A socket has opened. */
  opened() {
    this.stop();
    this.cause = null;
    this.#answered = false;
  }

  stop() {
    clearTimeout(this.#retry);
    return ++this.#asked;
  }

  /** @type {(path: string, init?: RequestInit) => Promise<Response | null>} */
  #call(path, init) {
    const { url, fetch: send = fetch } = this.#options;
    const signal = AbortSignal.timeout(ANSWER_MS);
    return send(new URL(path, url), { ...init, cache: "no-store", signal }).catch(() => null);
  }
}
