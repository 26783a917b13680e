//! Concerns: storing them, listing them, and finding those whose message to the channels is due.

use std::collections::HashMap;

use diesel::dsl::{exists, select};
use diesel::prelude::*;
use uuid::Uuid;

use super::columns::{DbCount, DbEnum, DbId, DbText, DbTime};
use super::rows::{text, words};
use super::schema::{chat_sessions, concerns};
use super::{Connection, DbResult};
use crate::domain::rules::SessionRecord;
use crate::domain::{
    ActivityId, Concern, ConcernId, ConcernKind, FoundBy, ListedConcern, NextNotification, Page,
    PageRequest, SessionId, Student,
};

/// All but the text of a refused message.
#[derive(Queryable, Selectable, Insertable, AsChangeset)]
#[diesel(table_name = concerns, treat_none_as_default_value = false, treat_none_as_null = true)]
struct ConcernRow {
    id: DbId,
    session_id: DbId,
    turn_number: i64,
    kind: DbEnum<ConcernKind>,
    found_by: DbEnum<FoundBy>,
    raised_at: DbTime,
    acknowledged_at: Option<DbTime>,
    acknowledged_by: Option<DbText>,
    note: Option<DbText>,
    notify_at: Option<DbTime>,
    notifications: DbCount,
}

impl From<&Concern> for ConcernRow {
    fn from(concern: &Concern) -> Self {
        Self {
            id: DbId::of(concern.id),
            session_id: DbId::of(concern.session_id),
            turn_number: concern.turn_number,
            kind: DbEnum(concern.kind),
            found_by: DbEnum(concern.found_by),
            raised_at: DbTime(concern.raised_at),
            acknowledged_at: concern.acknowledged_at.map(DbTime),
            acknowledged_by: words(&concern.acknowledged_by),
            note: words(&concern.note),
            notify_at: concern.next_notification.map(|next| DbTime(next.at)),
            notifications: DbCount(concern.next_notification.map_or(0, |next| next.earlier)),
        }
    }
}

impl From<ConcernRow> for Concern {
    fn from(row: ConcernRow) -> Self {
        let earlier = row.notifications.0;
        Self {
            id: row.id.id(),
            session_id: row.session_id.id(),
            turn_number: row.turn_number,
            kind: row.kind.0,
            found_by: row.found_by.0,
            raised_at: row.raised_at.0,
            acknowledged_at: row.acknowledged_at.map(|at| at.0),
            acknowledged_by: text(row.acknowledged_by),
            note: text(row.note),
            next_notification: row.notify_at.map(|at| NextNotification { at: at.0, earlier }),
            refused_text: None,
        }
    }
}

#[derive(Debug, Clone, Default, serde::Deserialize, utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct ConcernFilter {
    /// True for those that nobody has acknowledged, and false for the others.
    pub open: Option<bool>,
    #[serde(default, deserialize_with = "crate::domain::lenient::field::uuid")]
    pub session_id: Option<Uuid>,
}

/// The part of the school whose concerns somebody may see.
#[derive(Debug, Default)]
pub(crate) struct ConcernScope {
    pub activity: Option<ActivityId>,
    /// The ids of the students, where they are not all.
    pub students: Option<Vec<String>>,
}

/// Newest first.
pub(crate) fn list(
    connection: &mut Connection,
    filter: &ConcernFilter,
    scope: &ConcernScope,
    page: PageRequest<Uuid>,
) -> DbResult<Page<ListedConcern>> {
    use chat_sessions::{
        chapter_title, student_email, student_external_id, student_id, student_name,
    };
    type Row = (ConcernRow, DbText, Option<DbText>, Option<DbText>, Option<DbText>, Option<DbText>);
    let rows: Vec<Row> = on_both!(connection, |conn| {
        let mut query = concerns::table.inner_join(chat_sessions::table).into_boxed();
        query = match filter.open {
            Some(true) => query.filter(concerns::notify_at.is_not_null()),
            Some(false) => query.filter(concerns::notify_at.is_null()),
            None => query,
        };
        if let Some(session) = filter.session_id {
            query = query.filter(concerns::session_id.eq(DbId::of(session)));
        }
        if let Some(activity) = scope.activity {
            query = query.filter(chat_sessions::activity_id.eq(DbId::of(activity)));
        }
        if let Some(students) = &scope.students {
            query = query.filter(student_id.eq_any(students.iter().cloned().map(DbText)));
        }
        if let Some(last) = page.after {
            query = query.filter(concerns::id.lt(DbId::of(last)));
        }
        let concern = ConcernRow::as_select();
        let columns =
            (concern, student_id, student_external_id, student_name, student_email, chapter_title);
        query.order(concerns::id.desc()).limit(page.rows_to_load()).select(columns).load(conn)
    })?;
    let listed = rows.into_iter().map(|(row, id, user, name, email, title)| {
        let student =
            Student { id: id.0, external_id: text(user), name: text(name), email: text(email) };
        Ok(ListedConcern { concern: row.into(), student, chapter_title: text(title) })
    });
    Page::gather(listed, page.limit, |_| 0, |it| it.concern.id)
}

