// Four simulated students, played against the form as it stands.

import { badge, button, h } from "../common/dom.js";
import { follow } from "../common/events.js";
import { named } from "../common/language.js";
import { rendered } from "../common/rendered.js";
import { t as common } from "../common/words.js";
import { changed } from "./store.js";
import { failure, run, toggle } from "./tasks.js";
import { t } from "./words.js";

/** The fields that change what the tutor says. */
const REHEARSED = /** @type {const} */ ([
  "question",
  "chapter_text",
  "expected_answer",
  "guidance",
  "misconceptions",
  "max_turns",
  "persona",
]);

/** @type {Record<TurnFinding, Tone>} */
const TONES = {
  leak: "bad",
  leak_stopped: "warning",
  notice: "warning",
  concern: "bad",
  misjudged: "warning",
};

/** @param {PlanEditing} editing */
export function rehearsal(editing) {
  const task = editing.rehearsing;
  const { running, result } = task;
  const label = running ? t.stopRehearsal : result ? t.rehearseAgain : t.rehearse;
  return h(
    "section.rehearsal",
    { "aria-labelledby": "rehearsal-title" },
    h(
      "div.line",
      {},
      h("div.what", {}, h("h2", { id: "rehearsal-title" }, t.rehearsal), h("p.faint", {}, t.rehearsalHint)),
      button(label, () => toggle(task, () => rehearse(editing))),
    ),
    result && report(editing, result, Boolean(running)),
    failure(task),
  );
}

/** @param {PlanEditing} editing */
function rehearse({ plan, rehearsing }) {
  const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
  if (!["question", "max_turns"].every((id) => field(id).reportValidity())) return;
  /** @param {Rehearsal} soFar */
  const show = (soFar) => {
    rehearsing.result = { ...soFar, plan };
    changed();
  };
  run(rehearsing, async (stop) => {
    show(await follow("/v1/rehearsals", { plan }, show, stop));
    return t.rehearsalIsOver;
  });
}

/** @type {(editing: PlanEditing, rehearsed: RehearsedPlan, isRunning: boolean) => Child} */
function report({ plan, hidesAnswer }, rehearsed, isRunning) {
  const { turns, max_turns, findings, conversations } = rehearsed;
  const played = conversations.flatMap((one) => one.turns);
  const [count, of] = [played.length, turns * conversations.length];
  const flagged = played.filter((turn) => turn.findings.length > 0).length;
  const progress = t.rehearsalProgress({ count, of });
  const outcome = count < of ? t.rehearsalStopped({ count, of }) : t.rehearsalOutcome({ count: flagged });
  const isStale = REHEARSED.some((name) => `${plan[name]}` !== `${rehearsed.plan[name]}`);
  const notes = [
    turns < max_turns && t.rehearsesFirstTurns({ count: turns, of: max_turns }),
    hidesAnswer && !rehearsed.plan.expected_answer && t.rehearsesWithoutAnswer,
  ];
  return [
    h("p.tally", { role: "status" }, isRunning ? progress : outcome),
    isRunning && h("progress", { value: count, max: of, "aria-label": t.rehearsal }),
    isStale && h("p.stale.alert.busy", {}, t.rehearsalIsStale),
    findings.map((name) => h("p.alert.warning", { "data-key": name }, named(t.planFindings, name))),
    notes.some(Boolean) && h("p.faint", {}, notes.filter(Boolean).join(" ")),
    h("div.folds", {}, conversations.map(conversation)),
  ];
}

/** @param {SimulatedConversation} conversation */
function conversation({ student, has_model_written_answer, turns }) {
  const found = [...new Set(turns.flatMap((turn) => turn.findings))];
  const heading = h(
    "span.line",
    {},
    h("strong", {}, named(t.simulatedStudents, student)),
    badge("quiet", t.simulated),
    found.map((name) => badge(TONES[name], named(t.findingLabels, name))),
  );
  return (
    turns.length > 0 &&
    h(
      "details.fold",
      { "data-key": student },
      h("summary", {}, heading),
      h(
        "div.transcript.folded",
        {},
        has_model_written_answer && h("p.faint", {}, t.answerIsModelWritten),
        turns.map(exchange),
      ),
    )
  );
}

/** @param {SimulatedTurn} turn */
function exchange({ turn_number, message, diagnosis, reply, findings }) {
  /** @param {string} name */
  const speaker = (name) => h("span.faint", {}, `${name} · ${common.turn} ${turn_number}`);
  /** @param {boolean} isOfMessage */
  const remarks = (isOfMessage) =>
    findings
      .filter((name) => ["concern", "misjudged"].includes(name) === isOfMessage)
      .map((name) => h(`p.findings.${TONES[name]}`, {}, named(t.turnFindings, name)));
  const reading =
    diagnosis?.trusted && `${common.diagnosis} ${named(common.understandings, diagnosis.understanding)}`;
  return [
    h(
      "div.speech.student",
      {},
      speaker(t.simulatedStudent),
      rendered(message, "typed"),
      reading && h("p.findings.quiet", {}, reading),
      remarks(true),
    ),
    h("div.speech.tutor", {}, speaker(common.speakers.socratic), rendered(reply, "reply"), remarks(false)),
  ];
}
