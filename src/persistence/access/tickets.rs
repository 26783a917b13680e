//! What LTI remembers for a while, by its hash: invitations and spent nonces.

use std::time::Duration;

use diesel::dsl::exists;
use diesel::prelude::*;

use crate::persistence::columns::DbTime;
use crate::persistence::schema::lti_tickets::dsl::*;
use crate::persistence::{Connection, DbResult};

/// Whether it is new. Of two that add one hash at once, one is told that it was not.
pub(crate) fn add(connection: &mut Connection, new: &str, life: Duration) -> DbResult<bool> {
    let now = connection.now()?;
    let row = (hash.eq(new), expires_at.eq(DbTime(now + life)));
    let added = on_both!(connection, |conn| {
        diesel::delete(lti_tickets.filter(expires_at.le(DbTime(now)))).execute(conn)?;
        diesel::insert_into(lti_tickets).values(row).on_conflict_do_nothing().execute(conn)
    })?;
    Ok(added > 0)
}

pub(crate) fn has(connection: &mut Connection, wanted: &str) -> DbResult<bool> {
    let running = lti_tickets.find(wanted).filter(expires_at.gt(DbTime(connection.now()?)));
    Ok(on_both!(connection, |conn| diesel::select(exists(running)).get_result(conn))?)
}

/// Whether it was still there to take.
pub(crate) fn take(connection: &mut Connection, wanted: &str) -> DbResult<bool> {
    Ok(on_both!(connection, |conn| diesel::delete(lti_tickets.find(wanted)).execute(conn))? > 0)
}
