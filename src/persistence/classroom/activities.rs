//! Activities, as their launches describe them.

use std::collections::{BTreeSet, HashMap};

use diesel::prelude::*;
use uuid::Uuid;

use super::plans;
use crate::domain::classroom::{Activity, CourseId, LaunchOrigin, Marking, ResourceLink};
use crate::domain::{ActivityId, PageRequest, Phrase, PlanId, SessionState};
use crate::persistence::columns::{DbCount, DbEnum, DbId, DbJson, DbText, DbTime};
use crate::persistence::rows::{text, words};
use crate::persistence::schema::lti_activities;
use crate::persistence::{Connection, DbResult};

#[derive(Queryable, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = lti_activities, treat_none_as_default_value = false, treat_none_as_null = true)]
struct LinkRow {
    issuer: DbText,
    course_id: DbText,
    link_id: DbText,
    client_id: DbText,
    course_title: Option<DbText>,
    title: Option<DbText>,
    description: Option<DbText>,
    /// After a column was deleted and made again, Moodle's launches name none for up to a day.
    #[diesel(treat_none_as_null = false)]
    line_item: Option<DbText>,
    sends_groups: bool,
}

#[derive(Queryable, Selectable)]
#[diesel(table_name = lti_activities)]
struct ActivityRow {
    draft_id: Option<DbId>,
    version: DbCount,
    choices: DbJson<Vec<PlanId>>,
    closes_at: Option<DbTime>,
    revealed_until: Option<DbTime>,
    gradebook_fault: Option<DbJson<Phrase>>,
    #[diesel(embed)]
    link: LinkRow,
}

#[derive(Queryable, Selectable)]
#[diesel(table_name = lti_activities)]
struct LaunchOriginRow {
    issuer: DbText,
    client_id: DbText,
    line_item: Option<DbText>,
    marking: DbEnum<Marking>,
    max_mark: f64,
    closes_at: Option<DbTime>,
}

impl From<LaunchOriginRow> for LaunchOrigin {
    fn from(row: LaunchOriginRow) -> Self {
        Self {
            issuer: row.issuer.0,
            client_id: row.client_id.0,
            line_item: text(row.line_item),
            marking: row.marking.0,
            max_mark: row.max_mark,
            closes_at: row.closes_at.map(|at| at.0),
        }
    }
}

pub(crate) fn find(connection: &mut Connection, id: ActivityId) -> DbResult<Option<Activity>> {
    let query = lti_activities::table.find(DbId::of(id));
    let row = on_both!(connection, |conn| {
        query.select(ActivityRow::as_select()).get_result(conn).optional()
    })?;
    let Some(ActivityRow {
        draft_id,
        version,
        choices,
        closes_at,
        revealed_until,
        gradebook_fault,
        link,
    }) = row
    else {
        return Ok(None);
    };
    Ok(Some(Activity {
        id,
        draft: draft_id.map(DbId::id),
        version: version.0,
        saved: plans::of_activity(connection, id, version.0)?,
        choices: choices.0,
        closes_at: closes_at.map(|at| at.0),
        revealed_until: revealed_until.map(|at| at.0),
        gradebook_fault: gradebook_fault.map(|fault| fault.0),
        link: ResourceLink {
            course: CourseId { issuer: link.issuer.0, id: link.course_id.0 },
            id: link.link_id.0,
            client_id: link.client_id.0,
            course_title: text(link.course_title),
            title: text(link.title),
            description: text(link.description),
            line_item: text(link.line_item),
            sends_groups: link.sends_groups,
        },
    }))
}

/// For an id that was read from the database. No activity is ever deleted.
pub(crate) fn get(connection: &mut Connection, id: ActivityId) -> DbResult<Activity> {
    Ok(find(connection, id)?.ok_or(diesel::NotFound)?)
}

/// The same, and its row stays locked until the commit.
pub(crate) fn lock(connection: &mut Connection, id: ActivityId) -> DbResult<Option<Activity>> {
    let touch = diesel::update(lti_activities::table.find(DbId::of(id)))
        .set(lti_activities::version.eq(lti_activities::version));
    connection.execute(touch)?;
    find(connection, id)
}

