// Calls from a page whose credential stands in its address, after the `#`.

import { language } from "./language.js";
import { common } from "./words.js";

const LONGEST_CALL_MS = 60_000;

/** A mail program may leave a closing bracket or a full stop on a link. */
export const credential = location.hash.match(/[\w-]+/)?.[0] ?? "";

addEventListener("hashchange", () => location.reload());

/** The server's own words for what went wrong. With no `code`, it was not the server that answered. */
export class Refusal extends Error {
  /** @param {{ error?: Cause & { retryable: boolean }, retry_after?: number | null } | null} answer */
  constructor(answer = null) {
    super(answer?.error?.message ?? common.unreachable);
    this.code = answer?.error?.code ?? null;
    this.isRetryable = answer?.error?.retryable ?? true;
    this.waitMs = (answer?.retry_after ?? 0) * 1000;
  }

  /** @param {unknown} error */
  static of(error) {
    return error instanceof Refusal ? error : new Refusal();
  }
}

/**
 * Resolves once a success has begun to arrive.
 * @param {string} path
 * @param {{ body?: object, accept?: string, signal?: AbortSignal }} options With a body, it is a POST.
 */
export async function open(
  path,
  { body, accept = "*/*", signal = AbortSignal.timeout(LONGEST_CALL_MS) } = {},
) {
  const headers = { authorization: `Bearer ${credential}`, "accept-language": language, accept };
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers,
    body: JSON.stringify(body),
    signal,
  });
  if (response.ok) return response;
  const { status } = response;
  const answer = await response.json().catch(() => null);
  // A proxy that refuses this request will refuse it again.
  const isBarred = !answer?.error?.code && status >= 400 && status < 500 && ![408, 429].includes(status);
  const barred = { code: "BARRED", message: common.barred(status), retryable: false };
  const retry_after = Number(response.headers.get("retry-after")) || 0;
  throw new Refusal({ error: isBarred ? barred : answer?.error, retry_after });
}

/**
 * @template T
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<T>}
 */
export async function call(path, body) {
  return (await open(path, { body })).json();
}

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {Blob} content
 */
export function save(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LONGEST_CALL_MS);
}

/**
 * @param {string} name
 * @param {string} path
 */
export async function download(name, path) {
  save(name, await (await open(path)).blob());
}
