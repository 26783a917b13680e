// The form for a session's Moodle user and course.

import { h, submitting } from "../common/dom.js";
import { call, Refusal } from "../common/server.js";
import { act, storedSession } from "./steering.js";
import { t } from "./words.js";

/**
 * The user and the course of an LTI launch are fixed.
 * @param {string} student
 */
export function isCorrectable(student) {
  return !student.startsWith("lti:");
}

/** @param {Session} session */
export function correction(session) {
  const moodle = session.exports.find((row) => row.destination === "moodle")?.status;
  const save = async () => {
    await saveCorrection(session);
    return moodle === "dead" ? t.savedNowReplay : t.saved;
  };
  /** @type {(name: "user" | "course", label: string) => Element} */
  const field = (name, label) =>
    h(
      "label",
      {},
      label,
      h("input", { name, value: addressOf(session)[name], maxlength: 255, autocomplete: "off" }),
    );
  return h(
    "form.correction",
    { onsubmit: submitting(() => act(save)), "aria-label": t.address },
    field("user", t.moodleUser),
    field("course", t.moodleCourse),
    h("button.primary", {}, t.save),
    moodle === "delivered" && h("p.faint", {}, t.alreadyInMoodle),
  );
}

/**
 * Gives the session the user and the course that the form shows at this moment, and says whether
 * that changed it. It fails if somebody else has changed one since `drawn` was loaded.
 * @param {Session} drawn
 */
export async function saveCorrection(drawn) {
  const form = document.querySelector("form.correction");
  if (!(form instanceof HTMLFormElement)) return false;
  const data = new FormData(form);
  const shown = { user: `${data.get("user")}`.trim(), course: `${data.get("course")}`.trim() };
  const stored = addressOf(await storedSession(drawn.session_id));
  const changed = /** @type {const} */ (["user", "course"]).filter((name) => shown[name] !== stored[name]);
  if (changed.some((name) => stored[name] !== addressOf(drawn)[name]))
    throw Refusal.saying(t.changedMeanwhile);
  if (changed.length === 0) return false;
  const body = { student: { external_id: shown.user }, chapter: { course_id: shown.course } };
  await call(`/v1/sessions/${drawn.session_id}`, body, "PATCH");
  return true;
}

/** @param {Session} session */
function addressOf({ student, chapter }) {
  return { user: student.external_id ?? "", course: chapter?.course_id ?? "" };
}
