//! The embedded migrations, which come in same-named pairs.

use diesel::backend::Backend;
use diesel::migration::{Migration, MigrationSource};
use diesel_migrations::MigrationHarness;

use super::connection::{self, Access};
use super::{Connection, DbError, DbResult, postgres, sqlite};
use crate::domain::{Error, ErrorCode, Phrase, Result, phrase};

/// Whether a database that an earlier release wrote may be brought up to date.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum OpenMode {
    Upgrade,
    /// For commands: an older server may be running on that database.
    Create,
}

/// Runs what is pending in one transaction, so that two nodes that start together take turns.
/// The inner error is a database that this release must leave alone.
pub(super) fn run(connection: &mut Connection, upgrade: OpenMode) -> DbResult<Result<()>> {
    connection.transaction(Access::Migrate, |connection| {
        let refusal = match &mut connection.backend {
            connection::Backend::Sqlite(conn) => migrate(conn, sqlite::MIGRATIONS, upgrade),
            connection::Backend::Postgres(conn) => migrate(conn, postgres::MIGRATIONS, upgrade),
        };
        let refusal = refusal.map_err(|cause| DbError::Unavailable(cause.to_string()))?;
        Ok(refusal.map_or(Ok(()), |words| Err(Error::new(ErrorCode::Database, words))))
    })
}

fn migrate<DB: Backend>(
    conn: &mut impl MigrationHarness<DB>,
    source: impl MigrationSource<DB>,
    upgrade: OpenMode,
) -> diesel::migration::Result<Option<Phrase>> {
    let applied = conn.applied_migrations()?;
    let known = source.migrations()?;
    let is_known = |version| known.iter().any(|m| &m.name().version() == version);
    if !applied.iter().all(is_known) {
        return Ok(Some(phrase!("database-is-newer")));
    }
    let pending = conn.pending_migrations(source)?;
    if upgrade == OpenMode::Create && !applied.is_empty() && !pending.is_empty() {
        return Ok(Some(phrase!("database-is-older")));
    }
    for version in conn.run_migrations(&pending)? {
        log::info!(version:% = version; "migration_applied");
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use diesel::pg::Pg;
    use diesel::sqlite::Sqlite;

    use super::*;

    fn names<DB: Backend>(source: impl MigrationSource<DB>) -> Vec<String> {
        let migrations = source.migrations().unwrap();
        migrations.iter().map(|m| m.name().to_string()).collect()
    }

    #[test]
    fn migrations_come_in_same_named_pairs() {
        assert_eq!(names::<Sqlite>(sqlite::MIGRATIONS), names::<Pg>(postgres::MIGRATIONS));
    }
}
