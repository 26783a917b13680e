//! Work on the database as a whole: trying a write, copying it, and clearing out what was deleted.

use std::path::Path;

use diesel::prelude::*;

use super::access::keys;
use super::connection::Backend;
use super::schema::shared_values;
use super::{Connection, DbResult, postgres, sqlite, sqlite_wipe};

/// A migration stores it.
const NEEDS_REWRITE: &str = "needs_rewrite";

/// Stores a text that [`drop_ballast`] takes out again, in place of any that was left behind.
pub(super) fn add_ballast(connection: &mut Connection, text: &str) -> DbResult<()> {
    drop_ballast(connection)?;
    keys::agree_on(connection, &format!("ballast:{}", uuid::Uuid::now_v7()), text).map(drop)
}

pub(super) fn drop_ballast(connection: &mut Connection) -> DbResult<()> {
    let ballast = shared_values::table.filter(shared_values::name.like("ballast:%"));
    connection.execute(diesel::delete(ballast))
}

/// Writes one snapshot of an SQLite database into the empty `file`. It holds up no writer.
pub(crate) fn copy_into(connection: &mut Connection, file: &Path) -> DbResult<()> {
    match &mut connection.backend {
        Backend::Sqlite(conn) => Ok(sqlite::copy_into(conn, file)?),
        Backend::Postgres(_) => Err(std::io::Error::from(std::io::ErrorKind::Unsupported).into()),
    }
}

/// Rewrites an SQLite database, whose free space keeps what was deleted. Writers wait meanwhile.
pub(crate) fn rewrite(connection: &mut Connection) -> DbResult<()> {
    match &mut connection.backend {
        Backend::Sqlite(conn) => sqlite_wipe::rewrite(conn),
        Backend::Postgres(_) => Ok(()),
    }
}

/// Rewrites an SQLite database that an earlier release wrote, unless that has been done.
pub(super) fn rewrite_once(connection: &mut Connection) -> DbResult<()> {
    if keys::agreed(connection, NEEDS_REWRITE)?.is_some() {
        rewrite(connection)?;
        forget_rewrite(connection)?;
    }
    Ok(())
}

pub(super) fn forget_rewrite(connection: &mut Connection) -> DbResult<()> {
    connection.execute(diesel::delete(shared_values::table.find(NEEDS_REWRITE)))
}

/// Leaves nothing that was deleted in an SQLite database's files. Writers go on meanwhile.
pub(crate) fn wipe(connection: &mut Connection) -> DbResult<()> {
    rewrite_once(connection)?;
    match &mut connection.backend {
        Backend::Sqlite(conn) => sqlite_wipe::clear_free_space(conn),
        Backend::Postgres(_) => Ok(()),
    }
}

/// Gives back the pages that merging the tallies has emptied. SQLite does that as it deletes.
pub(crate) fn shrink_tallies(connection: &mut Connection) -> DbResult<()> {
    match &mut connection.backend {
        Backend::Sqlite(_) => Ok(()),
        Backend::Postgres(conn) => Ok(postgres::shrink_tallies(conn)?),
    }
}
