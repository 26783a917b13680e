// An answer that comes as server-sent events.

import { open, Refusal } from "./server.js";

/** The server sends something every five seconds, so this much silence is a lost connection. */
const LONGEST_SILENCE_MS = 20_000;

/**
 * Resolves with the data of the event `done`.
 * @template Progress, Answer
 * @param {string} path
 * @param {object} body
 * @param {(event: Progress, name: string) => void} hear Gets the data and the name of each earlier event.
 * @param {AbortController} stop
 * @returns {Promise<Answer>}
 */
export async function follow(path, body, hear, stop = new AbortController()) {
  let watchdog = setTimeout(() => stop.abort(), LONGEST_SILENCE_MS);
  try {
    const answer = await open(path, { body, accept: "text/event-stream", signal: stop.signal });
    const reader = answer.body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = ""; ;) {
      const chunk = await reader?.read();
      if (!chunk || chunk.done) throw new Refusal();
      clearTimeout(watchdog);
      watchdog = setTimeout(() => stop.abort(), LONGEST_SILENCE_MS);
      const events = (rest + chunk.value).split("\n\n");
      rest = events.pop() ?? "";
      for (const event of events) {
        const [, name = "", data] = event.match(/^event: (\w+)\ndata: (.*)$/s) ?? [];
        if (!data) continue;
        if (name === "done") return JSON.parse(data);
        if (name === "error") throw new Refusal(JSON.parse(data));
        hear(JSON.parse(data), name);
      }
    }
  } finally {
    clearTimeout(watchdog);
    stop.abort();
  }
}
