//! LTI activities, and the drafts that they take their plans from.

use std::collections::{BTreeSet, HashMap};

use diesel::prelude::*;
use uuid::Uuid;

use super::columns::{Doc, Key, Words};
use super::rows::{text, words};
use super::schema::{lti_activities, lti_drafts};
use super::{Connection, DbResult};
use crate::domain::{
    Activity, ActivityId, Authored, DraftId, Lineage, Link, Origin, Plan, Relative, SessionState,
};

#[derive(Queryable, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = lti_activities, treat_none_as_default_value = false, treat_none_as_null = true)]
struct LinkRow {
    issuer: Words,
    course_id: Words,
    link_id: Words,
    client_id: Words,
    course_title: Option<Words>,
    title: Option<Words>,
    description: Option<Words>,
    line_item: Option<Words>,
}

#[derive(Default, Queryable, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = lti_activities, treat_none_as_default_value = false, treat_none_as_null = true)]
struct PlanRow {
    author: Option<Words>,
    plan: Option<Doc<Plan>>,
    is_scored: bool,
    is_borrowed: bool,
}

impl From<Authored> for PlanRow {
    fn from(Authored { plan, author, is_borrowed }: Authored) -> Self {
        let is_scored = plan.is_scored;
        Self { author: author.map(Words), plan: Some(Doc(plan)), is_scored, is_borrowed }
    }
}

#[derive(Queryable, Selectable)]
#[diesel(table_name = lti_activities)]
struct ActivityRow {
    id: Key,
    draft_id: Option<Key>,
    #[diesel(embed)]
    link: LinkRow,
    #[diesel(embed)]
    plan: PlanRow,
}

impl From<ActivityRow> for Activity {
    fn from(ActivityRow { id, draft_id, link, plan }: ActivityRow) -> Self {
        let (author, is_borrowed) = (text(plan.author), plan.is_borrowed);
        Self {
            id: id.id(),
            draft: draft_id.map(Key::id),
            authored: plan.plan.map(|Doc(plan)| Authored { plan, author, is_borrowed }),
            link: Link {
                issuer: link.issuer.0,
                course_id: link.course_id.0,
                id: link.link_id.0,
                client_id: link.client_id.0,
                course_title: text(link.course_title),
                title: text(link.title),
                description: text(link.description),
                line_item: text(link.line_item),
            },
        }
    }
}

pub(crate) fn find(connection: &mut Connection, id: ActivityId) -> DbResult<Activity> {
    let query = lti_activities::table.find(Key::of(id));
    let row = on_both!(connection, |conn| query.select(ActivityRow::as_select()).get_result(conn))?;
    Ok(row.into())
}

/// The link's activity, which its first launch makes. The row stays locked until the commit.
pub(crate) fn note_launch(connection: &mut Connection, link: &Link) -> DbResult<Activity> {
    use lti_activities::{course_id, id, issuer, link_id};
    let row = LinkRow {
        issuer: Words(link.issuer.clone()),
        course_id: Words(link.course_id.clone()),
        link_id: Words(link.id.clone()),
        client_id: Words(link.client_id.clone()),
        course_title: words(&link.course_title),
        title: words(&link.title),
        description: words(&link.description),
        line_item: words(&link.line_item),
    };
    let stored: Key = on_both!(connection, |conn| {
        diesel::insert_into(lti_activities::table)
            .values((id.eq(Key::of(Uuid::now_v7())), &row, PlanRow::default()))
            .on_conflict((issuer, course_id, link_id))
            .do_update()
            .set(&row)
            .returning(id)
            .get_result(conn)
    })?;
    find(connection, stored.id())
}

pub(crate) fn set_plan(connection: &mut Connection, id: ActivityId, new: Authored) -> DbResult<()> {
    let update = diesel::update(lti_activities::table.find(Key::of(id))).set(PlanRow::from(new));
    on_both!(connection, |conn| update.execute(conn))?;
    Ok(())
}

