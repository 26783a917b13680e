// Calls to the API, signed in by the cookie.

import { language } from "../common/language.js";
import { signals } from "./store.js";
import { t } from "./words.js";

const LONGEST_CALL_MS = 60_000;

/**
 * Fails with the server's own words for what went wrong.
 * @template T
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {string} [key] An admin key, in place of the cookie.
 * @returns {Promise<T>}
 */
export async function call(method, path, body, key) {
  const headers = new Headers({ "x-requested-with": "dashboard", "accept-language": language });
  if (key) headers.set("authorization", `Bearer ${key}`);
  const signal = AbortSignal.timeout(LONGEST_CALL_MS);
  const response = await fetch(path, { method, headers, body: JSON.stringify(body), signal }).catch(
    () => null,
  );
  const answer = await response?.json().catch(() => null);
  if (response?.ok) return answer;
  if (response?.status === 401 && !key) signals.dispatchEvent(new Event("refused"));
  throw new Error(answer?.error?.message ?? t.unreachable, { cause: response?.status });
}

/**
 * @template T
 * @param {string} path
 * @param {Record<string, string | number | null>} query Empty values are left out.
 * @returns {Promise<T>}
 */
export function get(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value);
  return call("GET", `${path}?${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`);
}

/**
 * Every item of a list, page after page.
 * @template T
 * @param {string} path
 * @param {Record<string, string | null>} query
 * @returns {Promise<T[]>}
 */
export async function getAll(path, query = {}) {
  /** @type {Page<T>} */
  let page = { items: [], next_cursor: null };
  const items = [];
  do {
    page = await get(path, { ...query, limit: 500, cursor: page.next_cursor });
    items.push(...page.items);
  } while (page.next_cursor);
  return items;
}

/**
 * A session as it is now, without its messages.
 * @param {string} id
 * @returns {Promise<Session>}
 */
export function storedSession(id) {
  return get(`/v1/sessions/${id}`, { include_messages: "false" });
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : `${error}`;
}