pub(crate) fn find(connection: &mut Connection, id: ConcernId) -> DbResult<Option<Concern>> {
    let row = on_both!(connection, |conn| {
        let concern = concerns::table.find(DbId::of(id));
        concern.select(ConcernRow::as_select()).get_result(conn).optional()
    })?;
    Ok(row.map(Into::into))
}

/// Open or acknowledged.
pub(crate) fn has_concern(connection: &mut Connection, session: SessionId) -> DbResult<bool> {
    let query = select(exists(concerns::table.filter(concerns::session_id.eq(DbId::of(session)))));
    Ok(on_both!(connection, |conn| query.get_result(conn))?)
}

/// Oldest first, and whole.
pub(super) fn of_session(connection: &mut Connection, id: SessionId) -> DbResult<Vec<Concern>> {
    Ok(by_session(connection, &[DbId::of(id)])?.remove(&id).unwrap_or_default())
}

pub(super) fn by_session(
    connection: &mut Connection,
    ids: &[DbId],
) -> DbResult<HashMap<SessionId, Vec<Concern>>> {
    let rows: Vec<(ConcernRow, Option<DbText>)> =
        load_by_keys!(connection, concerns::session_id, ids, |is_wanted| {
            let own = concerns::table.filter(is_wanted).order(concerns::id);
            own.select((ConcernRow::as_select(), concerns::refused_text))
        })?;
    let mut found = HashMap::<_, Vec<_>>::new();
    for (row, refused) in rows {
        let concern = Concern { refused_text: text(refused), ..row.into() };
        found.entry(concern.session_id).or_default().push(concern);
    }
    Ok(found)
}

/// The concerns that the rules have raised or acknowledged.
pub(super) fn store(connection: &mut Connection, record: &SessionRecord) -> DbResult<()> {
    for concern in record.concerns.iter().filter(|it| record.unsaved.concerns.contains(&it.id)) {
        let (row, refused) = (ConcernRow::from(concern), words(&concern.refused_text));
        on_both!(connection, |conn| {
            diesel::insert_into(concerns::table)
                .values((&row, concerns::refused_text.eq(refused)))
                .on_conflict(concerns::id)
                .do_update()
                .set(&row)
                .execute(conn)
        })?;
    }
    Ok(())
}

pub(super) fn is_any_open(connection: &mut Connection) -> DbResult<bool> {
    let query = select(exists(concerns::table.filter(concerns::notify_at.is_not_null())));
    Ok(on_both!(connection, |conn| query.get_result(conn))?)
}

/// The oldest open concern of each session whose next message is due.
pub(crate) fn due(connection: &mut Connection) -> DbResult<Vec<Concern>> {
    let query = concerns::table.filter(concerns::notify_at.le(DbTime(connection.now()?)));
    let rows: Vec<ConcernRow> =
        on_both!(connection, |conn| query.select(ConcernRow::as_select()).load(conn))?;
    let mut due: Vec<_> = rows.into_iter().map(Concern::from).collect();
    due.sort_by_key(|it| (it.session_id, it.id));
    due.dedup_by_key(|it| it.session_id);
    Ok(due)
}

/// Notes that `sent` has been queued for the channels, and schedules the next.
pub(crate) fn notified(
    connection: &mut Connection,
    session: SessionId,
    sent: NextNotification,
) -> DbResult<()> {
    use concerns::{notifications, notify_at, session_id};
    let next = sent.following(connection.now()?);
    let open =
        concerns::table.filter(session_id.eq(DbId::of(session)).and(notify_at.is_not_null()));
    let values = (notify_at.eq(DbTime(next.at)), notifications.eq(DbCount(next.earlier)));
    connection.execute(diesel::update(open).set(values))
}
