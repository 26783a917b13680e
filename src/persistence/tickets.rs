//! What LTI remembers for a while, by its hash: invitations, teachers' passes and spent nonces.

use std::time::Duration;

use diesel::dsl::exists;
use diesel::prelude::*;

use super::columns::{At, Doc, Words};
use super::schema::lti_tickets::dsl::*;
use super::{Connection, DbResult};
use crate::domain::Pass;

/// Whether it is new. Of two that add one hash at once, one is told that it was not.
pub(crate) fn add(
    connection: &mut Connection,
    new: &str,
    allows: Option<&Pass>,
    life: Duration,
) -> DbResult<bool> {
    let now = connection.now()?;
    let teacher = allows.map(|it| Words(it.teacher.id.clone()));
    let row = (hash.eq(new), holder.eq(teacher), pass.eq(allows.map(Doc)));
    let added = on_both!(connection, |conn| {
        diesel::delete(lti_tickets.filter(expires_at.le(At(now)))).execute(conn)?;
        let insert = diesel::insert_into(lti_tickets).values((row, expires_at.eq(At(now + life))));
        insert.on_conflict_do_nothing().execute(conn)
    })?;
    Ok(added > 0)
}

pub(crate) fn has(connection: &mut Connection, wanted: &str) -> DbResult<bool> {
    let running = lti_tickets.find(wanted).filter(expires_at.gt(At(connection.now()?)));
    Ok(on_both!(connection, |conn| diesel::select(exists(running)).get_result(conn))?)
}

/// Whether it was still there to take.
pub(crate) fn take(connection: &mut Connection, wanted: &str) -> DbResult<bool> {
    Ok(on_both!(connection, |conn| diesel::delete(lti_tickets.find(wanted)).execute(conn))? > 0)
}

pub(crate) fn find_pass(connection: &mut Connection, wanted: &str) -> DbResult<Option<Pass>> {
    let running = lti_tickets.find(wanted).filter(expires_at.gt(At(connection.now()?)));
    let found: Vec<Option<Doc<Pass>>> =
        on_both!(connection, |conn| running.select(pass).load(conn))?;
    Ok(found.into_iter().flatten().next().map(|stored| stored.0))
}

/// The passes that this person holds now.
pub(crate) fn passes_of(connection: &mut Connection, person: &str) -> DbResult<Vec<Pass>> {
    let is_running = expires_at.gt(At(connection.now()?));
    let held = lti_tickets.filter(holder.eq(Words(person.to_owned())).and(is_running));
    let found: Vec<Option<Doc<Pass>>> = on_both!(connection, |conn| held.select(pass).load(conn))?;
    Ok(found.into_iter().flatten().map(|stored| stored.0).collect())
}
