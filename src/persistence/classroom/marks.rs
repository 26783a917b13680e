//! Students' marks, a row for each version.

use diesel::dsl::max;
use diesel::prelude::*;

use super::roster::owner;
use crate::domain::classroom::{GradebookState, Mark, Score};
use crate::domain::{ActivityId, SessionId, Time};
use crate::persistence::columns::{DbCount, DbId, DbJson, DbText, DbTime};
use crate::persistence::schema::marks;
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
}

/// One mark for each student, of rows that are in the order of student and version.
fn latest(rows: Vec<MarkRow>) -> Vec<Mark> {
    let mut found = Vec::<Mark>::new();
    for row in rows {
        let mut mark = Mark {
            activity: row.activity_id.id(),
            student_id: row.student_id.0,
            version: row.version.0,
            session_id: row.session_id.id(),
            score: Score { points: row.points, max_mark: row.max_mark },
            gradebook: row.gradebook.0,
            was_delivered: row.was_delivered,
            earlier: Vec::new(),
            sent_at: row.sent_at.map(|at| at.0),
        };
        if let Some(before) = found.pop_if(|before| before.student_id == mark.student_id) {
            mark.earlier = before.earlier.into_iter().chain([before.score]).collect();
            mark.sent_at = mark.sent_at.max(before.sent_at);
        }
        found.push(mark);
    }
    found
}

pub(crate) fn of_activity(connection: &mut Connection, id: ActivityId) -> DbResult<Vec<Mark>> {
    let query = marks::table.filter(marks::activity_id.eq(DbId::of(id)));
    let query = query.order((marks::student_id, marks::version));
    Ok(latest(on_both!(connection, |conn| query.select(MarkRow::as_select()).load(conn))?))
}

/// The mark of this session's student in its activity, whichever attempt it was given for.
pub(crate) fn of_session(connection: &mut Connection, id: SessionId) -> DbResult<Option<Mark>> {
    let Some((activity, student)) = owner(connection, id)? else { return Ok(None) };
    let query = marks::table.filter(marks::activity_id.eq(DbId::of(activity)));
    let query = query.filter(marks::student_id.eq(DbText(student))).order(marks::version);
    Ok(latest(on_both!(connection, |conn| query.select(MarkRow::as_select()).load(conn))?).pop())
}

/// Adds the next version of the mark of this session's student.
pub(in crate::persistence) fn add_version(
    connection: &mut Connection,
    session: SessionId,
    score: Score,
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
        points: score.points,
        max_mark: score.max_mark,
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
/// without an answer.
pub(crate) fn next_timestamp(connection: &mut Connection, mark: &Mark) -> DbResult<Time> {
    let row = || diesel::update(marks::table.find(key(mark)));
    // Two attempts of one student may be sent at once. The row's lock makes them take turns.
    connection.execute(row().set(marks::sent_at.eq(marks::sent_at)))?;
    let stored = of_session(connection, mark.session_id)?;
    let timestamp = stored.as_ref().unwrap_or(mark).next_timestamp(connection.now()?);
    connection.execute(row().set(marks::sent_at.eq(DbTime(timestamp))))?;
    Ok(timestamp)
}
