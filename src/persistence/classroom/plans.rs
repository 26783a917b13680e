//! The versions of activities' plans, and the drafts that links take their first plan from.

use std::collections::BTreeMap;

use diesel::prelude::*;
use uuid::Uuid;

use crate::domain::classroom::{
    Activity, AuthoredPlan, CourseId, Marking, Plan, PlanVersion, ResourceLink,
};
use crate::domain::{ActivityId, ChapterHash, DraftId, PlanId};
use crate::persistence::columns::{DbCount, DbEnum, DbId, DbJson, DbText, DbTime};
use crate::persistence::rows::{text, words};
use crate::persistence::schema::{lti_activities, lti_drafts, lti_plans};
use crate::persistence::{Connection, DbResult};

#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = lti_plans, treat_none_as_default_value = false)]
struct PlanRow {
    id: DbId,
    activity_id: Option<DbId>,
    version: DbCount,
    draft_id: Option<DbId>,
    course_id: DbText,
    author: Option<DbText>,
    is_borrowed: bool,
    saved_at: Option<DbTime>,
    plan: DbJson<Plan>,
    chapter_hash: Option<String>,
    description: Option<DbText>,
}

/// A plan, with its activity's link id, title and course title.
type Joined = (PlanRow, Option<DbText>, Option<DbText>, Option<DbText>);

fn version_of((row, link_id, title, course_title): Joined) -> PlanVersion {
    PlanVersion {
        id: row.id.id(),
        version: row.version.0,
        authored: AuthoredPlan {
            plan: Plan { chapter_hash: row.chapter_hash.map(ChapterHash), ..row.plan.0 },
            course_id: row.course_id.0,
            author: text(row.author),
            is_borrowed: row.is_borrowed,
        },
        saved_at: row.saved_at.map(|at| at.0),
        link_id: text(link_id),
        title: text(title),
        course_title: text(course_title),
    }
}

/// The plans that pass `$filter`, which may name their activities' columns too.
macro_rules! load {
    ($connection:expr, $filter:expr) => {{
        use lti_activities::{course_title, link_id, title};
        let of_activity = (link_id.nullable(), title.nullable(), course_title.nullable());
        let query = lti_plans::table.left_join(lti_activities::table).filter($filter);
        let rows: Vec<Joined> = on_both!($connection, |conn| {
            let (link, name, course) = of_activity;
            query.order(lti_plans::id).select((PlanRow::as_select(), link, name, course)).load(conn)
        })?;
        rows.into_iter().map(version_of).collect::<Vec<_>>()
    }};
}

pub(crate) fn of_activity(
    connection: &mut Connection,
    activity: ActivityId,
    version: u32,
) -> DbResult<Option<PlanVersion>> {
    let is_its = lti_plans::activity_id.eq(DbId::of(activity));
    Ok(load!(connection, is_its.and(lti_plans::version.eq(DbCount(version)))).pop())
}

/// In the order of `ids`.
pub(crate) fn by_ids(connection: &mut Connection, ids: &[PlanId]) -> DbResult<Vec<PlanVersion>> {
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    let mut found = load!(connection, lti_plans::id.eq_any(ids.iter().copied().map(DbId::of)));
    found.sort_by_key(|version| ids.iter().position(|id| *id == version.id));
    Ok(found)
}

/// The present plan of each of a course's activities, and then those that no link has taken yet.
pub(crate) fn of_course(
    connection: &mut Connection,
    course: &CourseId,
) -> DbResult<Vec<PlanVersion>> {
    use lti_activities::{course_id, issuer, version};
    let is_there =
        issuer.eq(DbText(course.issuer.clone())).and(course_id.eq(DbText(course.id.clone())));
    let mut found = load!(connection, is_there.and(version.eq(lti_plans::version)));
    found.extend(untaken(connection, course)?);
    Ok(found)
}

/// For each name that was entered in Select content, its latest draft, unless a launch has named that.
fn untaken(connection: &mut Connection, course: &CourseId) -> DbResult<Vec<PlanVersion>> {
    use lti_drafts::{course_id, id, issuer, title};
    let is_there =
        issuer.eq(DbText(course.issuer.clone())).and(course_id.eq(DbText(course.id.clone())));
    let query = lti_drafts::table.filter(is_there.and(title.is_not_null())).order(id);
    let drafts: Vec<(Option<DbText>, DbId)> =
        on_both!(connection, |conn| query.select((title, id)).load(conn))?;
    let latest: BTreeMap<_, _> = drafts.into_iter().map(|(name, key)| (text(name), key)).collect();
    let mut found = Vec::new();
    for (name, draft) in latest {
        if let Ok([only]) = <[_; 1]>::try_from(of_draft(connection, draft.id())?) {
            found.push(PlanVersion { title: name, ..only });
        }
    }
    Ok(found)
}

/// The draft's own plan, and each that was saved for a link while it named that draft.
pub(crate) fn of_draft(connection: &mut Connection, draft: DraftId) -> DbResult<Vec<PlanVersion>> {
    Ok(load!(connection, lti_plans::draft_id.eq(DbId::of(draft))))
}

