// One attempt at a turn, read as server-sent events.

import { open, Refusal } from "../common/server.js";

/** The server sends something every five seconds, so this much silence is a lost connection. */
const LONGEST_SILENCE_MS = 20_000;

/**
 * Resolves when the reply is stored.
 * @param {string} session
 * @param {Unanswered} message
 * @param {(event: { agent?: string, text?: string }) => void} hear A step, or more of the text.
 */
export async function followTurn(session, message, hear) {
  const stop = new AbortController();
  let watchdog = setTimeout(() => stop.abort(), LONGEST_SILENCE_MS);
  try {
    const options = { body: message, accept: "text/event-stream", signal: stop.signal };
    const { body } = await open(`/v1/sessions/${session}/turns`, options);
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = ""; ;) {
      const chunk = await reader?.read();
      if (!chunk || chunk.done) throw new Refusal();
      clearTimeout(watchdog);
      watchdog = setTimeout(() => stop.abort(), LONGEST_SILENCE_MS);
      const events = (rest + chunk.value).split("\n\n");
      rest = events.pop() ?? "";
      for (const event of events) {
        const [, name, data] = event.match(/^event: (\w+)\ndata: (.*)$/s) ?? [];
        if (name === "done") return;
        if (name === "error") throw new Refusal(JSON.parse(data ?? "null"));
        if (data) hear(JSON.parse(data));
      }
    }
  } finally {
    clearTimeout(watchdog);
    stop.abort();
  }
}