/// The description that the link had at its latest launch.
pub(crate) fn description(
    connection: &mut Connection,
    link: &ResourceLink,
) -> DbResult<Option<String>> {
    use lti_activities::{course_id, issuer, link_id};
    let query = lti_activities::table
        .filter(issuer.eq(DbText(link.course.issuer.clone())))
        .filter(
            course_id.eq(DbText(link.course.id.clone())).and(link_id.eq(DbText(link.id.clone()))),
        )
        .select(lti_activities::description);
    Ok(text(on_both!(connection, |conn| query.get_result(conn).optional())?.flatten()))
}

/// The link's activity, and whether this launch has made it. Its row stays locked until the commit.
pub(crate) fn note_launch(
    connection: &mut Connection,
    link: &ResourceLink,
) -> DbResult<(Activity, bool)> {
    use lti_activities::{course_id, id, issuer, link_id};
    let row = LinkRow {
        issuer: DbText(link.course.issuer.clone()),
        course_id: DbText(link.course.id.clone()),
        link_id: DbText(link.id.clone()),
        client_id: DbText(link.client_id.clone()),
        course_title: words(&link.course_title),
        title: words(&link.title),
        description: words(&link.description),
        line_item: words(&link.line_item),
        sends_groups: link.sends_groups,
    };
    let new = ActivityId::from(Uuid::now_v7());
    let stored: DbId = on_both!(connection, |conn| {
        diesel::insert_into(lti_activities::table)
            .values((id.eq(DbId::of(new)), &row))
            .on_conflict((issuer, course_id, link_id))
            .do_update()
            .set(&row)
            .returning(id)
            .get_result(conn)
    })?;
    Ok((get(connection, stored.id())?, new == stored.id()))
}

/// Records what a comparison with the gradebook found: the activity's column, or why it failed.
pub(crate) fn note_gradebook(
    connection: &mut Connection,
    id: ActivityId,
    found: Result<Option<String>, Phrase>,
) -> DbResult<()> {
    use lti_activities::{gradebook_fault, line_item};
    let update = diesel::update(lti_activities::table.find(DbId::of(id)));
    on_both!(connection, |conn| match found {
        Ok(column) => update
            .set((line_item.eq(column.map(DbText)), gradebook_fault.eq(None::<DbJson<Phrase>>)))
            .execute(conn),
        Err(fault) => update.set(gradebook_fault.eq(DbJson(fault))).execute(conn),
    })?;
    Ok(())
}

/// Oldest first, of every platform, and one more than the page holds.
pub(crate) fn ids(
    connection: &mut Connection,
    course: Option<&str>,
    page: PageRequest<Uuid>,
) -> DbResult<Vec<ActivityId>> {
    use lti_activities::{course_id, id};
    let keys: Vec<DbId> = on_both!(connection, |conn| {
        let after = id.gt(DbId::of(page.after.unwrap_or_default()));
        let mut query = lti_activities::table.filter(after).into_boxed();
        if let Some(course) = course {
            query = query.filter(course_id.eq(DbText(course.into())));
        }
        query.order(id).limit(page.rows_to_load()).select(id).load(conn)
    })?;
    Ok(keys.into_iter().map(DbId::id).collect())
}

/// Of the activities that launched any of these sessions. With none, it asks nothing.
pub(crate) fn origins<'a>(
    connection: &mut Connection,
    sessions: impl Iterator<Item = &'a SessionState>,
) -> QueryResult<HashMap<ActivityId, LaunchOrigin>> {
    use lti_activities::id;
    let wanted: BTreeSet<_> = sessions.filter_map(|state| state.activity).collect();
    if wanted.is_empty() {
        return Ok(HashMap::new());
    }
    let query = lti_activities::table.filter(id.eq_any(wanted.into_iter().map(DbId::of)));
    let rows: Vec<(DbId, LaunchOriginRow)> =
        on_both!(connection, |conn| query.select((id, LaunchOriginRow::as_select())).load(conn))?;
    Ok(rows.into_iter().map(|(key, row)| (key.id(), row.into())).collect())
}
