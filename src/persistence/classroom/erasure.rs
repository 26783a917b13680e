//! What the classroom keeps of a person, and how it forgets them. Marks go with their sessions.

use diesel::dsl::exists;
use diesel::prelude::*;

use super::teacher_actions;
use crate::persistence::access::audit_log;
use crate::persistence::columns::DbText;
use crate::persistence::schema::{late_attempts, lti_members, lti_plans, lti_tokens};
use crate::persistence::{Connection, DbResult};

/// Whether the person has launched from a course, is the author of a plan, has a late attempt, or is
/// named as a teacher in a timeline or the audit log.
pub(crate) fn knows(connection: &mut Connection, person: &str) -> DbResult<bool> {
    let who = || DbText(person.to_owned());
    let query = diesel::select(
        exists(lti_members::table.filter(lti_members::person_id.eq(who())))
            .or(exists(lti_plans::table.filter(lti_plans::author.eq(who()))))
            .or(exists(late_attempts::table.filter(late_attempts::student_id.eq(who())))),
    );
    Ok(on_both!(connection, |conn| query.get_result::<bool>(conn))?
        || audit_log::names(connection, person)?
        || !teacher_actions::of(connection, person)?.is_empty())
}

/// Ends the person's tokens, drops their groups, roles and late attempts, and takes their id off the
/// plans, the timelines and the audit log, which all stay.
pub(crate) fn forget(connection: &mut Connection, person: &str) -> DbResult<()> {
    let who = || DbText(person.to_owned());
    on_both!(connection, |conn| {
        diesel::delete(lti_tokens::table.filter(lti_tokens::person_id.eq(who()))).execute(conn)?;
        diesel::delete(lti_members::table.filter(lti_members::person_id.eq(who())))
            .execute(conn)?;
        diesel::delete(late_attempts::table.filter(late_attempts::student_id.eq(who())))
            .execute(conn)?;
        let plans = lti_plans::table.filter(lti_plans::author.eq(who()));
        diesel::update(plans).set(lti_plans::author.eq(None::<DbText>)).execute(conn)
    })?;
    teacher_actions::forget(connection, person)?;
    audit_log::forget(connection, person)
}

/// Everybody who has launched, written a plan or been given a late attempt. An id may come more than once.
pub(crate) fn people(connection: &mut Connection) -> DbResult<Vec<String>> {
    let ids: [Vec<Option<DbText>>; 3] = on_both!(connection, |conn| [
        lti_members::table.select(lti_members::person_id.nullable()).distinct().load(conn)?,
        lti_plans::table.select(lti_plans::author).distinct().load(conn)?,
        late_attempts::table.select(late_attempts::student_id.nullable()).distinct().load(conn)?,
    ]);
    Ok(ids.into_iter().flatten().flatten().map(|id| id.0).collect())
}
