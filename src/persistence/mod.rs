//! The database: the actor that owns its pool, its schema, and all SQL.
//!
//! Callers hold a [`Persistence`] and send one of four things: a session command, a read, a
//! [`GroupedRead`] or a write. A feature adds a named function to one of the query modules, not a message.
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

/// Loads the rows of a query whose `$is_wanted` is that `$column` has one of `$keys`, which are
/// distinct. PostgreSQL gets them all in one round trip. SQLite would prepare a statement for each
/// list, so it runs a prepared one for each key.
macro_rules! load_by_keys {
    ($connection:expr, $column:expr, $keys:expr, |$is_wanted:ident| $query:expr) => {
        match &mut $connection.backend {
            $crate::persistence::connection::Backend::Sqlite(conn) => {
                $crate::persistence::sqlite::load_each($keys, |key| {
                    let $is_wanted = $column.eq(key);
                    $query.load(conn)
                })
            }
            $crate::persistence::connection::Backend::Postgres(conn) => {
                let $is_wanted = $column.eq_any($keys);
                $query.load(conn)
            }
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

pub(crate) mod access;
mod actor;
pub(crate) mod classroom;
mod columns;
mod connection;
mod copied_values;
pub(crate) mod copy;
pub(crate) mod delivery;
pub(crate) mod erasure;
mod error;
mod escape;
mod grouped_reads;
mod handle;
mod lease;
mod memory_budget;
mod migrations;
pub(crate) mod monitoring;
pub(crate) mod personal_data;
mod pool;
mod postgres;
pub(crate) mod research;
pub(crate) mod restores;
mod rows;
pub(crate) mod safeguarding;
mod schema;
pub(crate) mod sessions;
mod sqlite;
pub(crate) mod sqlite_file;
mod sqlite_wipe;
mod statement;
pub(crate) mod upkeep;

pub(crate) use connection::Connection;
pub(crate) use error::{DbError, DbResult};
pub(crate) use grouped_reads::GroupedRead;
pub(crate) use handle::{Persistence, SlowRead};
pub(crate) use memory_budget::MemoryBudget;
pub(crate) use migrations::OpenMode;
pub(crate) use pool::Database;