/// Each that was saved for a link like this one: with no draft, and with the same description, then
/// or now. No description is so common that it counts only in `courses`.
pub(crate) fn of_links_like(
    connection: &mut Connection,
    link: &ResourceLink,
    courses: &[String],
) -> DbResult<Vec<PlanVersion>> {
    use lti_activities::{course_id, description as now, issuer};
    use lti_plans::description as then;
    let is_bare = issuer.eq(DbText(link.course.issuer.clone())).and(lti_plans::draft_id.is_null());
    let is_near = course_id.eq_any(courses.iter().cloned().map(DbText));
    Ok(match words(&link.description) {
        Some(same) => load!(connection, is_bare.and(now.eq(same.clone()).or(then.eq(same)))),
        None => load!(connection, is_bare.and(is_near).and(now.is_null().or(then.is_null()))),
    })
}

/// What an activity's next version is.
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub(crate) enum NextVersion {
    Plan(AuthoredPlan),
    /// No plan, until a teacher chooses among these.
    Choice(Vec<PlanId>),
}

/// The caller holds the activity's lock.
pub(crate) fn add_version(
    connection: &mut Connection,
    activity: &Activity,
    draft: Option<DraftId>,
    next: NextVersion,
) -> DbResult<()> {
    use lti_activities::{choices, closes_at, draft_id, hand_in_at, marking, max_mark, version};
    let (number, row) =
        (activity.version + 1, || lti_activities::table.find(DbId::of(activity.id)));
    let now = connection.now()?;
    if activity.has_answer_for_students() && activity.reveals_answer(true, now) {
        connection
            .execute(diesel::update(row()).set(lti_activities::revealed_until.eq(DbTime(now))))?;
    }
    let (way_of_marking, open) = match next {
        NextVersion::Choice(ids) => (Marking::None, ids),
        NextVersion::Plan(authored) => {
            let (plan, closing) = (&authored.plan, authored.plan.closes_at.map(DbTime));
            let way_of_marking = plan.marking;
            let terms = (max_mark.eq(plan.max_mark), closes_at.eq(closing), hand_in_at.eq(closing));
            connection.execute(diesel::update(row()).set(terms))?;
            insert(connection, Some(activity), number, draft, authored)?;
            (way_of_marking, Vec::new())
        }
    };
    connection.execute(diesel::update(row()).set((
        version.eq(DbCount(number)),
        draft_id.eq(draft.map(DbId::of)),
        marking.eq(DbEnum(way_of_marking)),
        choices.eq(DbJson(open)),
    )))
}

pub(crate) fn add_draft(
    connection: &mut Connection,
    course: &CourseId,
    (title, source): (String, Option<PlanId>),
    authored: AuthoredPlan,
) -> DbResult<DraftId> {
    let draft = Uuid::now_v7().into();
    let row = diesel::insert_into(lti_drafts::table).values((
        lti_drafts::id.eq(DbId::of(draft)),
        lti_drafts::issuer.eq(DbText(course.issuer.clone())),
        lti_drafts::course_id.eq(DbText(course.id.clone())),
        lti_drafts::asks_for_groups.eq(true),
        lti_drafts::title.eq(DbText(title)),
        lti_drafts::source_id.eq(source.map(DbId::of)),
    ));
    connection.execute(row)?;
    insert(connection, None, 0, Some(draft), authored)?;
    Ok(draft)
}

pub(crate) struct StoredDraft {
    pub id: DraftId,
    /// Its link has the groups' parameter among its own.
    pub asks_for_groups: bool,
    /// The plan that its form started from.
    pub source: Option<PlanId>,
    pub title: Option<String>,
}

/// Another platform's draft is not found.
pub(crate) fn find_draft(
    connection: &mut Connection,
    issuer: &str,
    id: DraftId,
) -> DbResult<Option<StoredDraft>> {
    let is_its = lti_drafts::issuer.eq(DbText(issuer.into()));
    let query = lti_drafts::table.find(DbId::of(id)).filter(is_its);
    let query =
        query.select((lti_drafts::asks_for_groups, lti_drafts::source_id, lti_drafts::title));
    let found: Option<(bool, Option<DbId>, Option<DbText>)> =
        on_both!(connection, |conn| query.get_result(conn).optional())?;
    Ok(found.map(|(asks_for_groups, source, title)| StoredDraft {
        id,
        asks_for_groups,
        source: source.map(DbId::id),
        title: text(title),
    }))
}

fn insert(
    connection: &mut Connection,
    activity: Option<&Activity>,
    version: u32,
    draft: Option<DraftId>,
    AuthoredPlan { plan, course_id, author, is_borrowed }: AuthoredPlan,
) -> DbResult<()> {
    let row = PlanRow {
        id: DbId::of(Uuid::now_v7()),
        activity_id: activity.map(|activity| DbId::of(activity.id)),
        version: DbCount(version),
        draft_id: draft.map(DbId::of),
        course_id: DbText(course_id),
        author: author.map(DbText),
        is_borrowed,
        saved_at: Some(DbTime(connection.now()?)),
        chapter_hash: plan.chapter_hash.clone().map(|hash| hash.0),
        plan: DbJson(plan),
        description: activity.and_then(|activity| words(&activity.link.description)),
    };
    connection.execute(diesel::insert_into(lti_plans::table).values(row))
}
