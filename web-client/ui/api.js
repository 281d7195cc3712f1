// The server's HTTP routes.

import { say, t } from "./text.js";

/** A failed call. `message` is fit to show; `code` is the server's, or `offline`. */
export class ApiError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {string} [phraseKey] Which of the server's sentences it is.
   */
  constructor(code, message, phraseKey) {
    super(message);
    this.code = code;
    this.phraseKey = phraseKey;
  }
}

const TIMEOUT_MS = 20_000;

/**
 * Calls a route such as `api/puzzles`: a POST when there is a body, otherwise a GET.
 * @param {string} path Relative to the page.
 * @param {unknown} [body] A file is sent as it is, and anything else as JSON.
 * @returns {Promise<any>} The answer's JSON, or null if it has none.
 */
export async function api(path, body) {
  const isFile = body instanceof Blob;
  const post = body !== undefined && {
    method: "POST",
    headers: { "content-type": isFile ? "application/octet-stream" : "application/json" },
    body: isFile ? body : JSON.stringify(body),
  };
  let response;
  let text;
  try {
    response = await fetch(path, { ...post, signal: AbortSignal.timeout(TIMEOUT_MS) });
    text = await response.text();
  } catch {
    throw new ApiError("offline", t("common.needs-connection"));
  }
  try {
    const answer = text ? JSON.parse(text) : null;
    if (response.ok) return answer;
    if (answer?.message) throw new ApiError(answer.code, say(answer), answer.phrase?.key);
  } catch (error) {
    if (error instanceof ApiError) throw error;
  }
  // Not our server's JSON: a proxy's error page, or a captive portal.
  throw new ApiError("offline", t("common.unreachable", { status: response.status }));
}
