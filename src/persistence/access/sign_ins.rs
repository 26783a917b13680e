//! The dashboard's sign-ins, by the hashes of their cookies.

use std::time::Duration;

use diesel::dsl::exists;
use diesel::prelude::*;

use crate::persistence::columns::DbTime;
use crate::persistence::schema::api_keys;
use crate::persistence::schema::sign_ins::dsl::*;
use crate::persistence::{Connection, DbResult};

pub(crate) fn add(
    connection: &mut Connection,
    new: &str,
    key: &str,
    life: Duration,
) -> DbResult<()> {
    let now = connection.now()?;
    let row = (hash.eq(new), key_id.eq(key), expires_at.eq(DbTime(now + life)));
    on_both!(connection, |conn| {
        diesel::delete(sign_ins.filter(expires_at.le(DbTime(now)))).execute(conn)?;
        diesel::insert_into(sign_ins).values(row).execute(conn)
    })?;
    Ok(())
}

/// The id of the key that signed in, unless the sign-in has ended or that key was revoked.
pub(crate) fn find(connection: &mut Connection, wanted: &str) -> DbResult<Option<String>> {
    let running = sign_ins.find(wanted).filter(expires_at.gt(DbTime(connection.now()?)));
    let key: Option<String> =
        on_both!(connection, |conn| running.select(key_id).get_result(conn).optional())?;
    let Some(key) = key else { return Ok(None) };
    let revoked = api_keys::table.find(&key).filter(api_keys::revoked_at.is_not_null());
    let is_revoked: bool =
        on_both!(connection, |conn| diesel::select(exists(revoked)).get_result(conn))?;
    Ok((!is_revoked).then_some(key))
}

pub(crate) fn remove(connection: &mut Connection, ended: &str) -> DbResult<()> {
    connection.execute(diesel::delete(sign_ins.find(ended)))
}
