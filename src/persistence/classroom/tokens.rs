//! The tickets that launches hand out, and the tokens that those are exchanged for, by their hashes.

use std::time::Duration;

use diesel::dsl::exists;
use diesel::prelude::*;

use crate::domain::classroom::{CourseId, TokenGrant, TokenScope};
use crate::persistence::columns::{DbJson, DbText, DbTime};
use crate::persistence::schema::lti_platforms;
use crate::persistence::schema::lti_tokens::dsl::*;
use crate::persistence::{Connection, DbResult};

/// It ends after `idle` with no use, and after `longest` in any case.
pub(crate) fn add(
    connection: &mut Connection,
    new: &str,
    grant: &TokenGrant,
    idle: Duration,
    longest: Duration,
) -> DbResult<()> {
    let now = connection.now()?;
    let row = (
        hash.eq(new),
        issuer.eq(DbText(grant.course.issuer.clone())),
        course_id.eq(DbText(grant.course.id.clone())),
        person_id.eq(DbText(grant.person_id.clone())),
        is_teacher.eq(matches!(grant.scope, TokenScope::Teacher { .. })),
        scope.eq(DbJson(&grant.scope)),
        expires_at.eq(DbTime(now + idle.min(longest))),
        ends_at.eq(DbTime(now + longest)),
    );
    on_both!(connection, |conn| {
        diesel::delete(lti_tokens.filter(expires_at.le(DbTime(now)))).execute(conn)?;
        diesel::insert_into(lti_tokens).values(row).execute(conn)
    })?;
    Ok(())
}

/// One that has ended is not found, nor is one whose platform is no longer registered.
pub(crate) fn find(connection: &mut Connection, wanted: &str) -> DbResult<Option<TokenGrant>> {
    let is_registered = exists(lti_platforms::table.filter(lti_platforms::issuer.eq(issuer)));
    let query = lti_tokens.find(wanted).filter(expires_at.gt(DbTime(connection.now()?)));
    let query = query.filter(is_registered).select((issuer, course_id, person_id, scope));
    let row: Option<(DbText, DbText, DbText, DbJson<TokenScope>)> =
        on_both!(connection, |conn| query.get_result(conn).optional())?;
    Ok(row.map(|(site, course, person, allowed)| TokenGrant {
        course: CourseId { issuer: site.0, id: course.0 },
        person_id: person.0,
        scope: allowed.0,
    }))
}

/// Starts its idle time anew, and returns how long it now lasts. `None` if it has ended.
pub(crate) fn renew(
    connection: &mut Connection,
    wanted: &str,
    idle: Duration,
) -> DbResult<Option<Duration>> {
    let now = connection.now()?;
    let running = lti_tokens.find(wanted).filter(expires_at.gt(DbTime(now)));
    let end = on_both!(connection, |conn| running.select(ends_at).get_result(conn).optional())?;
    let Some(DbTime(end)) = end else { return Ok(None) };
    let left = idle.min((end - now).to_std().unwrap_or_default());
    let update = diesel::update(running).set(expires_at.eq(DbTime(now + left)));
    Ok((on_both!(connection, |conn| update.execute(conn))? > 0).then_some(left))
}

/// Whether it was still there. Of two that remove one at once, one is told that it was not.
pub(crate) fn remove(connection: &mut Connection, wanted: &str) -> DbResult<bool> {
    Ok(on_both!(connection, |conn| diesel::delete(lti_tokens.find(wanted)).execute(conn))? > 0)
}

/// Ends all that lets this person into the course as a teacher.
pub(crate) fn remove_teachers(
    connection: &mut Connection,
    course: &CourseId,
    person: &str,
) -> DbResult<()> {
    let theirs = lti_tokens
        .filter(person_id.eq(DbText(person.into())).and(is_teacher))
        .filter(course_id.eq(DbText(course.id.clone())));
    connection.execute(diesel::delete(theirs))
}
