//! What is kept of a student beside their sessions, and goes with the last one that needed it.

use chrono::TimeDelta;
use diesel::dsl::{exists, min};
use diesel::prelude::*;

use crate::persistence::columns::{DbId, DbText, DbTime};
use crate::persistence::schema::{
    chat_sessions, late_attempts, lti_activities, lti_members, lti_tokens, token_usage,
};
use crate::persistence::{Connection, DbResult};

/// Their lines from before their oldest session. Later ones may count towards today's budget.
pub(super) fn forget_usage(connection: &mut Connection, student: &DbText) -> DbResult<()> {
    let theirs = chat_sessions::table.filter(chat_sessions::student_id.eq(student));
    let oldest: Option<DbTime> = on_both!(connection, |conn| theirs
        .select(min(chat_sessions::created_at))
        .get_result(conn))?;
    let lines = token_usage::table.filter(token_usage::student_id.eq(student));
    let Some(DbTime(oldest)) = oldest else { return connection.execute(diesel::delete(lines)) };
    // A line's day is in the school's zone, which may be behind UTC.
    let first_day = (oldest - TimeDelta::days(1)).date_naive().to_string();
    connection.execute(diesel::delete(lines.filter(token_usage::day.lt(first_day))))
}

/// Their late attempt once they have no session in the activity, and their groups and tokens once
/// they have none in its course. Somebody who teaches the course keeps their role.
pub(super) fn forget_in_classroom(
    connection: &mut Connection,
    student: &DbText,
    activity: DbId,
) -> DbResult<()> {
    let theirs = chat_sessions::table.filter(chat_sessions::student_id.eq(student));
    let in_activity = theirs.filter(chat_sessions::activity_id.eq(activity));
    let in_activity = diesel::select(exists(in_activity.select(chat_sessions::id)));
    if on_both!(connection, |conn| in_activity.get_result::<bool>(conn))? {
        return Ok(());
    }
    connection.execute(diesel::delete(late_attempts::table.find((activity, student))))?;

    let course = (lti_activities::issuer, lti_activities::course_id);
    let (issuer, course): (DbText, DbText) = on_both!(connection, |conn| {
        lti_activities::table.find(activity).select(course).get_result(conn)
    })?;
    let in_course = theirs
        .inner_join(lti_activities::table)
        .filter(lti_activities::issuer.eq(&issuer).and(lti_activities::course_id.eq(&course)));
    let in_course = diesel::select(exists(in_course.select(chat_sessions::id)));
    if on_both!(connection, |conn| in_course.get_result::<bool>(conn))? {
        return Ok(());
    }
    let member = lti_members::table.find((&issuer, &course, student));
    connection.execute(diesel::delete(member.filter(lti_members::taught_as.is_null())))?;
    let tokens = lti_tokens::table
        .filter(lti_tokens::person_id.eq(student).and(lti_tokens::is_teacher.eq(false)))
        .filter(lti_tokens::issuer.eq(&issuer).and(lti_tokens::course_id.eq(&course)));
    connection.execute(diesel::delete(tokens))
}
