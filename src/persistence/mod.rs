//! The database: the actor that owns its pool, its schema, and all SQL.
//!
//! Callers hold a [`Persistence`] and send one of three things: a session command, a read or a
//! write. A feature adds a named function to one of the query modules, not a message.
//!
//! Each query is written once, inside `on_both!`. The few that cannot be stand in `sqlite` and
//! `postgres` under the same name, and hold statements and no rules.

/// Expands one query for each database. A second name is the mode in which `load_iter` holds one
/// row at a time.
macro_rules! on_both {
    ($connection:expr, |$conn:ident, $row_by_row:ident| $query:expr) => {
        match &mut $connection.backend {
            $crate::persistence::connection::Backend::Sqlite($conn) => {
                type $row_by_row = diesel::connection::DefaultLoadingMode;
                $query
            }
            $crate::persistence::connection::Backend::Postgres($conn) => {
                type $row_by_row = diesel::pg::PgRowByRowLoadingMode;
                $query
            }
        }
    };
    ($connection:expr, |$conn:ident| $query:expr) => {
        match &mut $connection.backend {
            $crate::persistence::connection::Backend::Sqlite($conn) => $query,
            $crate::persistence::connection::Backend::Postgres($conn) => $query,
        }
    };
}

/// Calls the function of this name in `sqlite` or in `postgres`.
macro_rules! per_database {
    ($connection:expr, $function:ident($($argument:expr),*)) => {
        match &mut $connection.backend {
            $crate::persistence::connection::Backend::Sqlite(conn) => {
                $crate::persistence::sqlite::$function(conn, $($argument),*)
            }
            $crate::persistence::connection::Backend::Postgres(conn) => {
                $crate::persistence::postgres::$function(conn, $($argument),*)
            }
        }
    };
}

mod actor;
pub(crate) mod alerts;
mod announce;
pub(crate) mod attempts;
mod batch;
pub(crate) mod classroom;
mod columns;
mod connection;
pub(crate) mod erasure;
mod error;
mod escape;
pub(crate) mod feed;
pub(crate) mod figures;
mod handle;
pub(crate) mod keys;
pub(crate) mod memories;
mod migrations;
pub(crate) mod model_failures;
pub(crate) mod pauses_and_holds;
pub(crate) mod platforms;
mod pool;
mod postgres;
pub(crate) mod queue;
pub(crate) mod research;
pub(crate) mod restores;
mod rows;
mod schema;
mod search;
pub(crate) mod session_snapshots;
pub(crate) mod sessions;
pub(crate) mod sign_ins;
mod sqlite;
pub(crate) mod sqlite_file;
mod statement;
mod tallies;
pub(crate) mod tickets;
pub(crate) mod upkeep;

pub(crate) use connection::Connection;
pub(crate) use error::{DbError, DbResult};
pub(crate) use handle::Persistence;
pub(crate) use migrations::OpenMode;
pub(crate) use pool::Database;
