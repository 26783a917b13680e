//! An SQLite file that no server has open: a backup, or the database that one replaces.
//!
//! All of this blocks.

use std::path::Path;

use diesel::connection::SimpleConnection;
use diesel::dsl::sql;
use diesel::prelude::{Connection as _, RunQueryDsl, SqliteConnection};
use diesel::sql_types::Bool;

use super::connection::{Backend, TransactionKind};
pub(crate) use super::migrations::MigrationRefusal;
use super::{Connection, DbError, DbResult, OpenMode, migrations, restores, upkeep};
use crate::controls::Controls;

/// No other program can use the file until this is dropped. Dropping it moves what the file's log
/// holds into the file itself.
pub(crate) struct SqliteFile(Connection);

impl SqliteFile {
    /// `None` while another program has the file open.
    pub(crate) fn open(path: &Path) -> DbResult<Option<Self>> {
        let mut conn = establish(path)?;
        let lock = "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT";
        match conn.batch_execute(lock) {
            Err(cause) if cause.to_string().contains("locked") => Ok(None),
            locked => Ok(locked.map(|()| Some(Self::of(conn)))?),
        }
    }

    /// Opens a copy that the caller has just made, and stamps it as one. It gets no log beside it,
    /// so it is whole in its one file after each commit.
    pub(crate) fn open_copy(path: &Path) -> DbResult<Self> {
        let mut conn = establish(path)?;
        conn.batch_execute("PRAGMA journal_mode = DELETE; PRAGMA foreign_keys = ON")?;
        Self::stamping_if_copy(conn)
    }

    fn of(conn: SqliteConnection) -> Self {
        Self(Connection::new(Backend::Sqlite(conn), Controls::default()))
    }

    /// A live database is in WAL mode from before its first table. So a file that has the tables
    /// and is in another mode was made by `VACUUM INTO`, as every backup is, or from an SQL dump.
    fn stamping_if_copy(mut conn: SqliteConnection) -> DbResult<Self> {
        let is_copy = sql::<Bool>(
            "journal_mode != 'wal' AND EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'shared_values')
             FROM pragma_journal_mode",
        );
        let is_copy: bool = diesel::select(is_copy).get_result(&mut conn)?;
        let mut file = Self::of(conn);
        if is_copy {
            file.write(restores::stamp)?;
        }
        Ok(file)
    }

    /// Brings an earlier release's database up to date.
    pub(crate) fn upgrade(&mut self) -> DbResult<Result<(), MigrationRefusal>> {
        migrations::run(&mut self.0, OpenMode::UpgradeExisting, |_| Ok(()))
    }

    pub(crate) fn read<T>(
        &mut self,
        query: impl FnOnce(&mut Connection) -> DbResult<T>,
    ) -> DbResult<T> {
        self.0.transaction(TransactionKind::Scan, query)
    }

    /// Reads an earlier release's database as if it were up to date, and leaves it as it was. A
    /// later release's is read as far as its tables are the same.
    pub(crate) fn read_upgraded<T>(
        &mut self,
        query: impl FnOnce(&mut Connection) -> DbResult<T>,
    ) -> DbResult<T> {
        // A scan's transaction always ends in a rollback.
        self.read(|db| migrations::apply(db, OpenMode::UpgradeExisting).and_then(|_| query(db)))
    }

    /// The same, but only for a database of this release or an earlier one.
    pub(crate) fn read_if_known<T>(
        &mut self,
        query: impl FnOnce(&mut Connection) -> DbResult<T>,
    ) -> DbResult<Result<T, MigrationRefusal>> {
        self.read(|db| match migrations::apply(db, OpenMode::UpgradeExisting)? {
            Some(refusal) => Ok(Err(refusal)),
            None => query(db).map(Ok),
        })
    }

    pub(crate) fn write<T>(
        &mut self,
        query: impl FnOnce(&mut Connection) -> DbResult<T>,
    ) -> DbResult<T> {
        self.0.transaction(TransactionKind::Write, query)
    }

    /// Leaves nothing that was deleted in the file.
    pub(crate) fn rewrite(&mut self) -> DbResult<()> {
        upkeep::rewrite(&mut self.0)
    }
}

/// Stamps a copy that came with no stamp. It must be called before the file is put in WAL mode.
pub(super) fn stamp_if_copy(path: &Path) -> DbResult<()> {
    SqliteFile::stamping_if_copy(establish(path)?).map(drop)
}

fn establish(path: &Path) -> DbResult<SqliteConnection> {
    // An absolute path cannot be taken for one of SQLite's `file:` URIs.
    let mut conn = SqliteConnection::establish(&std::path::absolute(path)?.to_string_lossy())
        .map_err(|cause| DbError::Unavailable(cause.to_string()))?;
    conn.batch_execute("PRAGMA busy_timeout = 5000; PRAGMA secure_delete = ON")?;
    Ok(conn)
}
