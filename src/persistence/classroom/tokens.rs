//! The tickets that launches hand out, and the tokens that those are exchanged for, by their hashes.

use std::time::Duration;

use diesel::dsl::exists;
use diesel::prelude::*;

use crate::domain::classroom::{CourseId, Grant, Scope};
use crate::persistence::columns::{At, Doc, Words};
use crate::persistence::schema::lti_platforms;
use crate::persistence::schema::lti_tokens::dsl::*;
use crate::persistence::{Connection, DbResult};

/// It ends after `idle` with no use, and after `longest` in any case.
pub(crate) fn add(
    connection: &mut Connection,
    new: &str,
    grant: &Grant,
    idle: Duration,
    longest: Duration,
) -> DbResult<()> {
    let now = connection.now()?;
    let row = (
        hash.eq(new),
        issuer.eq(Words(grant.course.issuer.clone())),
        course_id.eq(Words(grant.course.id.clone())),
        person_id.eq(Words(grant.person_id.clone())),
        is_teacher.eq(matches!(grant.scope, Scope::Teacher { .. })),
        scope.eq(Doc(&grant.scope)),
        expires_at.eq(At(now + idle.min(longest))),
        ends_at.eq(At(now + longest)),
    );
    on_both!(connection, |conn| {
        diesel::delete(lti_tokens.filter(expires_at.le(At(now)))).execute(conn)?;
        diesel::insert_into(lti_tokens).values(row).execute(conn)
    })?;
    Ok(())
}

/// One that has ended is not found, nor is one whose platform is no longer registered.
pub(crate) fn find(connection: &mut Connection, wanted: &str) -> DbResult<Option<Grant>> {
    let is_registered = exists(lti_platforms::table.filter(lti_platforms::issuer.eq(issuer)));
    let query = lti_tokens.find(wanted).filter(expires_at.gt(At(connection.now()?)));
    let query = query.filter(is_registered).select((issuer, course_id, person_id, scope));
    let row: Option<(Words, Words, Words, Doc<Scope>)> =
        on_both!(connection, |conn| query.get_result(conn).optional())?;
    Ok(row.map(|(site, course, person, allowed)| Grant {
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
    let running = lti_tokens.find(wanted).filter(expires_at.gt(At(now)));
    let end = on_both!(connection, |conn| running.select(ends_at).get_result(conn).optional())?;
    let Some(At(end)) = end else { return Ok(None) };
    let left = idle.min((end - now).to_std().unwrap_or_default());
    let update = diesel::update(running).set(expires_at.eq(At(now + left)));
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
        .filter(person_id.eq(Words(person.into())).and(is_teacher))
        .filter(course_id.eq(Words(course.id.clone())));
    on_both!(connection, |conn| diesel::delete(theirs).execute(conn))?;
    Ok(())
}
