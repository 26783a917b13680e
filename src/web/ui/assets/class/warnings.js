// What stands above the class list: what this teacher sees of it, and what there is to mend.

import { h } from "../common/dom.js";
import { givesMarks, isOwed, markCause } from "./marks.js";
import { state } from "./store.js";
import { nameOf } from "./students.js";
import { t } from "./words.js";

const GROUPS_PARAMETER = "organizer_groups=$Moodle.Person.userGroupIds";
const MOST_NAMES = 5;

/**
 * @param {string} key
 * @param {Tone} tone
 * @param {Child[]} content
 */
const alert = (key, tone, ...content) => h(`div.alert.${tone}`, { "data-key": key }, content);

/** @param {Child[]} words */
const line = (...words) => h("p", {}, words);

/** @param {ActivityDetail} activity */
export function warnings(activity) {
  const { plan, teacher, platform } = activity;
  return [
    teacher.work_not_found && alert("work", "busy", line(t.workNotFound)),
    teacher.is_assistant && [
      alert(
        "assistant",
        teacher.sees === "nobody" ? "warning" : "quiet",
        line(t.assists[teacher.sees]),
        !platform.sends_members && line(t.mayBeTeacher),
      ),
      !plan && alert("plan", "warning", line(t.notReady)),
    ],
    activity.withholds_answer && alert("answer", "warning", line(t.withholdsAnswer)),
    givesMarks() && gradebook(platform),
    registration(activity),
  ];
}

/**
 * Marks that are held for the same cause share one warning.
 * @param {ActivityDetail["platform"]} platform
 */
function gradebook({ has_gradebook_column, gradebook_fault }) {
  const unread =
    gradebook_fault && alert("gradebook", "warning", line(`${t.gradebookUnread} ${gradebook_fault}`));
  if (!has_gradebook_column) return unread || alert("column", "warning", line(t.noColumn));
  const owed = (state.students ?? []).filter((row) => isOwed(row.mark));
  const held = [...new Set(owed.map(markCause))].map((cause) => {
    const rows = owed.filter((row) => markCause(row) === cause);
    return (
      cause && about(rows, "held", t.marksHeld({ count: rows.length }), cause !== gradebook_fault && cause)
    );
  });
  const missing = owed.filter((row) => row.mark?.gradebook === "missing");
  return [
    unread,
    held,
    missing.length > 0 &&
      about(missing, "missing", t.marksMissing({ count: missing.length }), t.mayBeCleared),
  ];
}

/**
 * A warning that names the students whose marks it is about.
 * @param {StudentRow[]} rows
 * @param {string} key
 * @param {string} title
 * @param {string | false} advice
 */
function about(rows, key, title, advice) {
  const names = rows.slice(0, MOST_NAMES).map(nameOf).join(", ");
  const more = rows.length > MOST_NAMES && ` ${t.andMore({ count: rows.length - MOST_NAMES })}`;
  return alert(
    key,
    "warning",
    line(h("strong", {}, title), " (", h("bdi", {}, names), more, ")"),
    advice && line(advice),
  );
}

/** @param {ActivityDetail} activity */
function registration({ platform: { sends_groups, sends_members }, teacher }) {
  if (sends_groups && sends_members) return null;
  return alert(
    "registration",
    "warning",
    !sends_groups && line(teacher.sees === "everybody" ? t.noGroups : t.someGroups),
    !sends_members && line(t.noMembers),
    h(
      "details",
      {},
      h("summary", {}, t.forAdmin),
      line(t.adminPlace),
      !sends_groups && line(t.adminGroups, h("code", {}, GROUPS_PARAMETER)),
      !sends_members && line(t.adminMembers),
    ),
  );
}