pub(crate) struct Draft {
    pub id: DraftId,
    pub issuer: String,
    pub course_id: String,
    pub author: String,
    pub plan: Plan,
}

pub(crate) fn add_draft(connection: &mut Connection, draft: Draft) -> DbResult<()> {
    let insert = diesel::insert_into(lti_drafts::table).values((
        lti_drafts::id.eq(Key::of(draft.id)),
        lti_drafts::issuer.eq(Words(draft.issuer)),
        lti_drafts::course_id.eq(Words(draft.course_id)),
        lti_drafts::author.eq(Words(draft.author)),
        lti_drafts::plan.eq(Doc(draft.plan)),
    ));
    on_both!(connection, |conn| insert.execute(conn))?;
    Ok(())
}

/// Gives `activity` the plan of a draft of its own platform, and answers with it as it then stands.
///
/// A copied link names the same draft as its original. It gets the original's plan, with the edits.
pub(crate) fn adopt(
    connection: &mut Connection,
    activity: Activity,
    Lineage { draft, mut courses }: Lineage,
) -> DbResult<Activity> {
    let issuer = Words(activity.link.issuer.clone());
    let query = lti_drafts::table.find(Key::of(draft)).filter(lti_drafts::issuer.eq(issuer));
    let query = query.select((lti_drafts::course_id, lti_drafts::author, lti_drafts::plan));
    let found: Option<(Words, Option<Words>, Doc<Plan>)> =
        on_both!(connection, |conn| query.get_result(conn).optional())?;
    let Some((Words(course), author, Doc(plan))) = found else { return Ok(activity) };

    courses.push(course.clone());
    let relatives = relatives(connection, draft)?;
    let (course, authored) = match activity.link.original(&courses, &relatives) {
        Some(original) => (&original.course_id, find(connection, original.id)?.authored),
        None => (&course, Some(Authored { plan, author: text(author), is_borrowed: false })),
    };
    let mut plan = authored.map(PlanRow::from).unwrap_or_default();
    plan.is_borrowed |= *course != activity.link.course_id;
    let update = diesel::update(lti_activities::table.find(Key::of(activity.id)))
        .set((lti_activities::draft_id.eq(Key::of(draft)), plan));
    on_both!(connection, |conn| update.execute(conn))?;
    find(connection, activity.id)
}

fn relatives(connection: &mut Connection, draft: DraftId) -> DbResult<Vec<Relative>> {
    use lti_activities::{course_id, draft_id, id, link_id, title};
    let query = lti_activities::table.filter(draft_id.eq(Key::of(draft))).order(id);
    let rows: Vec<(Key, Words, Words, Option<Words>)> =
        on_both!(connection, |conn| query.select((id, course_id, link_id, title)).load(conn))?;
    let relatives = rows.into_iter().map(|(key, Words(course), Words(link), name)| Relative {
        id: key.id(),
        course_id: course,
        link_id: link,
        title: text(name),
    });
    Ok(relatives.collect())
}

/// Of the activities that launched any of these sessions. With none, it asks nothing.
pub(crate) fn origins<'a>(
    connection: &mut Connection,
    sessions: impl Iterator<Item = &'a SessionState>,
) -> QueryResult<HashMap<ActivityId, Origin>> {
    use lti_activities::{client_id, id, is_scored, issuer, line_item};
    let wanted: BTreeSet<_> = sessions.filter_map(|state| state.activity).collect();
    if wanted.is_empty() {
        return Ok(HashMap::new());
    }
    let query = lti_activities::table.filter(id.eq_any(wanted.into_iter().map(Key::of)));
    let query = query.select((id, issuer, client_id, line_item, is_scored));
    let rows: Vec<(Key, Words, Words, Option<Words>, bool)> =
        on_both!(connection, |conn| query.load(conn))?;
    let origins = rows.into_iter().map(|(key, Words(site), Words(client), item, scored)| {
        let scored = scored && item.is_some();
        let origin =
            Origin { issuer: site, client_id: client, line_item: text(item), is_scored: scored };
        (key.id(), origin)
    });
    Ok(origins.collect())
}
