// The picture of where the students began and where they ended: a band for each way between two levels.

import { card, h } from "../common/dom.js";
import { number } from "../common/language.js";
import { figure, openGroup } from "./group.js";
import { LEVEL_TONES, LEVELS } from "./students.js";
import { t } from "./words.js";

/** In the picture's own units, which are stretched to its box. Each level has a row, as its label does. */
const [WIDTH, ROW, THICKEST, BAR] = [200, 50, 44, 5];

/** @typedef {{ first: Understanding, last: Understanding, members: StudentInsight[], title: string }} Journey */
/** @typedef {"first" | "last"} End */

/** @param {Insights} insights */
export function journeys({ journeys, students }) {
  const bySession = new Map(students.map((one) => [one.session_id, one]));
  const all = journeys
    .map(({ first, last, session_ids }) => ({
      first,
      last,
      members: session_ids.flatMap((id) => bySession.get(id) ?? []),
      title: t.journey({ first: t.levels[first], last: t.levels[last] }),
    }))
    .sort(
      (a, b) =>
        LEVELS.indexOf(a.first) - LEVELS.indexOf(b.first) || LEVELS.indexOf(a.last) - LEVELS.indexOf(b.last),
    );
  const inWords = all
    .toSorted((a, b) => b.members.length - a.members.length)
    .map(({ title, members }) =>
      h("li", { "data-key": title }, figure(`${title}: ${number(members.length)}`, title, members, "link")),
    );
  return card(
    "journeys",
    t.beganAndEnded,
    null,
    h("div.flow", {}, levels(all, "first"), picture(all), levels(all, "last")),
    h("details", {}, h("summary.faint", {}, t.inWords), h("ul", {}, inWords)),
  );
}

/** @type {(all: Journey[], end: End, level: Understanding) => StudentInsight[]} */
const membersAt = (all, end, level) => all.filter((one) => one[end] === level).flatMap((one) => one.members);

/** @type {(all: Journey[], end: End) => Element} */
function levels(all, end) {
  const figures = LEVELS.map((level) => {
    const members = membersAt(all, end, level);
    const label = [h("strong", {}, number(members.length)), " ", h("span", {}, t.levels[level])];
    return figure(label, `${t.ends[end]}: ${t.levels[level]}`, members, `figure ${LEVEL_TONES[level]}`);
  });
  return h(
    `div.${end}`,
    { role: "group", "aria-labelledby": `end-${end}` },
    h("h3.faint", { id: `end-${end}` }, t.ends[end]),
    figures,
  );
}

/** @param {Journey[]} all In the order of the levels, so that the bands of one level do not cross. */
function picture(all) {
  const ends = /** @type {const} */ (["first", "last"]);
  const unit =
    THICKEST / Math.max(...ends.flatMap((end) => LEVELS.map((level) => membersAt(all, end, level).length)));
  /** @type {(end: End, level: Understanding) => number} */
  const top = (end, level) =>
    (LEVELS.indexOf(level) + 0.5) * ROW - (membersAt(all, end, level).length * unit) / 2;
  const bands = all.map((journey, position) => {
    const [from = 0, to = 0] = ends.map(
      (end) => top(end, journey[end]) + membersAt(all.slice(0, position), end, journey[end]).length * unit,
    );
    const [thickness, middle, right] = [Math.max(journey.members.length * unit, 1), WIDTH / 2, WIDTH - BAR];
    const d = `M${BAR} ${from}C${middle} ${from} ${middle} ${to} ${right} ${to}v${thickness}
      C${middle} ${to + thickness} ${middle} ${from + thickness} ${BAR} ${from + thickness}z`;
    return h(
      `path.${LEVEL_TONES[journey.last]}`,
      { d, onclick: () => openGroup(journey.title, journey.members) },
      h("title", {}, `${journey.title}: ${number(journey.members.length)}`),
    );
  });
  const bars = ends.map((end) =>
    LEVELS.map((level) => {
      const height = membersAt(all, end, level).length * unit;
      return h(`rect.${LEVEL_TONES[level]}`, {
        x: end === "first" ? 0 : WIDTH - BAR,
        y: top(end, level),
        width: BAR,
        height,
      });
    }),
  );
  const box = { viewBox: `0 0 ${WIDTH} ${ROW * LEVELS.length}`, preserveAspectRatio: "none" };
  return h("svg", { ...box, role: "img", "aria-label": t.pictureOfJourneys }, bands, bars);
}
