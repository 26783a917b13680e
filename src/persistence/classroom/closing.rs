//! Closing times that are due, and the students who may work past them.

use std::collections::HashSet;
use std::time::Duration;

use diesel::dsl::{exists, not};
use diesel::prelude::*;

use crate::domain::{ActivityId, SessionId, Time};
use crate::persistence::columns::{DbId, DbText, DbTime};
use crate::persistence::schema::{chat_sessions, late_attempts, lti_activities};
use crate::persistence::{Connection, DbResult};

/// The id of somebody who was given a late attempt, and never came, is kept no longer than this.
const UNUSED_ATTEMPT_KEPT_FOR: Duration = Duration::from_hours(30 * 24);

/// An activity that has closed, and whose work is yet to be handed in.
pub(crate) struct DueActivity {
    pub id: ActivityId,
    pub link_id: String,
    pub closed_at: Time,
}

pub(crate) fn due(connection: &mut Connection) -> DbResult<Vec<DueActivity>> {
    use lti_activities::{hand_in_at, id, link_id};
    let query = lti_activities::table.filter(hand_in_at.le(DbTime(connection.now()?)));
    let query = query.select((id, link_id, hand_in_at.assume_not_null()));
    let rows: Vec<(DbId, DbText, DbTime)> = on_both!(connection, |conn| query.load(conn))?;
    let due = |(key, DbText(link), DbTime(closed_at)): (DbId, _, _)| DueActivity {
        id: key.id(),
        link_id: link,
        closed_at,
    };
    Ok(rows.into_iter().map(due).collect())
}

/// The students' sessions that have not ended.
pub(crate) fn open_sessions(
    connection: &mut Connection,
    id: ActivityId,
) -> DbResult<Vec<SessionId>> {
    use chat_sessions::{activity_id, completed_at, is_trial};
    let is_open = completed_at.is_null().and(is_trial.eq(false));
    let query = chat_sessions::table.filter(activity_id.eq(DbId::of(id)).and(is_open));
    let ids: Vec<DbId> = on_both!(connection, |conn| query.select(chat_sessions::id).load(conn))?;
    Ok(ids.into_iter().map(DbId::id).collect())
}

/// A closing time that was set meanwhile stays due.
pub(crate) fn note_handed_in(
    connection: &mut Connection,
    id: ActivityId,
    at: Time,
) -> DbResult<()> {
    use lti_activities::hand_in_at;
    let row = lti_activities::table.find(DbId::of(id)).filter(hand_in_at.eq(DbTime(at)));
    connection.execute(diesel::update(row).set(hand_in_at.eq(None::<DbTime>)))
}

pub(crate) fn give_late_attempt(
    connection: &mut Connection,
    activity: ActivityId,
    student: String,
) -> DbResult<()> {
    use late_attempts::{activity_id, given_at, student_id};
    let now = DbTime(connection.now()?);
    on_both!(connection, |conn| {
        diesel::insert_into(late_attempts::table)
            .values((
                activity_id.eq(DbId::of(activity)),
                student_id.eq(DbText(student)),
                given_at.eq(now),
            ))
            .on_conflict((activity_id, student_id))
            .do_update()
            .set(given_at.eq(now))
            .execute(conn)
    })?;
    Ok(())
}

/// The late attempts that were given since their activity's present closing time.
macro_rules! in_force {
    () => {
        late_attempts::table
            .inner_join(lti_activities::table)
            .filter(late_attempts::given_at.nullable().ge(lti_activities::closes_at))
    };
}

pub(crate) fn late_students(
    connection: &mut Connection,
    id: ActivityId,
) -> DbResult<HashSet<String>> {
    let query = in_force!().filter(late_attempts::activity_id.eq(DbId::of(id)));
    let ids: Vec<DbText> =
        on_both!(connection, |conn| query.select(late_attempts::student_id).load(conn))?;
    Ok(ids.into_iter().map(|id| id.0).collect())
}

/// Whether the student of this session may work past its activity's closing time.
pub(crate) fn has_late_attempt(connection: &mut Connection, session: SessionId) -> DbResult<bool> {
    let Some((activity, student)) = super::roster::owner(connection, session)? else {
        return Ok(false);
    };
    let theirs = in_force!()
        .filter(late_attempts::activity_id.eq(DbId::of(activity)))
        .filter(late_attempts::student_id.eq(DbText(student)));
    Ok(on_both!(connection, |conn| diesel::select(exists(theirs)).get_result(conn))?)
}

pub(crate) fn forget_unused_attempts(connection: &mut Connection) -> DbResult<()> {
    use late_attempts::{activity_id, given_at, student_id};
    let theirs = chat_sessions::table
        .filter(chat_sessions::activity_id.eq(activity_id.nullable()))
        .filter(chat_sessions::student_id.eq(student_id));
    let is_old = given_at.le(DbTime(connection.now()? - UNUSED_ATTEMPT_KEPT_FOR));
    connection.execute(diesel::delete(late_attempts::table.filter(is_old.and(not(exists(theirs))))))
}
