// Calls to the server, with the page's token or the dashboard's cookie.

import { language } from "./language.js";
import { t } from "./words.js";

const LONGEST_CALL_MS = 60_000;

let bearer = { token: "", onRefused: () => {}, headers: {} };
const calls = new AbortController();

/**
 * @param {string | null} token Null where a cookie signs the page in.
 * @param {() => void} onRefused Called when the server no longer takes it.
 * @param {string} [page] For a page that takes a key. The server then knows that a person is reading.
 */
export function authorize(token, onRefused, page) {
  bearer = {
    token: token ?? "",
    onRefused,
    headers: page ? { "x-requested-with": page } : {},
  };
}

/** Forgets the token. Calls that are on their way fail, and so does each later one. */
export function stopCalls() {
  authorize("", () => {});
  calls.abort(new Refusal({ error: { code: "UNAUTHORIZED", message: "", retryable: false } }));
}

/** The server's own words for what went wrong. With no `code`, it was not the server that answered. */
export class Refusal extends Error {
  /** @param {{ error?: Cause & { retryable: boolean }, retry_after?: number | null } | null} answer */
  constructor(answer = null) {
    super(answer?.error?.message ?? t.unreachable);
    this.code = answer?.error?.code ?? null;
    this.isRetryable = answer?.error?.retryable ?? true;
    this.waitMs = (answer?.retry_after ?? 0) * 1000;
  }

  /** @param {string} message The page's own. */
  static saying(message) {
    return new Refusal({ error: { code: "PAGE", message, retryable: false } });
  }

  /** @param {unknown} error */
  static of(error) {
    return error instanceof Refusal ? error : new Refusal();
  }
}

/**
 * Resolves once a success has begun to arrive.
 * @param {string} path
 * @param {{ body?: object, method?: string, accept?: string, token?: string, signal?: AbortSignal }} options
 *   With a body, it is a POST unless it says otherwise.
 */
export async function open(path, options = {}) {
  const {
    body,
    accept = "*/*",
    token = bearer.token,
    signal = AbortSignal.timeout(LONGEST_CALL_MS),
  } = options;
  const response = await fetch(path, {
    method: options.method ?? (body ? "POST" : "GET"),
    headers: {
      ...bearer.headers,
      ...(token && { authorization: `Bearer ${token}` }),
      "accept-language": language,
      accept,
    },
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal: AbortSignal.any([calls.signal, signal]),
  });
  if (response.ok) return response;
  const { status } = response;
  if (status === 401 && token === bearer.token) bearer.onRefused();
  const answer = await response.json().catch(() => null);
  // A proxy that refuses this request will refuse it again.
  const isBarred = !answer?.error?.code && status >= 400 && status < 500 && ![408, 429].includes(status);
  const barred = { code: "BARRED", message: t.barred({ status }), retryable: false };
  const retry_after = Number(response.headers.get("retry-after")) || 0;
  throw new Refusal({ error: isBarred ? barred : answer?.error, retry_after });
}

/**
 * @template T
 * @param {string} path
 * @param {object} [body]
 * @param {string} [method]
 * @returns {Promise<T>}
 */
export async function call(path, body, method) {
  return (await open(path, { body, method })).json();
}

/** @typedef {Record<string, string | number | null>} Query Empty values are left out. */

/** @type {<T>(path: string, query?: Query) => Promise<T>} */
export function get(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value);
  return call(`${path}?${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`);
}

/**
 * Every page of a list.
 * @template {Page<unknown>} P
 * @param {string} path
 * @param {Query} [query]
 */
export async function pages(path, query) {
  /** @type {P[]} */
  const all = [];
  for (let cursor = ""; ;) {
    /** @type {P} */
    const page = await get(path, { ...query, limit: 500, cursor });
    all.push(page);
    if (!page.next_cursor) return all;
    cursor = page.next_cursor;
  }
}

/**
 * Every item of a list.
 * @template T
 * @param {string} path
 * @param {Query} [query]
 */
export async function list(path, query) {
  /** @type {Page<T>[]} */
  const all = await pages(path, query);
  return all.flatMap((page) => page.items);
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
