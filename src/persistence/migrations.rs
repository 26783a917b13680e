//! The embedded migrations, which come in same-named pairs.

use diesel::backend::Backend;
use diesel::migration::{Migration, MigrationSource};
use diesel_migrations::MigrationHarness;

use super::connection::{self, TransactionKind};
use super::{Connection, DbError, DbResult, postgres, sqlite};

/// What may be done to a database that is missing, or that an earlier release wrote.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum OpenMode {
    /// For a server, which creates a missing database and upgrades an old one.
    Upgrade,
    /// For a backup that is being restored.
    UpgradeExisting,
    /// For a command that sets something up. It upgrades nothing, because an older server may be
    /// running on that database.
    Create,
    /// For any other command.
    Existing,
}

impl OpenMode {
    pub(super) fn creates(self) -> bool {
        matches!(self, Self::Upgrade | Self::Create)
    }

    fn upgrades(self) -> bool {
        matches!(self, Self::Upgrade | Self::UpgradeExisting)
    }
}

/// Why a database must be left alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum MigrationRefusal {
    /// It has none of Organizer's tables.
    Missing,
    Older,
    Newer,
}

/// Runs what is pending and `then` in one transaction, so that two nodes that start together take
/// turns. After a refusal the database is as it was.
pub(super) fn run(
    connection: &mut Connection,
    mode: OpenMode,
    then: impl FnOnce(&mut Connection) -> DbResult<()>,
) -> DbResult<Result<(), MigrationRefusal>> {
    let mut refusal = None;
    let done = connection.transaction(TransactionKind::Migrate, |connection| {
        refusal = apply(connection, mode)?;
        match refusal {
            // Diesel creates its own table merely by looking for it.
            Some(_) => Err(diesel::result::Error::RollbackTransaction.into()),
            None => then(connection),
        }
    });
    refusal.map_or(done.map(Ok), |refusal| Ok(Err(refusal)))
}

/// The same, inside the caller's transaction.
pub(super) fn apply(
    connection: &mut Connection,
    mode: OpenMode,
) -> DbResult<Option<MigrationRefusal>> {
    let refusal = match &mut connection.backend {
        connection::Backend::Sqlite(conn) => {
            sqlite::define_functions(conn)?;
            migrate(conn, sqlite::MIGRATIONS, mode)
        }
        connection::Backend::Postgres(conn) => migrate(conn, postgres::MIGRATIONS, mode),
    };
    refusal.map_err(|cause| DbError::Unavailable(cause.to_string()))
}

fn migrate<DB: Backend>(
    conn: &mut impl MigrationHarness<DB>,
    source: impl MigrationSource<DB>,
    mode: OpenMode,
) -> diesel::migration::Result<Option<MigrationRefusal>> {
    let applied = conn.applied_migrations()?;
    if applied.is_empty() && !mode.creates() {
        return Ok(Some(MigrationRefusal::Missing));
    }
    let known = source.migrations()?;
    let is_known = |version| known.iter().any(|m| &m.name().version() == version);
    if !applied.iter().all(is_known) {
        return Ok(Some(MigrationRefusal::Newer));
    }
    let pending = conn.pending_migrations(source)?;
    if !mode.upgrades() && !applied.is_empty() && !pending.is_empty() {
        return Ok(Some(MigrationRefusal::Older));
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
