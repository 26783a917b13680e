// What the class thinks, on one screen. Each figure opens the students behind it.

import { card, h } from "../common/dom.js";
import { number } from "../common/language.js";
import { t as common } from "../common/words.js";
import { growingList, nameButton, studentRow } from "./answers.js";
import { figure } from "./group.js";
import { journeys } from "./journeys.js";
import { misconceptions } from "./misconceptions.js";
import { inOrder, isProjected } from "./projector.js";
import { state } from "./store.js";
import { byName, stageOf } from "./students.js";
import { t } from "./words.js";

const MOST_NAMES = 5;

/** In the order in which a student gets them. */
const DOCUMENTS = /** @type {const} */ (["question", "method", "literature", "article"]);

/** @param {ActivityDetail} activity */
export function insights({ server }) {
  const { insights, students } = state;
  if (!insights || !students) return h("p.empty", {}, common.loading);
  const notStarted = students.filter((row) => stageOf(row) === "not_started");
  const absent = smallFigure(t.filters.not_started, notStarted, "not_started");
  if (insights.students.length === 0)
    return h("div.nothing.card", {}, h("p.empty", {}, t.nobodyHasWritten), h("div.others", {}, absent));
  const isResearch = insights.mode === "research";
  return [
    isResearch ? documents(insights, absent) : readings(insights, server, absent),
    card(
      "answers",
      isResearch ? t.eachStudentsResearch : t.firstAndLast,
      null,
      growingList("answers", inOrder(insights.students), (one) => studentRow(one, "answers")),
    ),
  ];
}

/**
 * @param {Insights} insights
 * @param {Setting["server"]} server
 * @param {Child} absent
 */
function readings(insights, { diagnosis }, absent) {
  /** @param {Outcome} outcome */
  const having = (outcome) => insights.students.filter((one) => one.outcome === outcome);
  const hasReadings = insights.undiagnosed < insights.students.length;
  const others = /** @type {const} */ (["knew", "just_begun", "undiagnosed"]).map((outcome) =>
    smallFigure(t.outcomeNames[outcome], having(outcome), outcome),
  );
  const why = diagnosis && diagnosis !== "trusted" ? t.distrust[diagnosis] : t.whyUndiagnosed;
  return [
    hasReadings && [
      h("div.overview", {}, insights.journeys.length > 0 && journeys(insights), misconceptions(insights)),
      h(
        "div.outcomes",
        {},
        outcomeCard("moved", "good", having("moved")),
        outcomeCard("stuck", "warning", having("stuck")),
        outcomeCard("no_attempt", "quiet", having("no_attempt")),
      ),
    ],
    h("div.others", {}, others, absent),
    insights.undiagnosed > 0 &&
      h("p.undiagnosed.faint", {}, `${t.undiagnosed({ count: insights.undiagnosed })} ${why}`),
  ];
}

/**
 * @param {"moved" | "stuck" | "no_attempt"} outcome
 * @param {Tone} tone
 * @param {StudentInsight[]} members
 */
function outcomeCard(outcome, tone, members) {
  const title = t.outcomeNames[outcome];
  const names = byName(members)
    .slice(0, MOST_NAMES)
    .map((one) => nameButton(one, outcome));
  const rest = members.length - MOST_NAMES;
  return h(
    `section.outcome.card.${tone}`,
    { "data-key": outcome, "aria-label": title },
    figure([h("strong", {}, number(members.length)), " ", h("span", {}, title)], title, members, "figure"),
    isProjected() || members.length === 0
      ? h("p.faint", {}, t.outcomeHints[outcome])
      : h("div.names", {}, names, rest > 0 && figure(t.andMore({ count: rest }), title, members, "link")),
  );
}

/**
 * @param {Insights} insights
 * @param {Child} absent
 */
function documents({ students }, absent) {
  const figures = DOCUMENTS.map((kind) => {
    const title = common.kinds[kind];
    const members = students.filter((one) => one.research?.documents.some((own) => own.kind === kind));
    return figure(
      [h("span", {}, title), " ", h("strong", {}, number(members.length))],
      title,
      members,
      "tile",
    );
  });
  return [
    h("div.counts", { role: "group", "aria-label": t.whoHasWhat }, figures),
    h("div.others", {}, absent),
  ];
}

/** @type {(title: string, members: { student: Student }[], name: string) => Child} */
const smallFigure = (title, members, name) =>
  members.length > 0 && figure([h("strong", {}, number(members.length)), ` ${title}`], title, members, name);
