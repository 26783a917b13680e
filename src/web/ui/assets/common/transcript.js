// A conversation as a teacher or an operator reads it: its documents, its question and its messages.

import { h } from "./dom.js";
import { clock, named, percent } from "./language.js";
import { rendered } from "./rendered.js";
import { call, list } from "./server.js";
import { t } from "./words.js";

/** @type {(session_id: string) => Promise<[Transcript, SessionNotes, Concern[]]>} */
export function loadWork(session_id) {
  const path = `/v1/sessions/${encodeURIComponent(session_id)}`;
  const notes = call(`${path}?chapter_text=false`);
  return Promise.all([call(`${path}/transcript`), notes, list("/v1/concerns", { session_id })]);
}

/**
 * @param {Transcript} transcript
 * @param {SessionNotes} notes
 * @param {Concern[]} concerns
 * @param {(turn: number) => Child} [tools] What a page adds under the student's message of a turn.
 */
export function transcript({ mode, question, conversation, artifacts = [] }, notes, concerns, tools) {
  return h(
    "div.transcript",
    {},
    artifacts.map(artifact),
    question?.text &&
      h("div.speech.question", {}, h("span.faint", {}, t.question), rendered(question.text, "typed")),
    conversation.map(({ turn, student_message, tutor_response }) => [
      student_message &&
        speech(student_message, "student", t.student, turn, remarks(turn, notes, concerns), tools?.(turn)),
      tutor_response && speech(tutor_response, "tutor", t.speakers[mode], turn, []),
    ]),
    notes.refused_disclosures?.map(refused),
    conversation.length === 0 && h("p.empty", {}, t.noMessages),
  );
}

/** @typedef {{ tone: Tone, text: string }} Remark */

/** @type {(turn: number, notes: SessionNotes, concerns: Concern[]) => Remark[]} */
function remarks(turn, { messages, refused_disclosures = [] }, concerns) {
  /** @param {{ turn_number: number }} one */
  const isOwn = (one) => one.turn_number === turn;
  const own = messages.filter(isOwn);
  const diagnosis = own.find((one) => one.diagnosis?.trusted)?.diagnosis;
  const reading = diagnosis && [
    `${diagnosis.corrected ? t.teachersReading : t.diagnosis} ${named(t.understandings, diagnosis.understanding)}`,
    diagnosis.misconception,
    diagnosis.quote && `“${diagnosis.quote}”`,
  ];
  /** @type {[unknown, Tone, string][]} */
  const all = [
    [concerns.filter(isOwn).length > refused_disclosures.filter(isOwn).length, "bad", t.raisedConcern],
    [own.some((one) => one.metadata.notice === "declined"), "warning", t.wasFiltered],
    [reading, "quiet", (reading || []).filter(Boolean).join(" · ")],
  ];
  return all.filter(([applies]) => applies).map(([, tone, text]) => ({ tone, text }));
}

/** @param {{ content: string }} message */
function refused({ content }) {
  const heading = h("span.faint", {}, `${t.student} · ${t.wasRefused}`);
  return h(
    "div.speech.student.concerning",
    {},
    heading,
    rendered(content, "typed"),
    h("p.findings.bad", {}, t.raisedConcern),
  );
}

/** @param {Artifact} artifact */
function artifact({ kind, version, content }) {
  const title = h("h3", {}, `${named(t.kinds, kind)} · ${t.version} ${version}`);
  return h(
    "details.artifact",
    { "data-key": kind },
    h("summary", {}, title),
    rendered(content.markdown, "document"),
  );
}

/** @type {(message: TranscriptMessage, role: Role, speaker: string, turn: number, remarks: Remark[], tools?: Child) => Element} */
function speech(
  { timestamp, content, ai_probability, ai_verdict, flags = [] },
  role,
  speaker,
  turn,
  remarks,
  tools,
) {
  const probability = typeof ai_probability === "number" && `${t.aiProbability} ${percent(ai_probability)}`;
  const findings = [probability, ai_verdict, ...flags].filter(Boolean).join(" · ");
  return h(
    `div.speech.${role}${remarks.some((one) => one.tone === "bad") ? ".concerning" : ""}`,
    { "data-key": `${turn} ${role}`, tabindex: -1 },
    h("span.faint", {}, `${speaker} · ${t.turn} ${turn} · ${clock(timestamp, "full")}`),
    rendered(content, role === "student" ? "typed" : "reply"),
    remarks.map(({ tone, text }) => h(`p.findings.${tone}`, { dir: "auto" }, text)),
    findings && h(`p.findings.${flags.length ? "warning" : "quiet"}`, {}, `${t.analyst} ${findings}`),
    tools,
  );
}
