// Requests awaiting their answers. Unlike commands, they do not outlast a lost connection.

/** @import { Answer, Request } from "./wire.js" */
/** @import { Trouble } from "./types.js" */
/** @import { Connection } from "./connection.js" */

const MAX_REQUESTS = 32;
const UNSUPPORTED = { code: "unsupported", phrase: { key: "sync.unsupported" } };

/** @type {(trouble: Trouble) => Error} */
export const failure = (trouble) => Object.assign(new Error(trouble.text ?? trouble.code), trouble);

export const offline = () => failure({ code: "offline", phrase: { key: "sync.offline" } });

export class Requests {
  /** @type {Map<number, { request: Request, sent?: true, settle: (answer: Answer | Error) => void }>} */
  #open = new Map();
  #count = 0;

  /**
   * @param {Request} request
   * @returns {Promise<Answer>}
   */
  add(request) {
    return new Promise((resolve, reject) => {
      if (this.#open.size >= MAX_REQUESTS)
        throw failure({ code: "limit", phrase: { key: "sync.busy" } });
      this.#open.set(++this.#count, {
        request,
        settle: (answer) => (answer instanceof Error ? reject(answer) : resolve(answer)),
      });
    });
  }

  /**
   * @param {Connection} connection
   * @param {{ can(word: string): boolean }} node
   * @param {boolean} again whether the socket is new, so that those sent before must be repeated
   */
  send(connection, node, again) {
    for (const [id, entry] of this.#open) {
      const { request } = entry;
      // The first release would answer with an error that names no request.
      if (!node.can(request.type)) this.settle(id, failure(UNSUPPORTED));
      else if (again || !entry.sent) connection.send({ type: "request", id, request });
      entry.sent = true;
    }
  }

  /**
   * @param {number} id
   * @param {Answer | Error} answer
   */
  settle(id, answer) {
    this.#open.get(id)?.settle(answer);
    this.#open.delete(id);
  }

  /** @param {string} code why the socket closed */
  abandon(code) {
    for (const [id, { request, sent }] of this.#open) {
      const done = request.type === "delete" && code === "save_deleted";
      // One that was sent may have been carried out.
      const key = sent ? "sync.unanswered" : "sync.offline";
      this.settle(id, done ? { type: "done" } : failure({ code, phrase: { key } }));
    }
  }
}
