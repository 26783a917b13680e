//! A connection to either database, and its transactions.

use std::time::Instant;

use diesel::connection::{AnsiTransactionManager, SimpleConnection, TransactionManager};
use diesel::query_dsl::methods::ExecuteDsl;
use diesel::{PgConnection, SqliteConnection};

use super::{DbError, DbResult};
use crate::controls::Controls;
use crate::domain::Time;

pub(super) enum Backend {
    Sqlite(SqliteConnection),
    Postgres(PgConnection),
}

pub(crate) struct Connection {
    pub(super) backend: Backend,
    pub(super) controls: Controls,
    pub(super) last_used: Instant,
    /// False from the start of a transaction to its clean end, so also after a panic inside one.
    pub(super) is_sound: bool,
}

#[derive(Clone, Copy)]
pub(super) enum TransactionKind {
    /// One snapshot, which waits for no writer.
    Read,
    /// A read of rows by their keys, for which one plan always does.
    Lookup,
    /// A read with a connection kept for it, so that slow reads cannot pass for an outage.
    Watch,
    /// A read with no time limit.
    Scan,
    Write,
    /// Excludes other migrations, and has no time limit.
    Migrate,
    /// No transaction, for the statements that refuse to run in one.
    Bare,
}

impl Connection {
    pub(super) fn new(backend: Backend, controls: Controls) -> Self {
        Self { backend, controls, last_used: Instant::now(), is_sound: true }
    }

    /// The database's clock. All nodes read this one, so their own clocks do not matter.
    pub(crate) fn now(&mut self) -> DbResult<Time> {
        let real = per_database!(self, now())?;
        Ok(self.controls.time(real))
    }

    /// Runs a statement that is the same on both databases.
    pub(super) fn execute<S>(&mut self, statement: S) -> DbResult<()>
    where
        S: ExecuteDsl<SqliteConnection> + ExecuteDsl<PgConnection>,
    {
        Ok(on_both!(self, |conn| ExecuteDsl::execute(statement, conn)).map(drop)?)
    }

    pub(super) fn answers(&mut self) -> bool {
        on_both!(self, |conn| conn.batch_execute("SELECT 1")).is_ok()
    }

    pub(super) fn transaction<T>(
        &mut self,
        access: TransactionKind,
        work: impl FnOnce(&mut Self) -> DbResult<T>,
    ) -> DbResult<T> {
        if matches!(access, TransactionKind::Bare) {
            return work(self);
        }
        self.is_sound = false;
        per_database!(self, begin(access))
            .map_err(|cause| DbError::Unavailable(cause.to_string()))?;

        let result = work(self);
        // A read has nothing to commit, and on a damaged file SQLite would refuse to.
        if result.is_ok() && !matches!(access, TransactionKind::Scan) {
            on_both!(self, |conn| AnsiTransactionManager::commit_transaction(conn))?;
            self.is_sound = true;
        } else {
            let ended = on_both!(self, |conn| AnsiTransactionManager::rollback_transaction(conn));
            self.is_sound = ended.is_ok();
        }
        self.last_used = Instant::now();
        result
    }
}
