//! Students' marks, a row for each version.

use diesel::dsl::max;
use diesel::prelude::*;

use super::roster::owner;
use crate::domain::classroom::{GradebookState, Mark, MarkSource, NewMark, Score};
use crate::domain::{ActivityId, SessionId, Time};
use crate::persistence::columns::{DbCount, DbEnum, DbId, DbJson, DbText, DbTime, in_chunks};
use crate::persistence::rows::{text, words};
use crate::persistence::schema::{chat_sessions, marks};
use crate::persistence::{Connection, DbResult};

#[derive(Queryable, Selectable, Insertable)]
#[diesel(table_name = marks, treat_none_as_default_value = false)]
struct MarkRow {
    activity_id: DbId,
    student_id: DbText,
    version: DbCount,
    session_id: DbId,
    points: f64,
    max_mark: f64,
    sent_at: Option<DbTime>,
    gradebook: DbJson<GradebookState>,
    was_delivered: bool,
    comment: Option<DbText>,
    given_by: DbEnum<MarkSource>,
    is_withdrawn: bool,
}

/// One mark for each student, of rows that are in the order of activity, student and version.
fn latest(rows: Vec<MarkRow>) -> Vec<Mark> {
    let mut found = Vec::<Mark>::new();
    for row in rows {
        let mut mark = Mark {
            activity: row.activity_id.id(),
            student_id: row.student_id.0,
            version: row.version.0,
            session_id: row.session_id.id(),
            score: (!row.is_withdrawn)
                .then_some(Score { points: row.points, max_mark: row.max_mark }),
            comment: text(row.comment),
            given_by: row.given_by.0,
            gradebook: row.gradebook.0,
            was_delivered: row.was_delivered,
            earlier: Vec::new(),
            sent_at: row.sent_at.map(|at| at.0),
        };
        let is_theirs =
            |it: &mut Mark| (it.activity, &it.student_id) == (mark.activity, &mark.student_id);
        if let Some(before) = found.pop_if(is_theirs) {
            mark.earlier = before.earlier.into_iter().chain(before.score).collect();
            mark.sent_at = mark.sent_at.max(before.sent_at);
        }
        found.push(mark);
    }
    found
}

/// The marks of these sessions' students in their activities, whichever attempts they were given for.
pub(crate) fn of_sessions(connection: &mut Connection, ids: &[SessionId]) -> DbResult<Vec<Mark>> {
    use marks::{activity_id, student_id};
    let is_theirs = chat_sessions::activity_id
        .eq(activity_id.nullable())
        .and(chat_sessions::student_id.eq(student_id));
    let mut rows: Vec<MarkRow> = in_chunks(ids, |ids| {
        let query = chat_sessions::table.inner_join(marks::table.on(is_theirs));
        let query = query.filter(chat_sessions::id.eq_any(ids));
        on_both!(connection, |conn| query.select(MarkRow::as_select()).load(conn))
    })?;
    let key = |row: &MarkRow| {
        (row.activity_id.id::<ActivityId>(), row.student_id.0.clone(), row.version.0)
    };
    rows.sort_by_cached_key(key);
    rows.dedup_by_key(|row| key(row));
    Ok(latest(rows))
}

pub(crate) fn of_session(connection: &mut Connection, id: SessionId) -> DbResult<Option<Mark>> {
    Ok(of_sessions(connection, &[id])?.pop())
}

/// Adds the next version of the mark of this session's student.
pub(in crate::persistence) fn add_version(
    connection: &mut Connection,
    session: SessionId,
    NewMark { score, comment, given_by }: &NewMark,
) -> DbResult<()> {
    let Some((activity, student)) = owner(connection, session)? else { return Ok(()) };
    let (activity_id, student_id) = (DbId::of(activity), DbText(student));
    let theirs = marks::activity_id.eq(activity_id).and(marks::student_id.eq(student_id.clone()));
    let last: Option<DbCount> = on_both!(connection, |conn| {
        marks::table.filter(theirs).select(max(marks::version)).get_result(conn)
    })?;
    let row = MarkRow {
        activity_id,
        student_id,
        version: DbCount(last.map_or(1, |last| last.0 + 1)),
        session_id: DbId::of(session),
        points: score.map_or(0.0, |score| score.points),
        max_mark: score.map_or(0.0, |score| score.max_mark),
        comment: words(comment).filter(|_| score.is_some()),
        given_by: DbEnum(*given_by),
        is_withdrawn: score.is_none(),
        sent_at: None,
        gradebook: DbJson(GradebookState::Unconfirmed),
        was_delivered: false,
    };
    connection.execute(diesel::insert_into(marks::table).values(row))
}

fn key(mark: &Mark) -> (DbId, DbText, DbCount) {
    (DbId::of(mark.activity), DbText(mark.student_id.clone()), DbCount(mark.version))
}

pub(crate) fn set_state(
    connection: &mut Connection,
    mark: &Mark,
    state: &GradebookState,
) -> DbResult<()> {
    let was_delivered =
        (*state != GradebookState::Unconfirmed).then(|| marks::was_delivered.eq(true));
    let update = diesel::update(marks::table.find(key(mark)))
        .set((marks::gradebook.eq(DbJson(state)), was_delivered));
    connection.execute(update)
}

/// The timestamp for a sending of this mark. It is stored first, since the sending may land
/// without an answer. `None` if a newer version exists, which this one must not be sent after.
pub(crate) fn next_timestamp(connection: &mut Connection, mark: &Mark) -> DbResult<Option<Time>> {
    let row = || diesel::update(marks::table.find(key(mark)));
    // Two attempts of one student may be sent at once. The row's lock makes them take turns.
    connection.execute(row().set(marks::sent_at.eq(marks::sent_at)))?;
    let stored = of_session(connection, mark.session_id)?;
    let Some(stored) = stored.filter(|it| it.version == mark.version) else { return Ok(None) };
    let timestamp = stored.next_timestamp(connection.now()?);
    connection.execute(row().set(marks::sent_at.eq(DbTime(timestamp))))?;
    Ok(Some(timestamp))
}
