//! Opening the database, and the r2d2 pool of connections to it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::connection::{Backend, TransactionKind};
use super::delivery::pauses_and_holds;
use super::migrations::MigrationRefusal;
use super::{
    Connection, DbError, DbResult, OpenMode, migrations, postgres, restores, sqlite, sqlite_file,
    upkeep,
};
use crate::config::{Config, DatabaseUrl};
use crate::controls::Controls;
use crate::domain::{Error, ErrorCode, Result, phrase};
use crate::files::{self, FolderLock};

/// Reads at once. The pool has four more connections: two for batches, one for other writes, and
/// one for the Monitor.
pub(super) const READERS: usize = 6;

/// How long a call waits for a connection while the database is away.
const CHECKOUT_TIMEOUT: Duration = Duration::from_secs(2);

/// A connection that has been idle this long is tried before use: its server may have restarted.
const TRUSTED_FOR: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub(crate) struct Database {
    pool: r2d2::Pool<Connector>,
    /// Whether writers take turns, as SQLite's do.
    pub(super) has_one_writer: bool,
    /// Keeps `organizer restore` from replacing an SQLite database that is in use.
    _folder_lock: Option<Arc<FolderLock>>,
}

impl Database {
    /// Connects, creates or upgrades the database as far as `mode` allows, and pauses the
    /// destinations of a restored copy. It blocks. Its errors name their cause, since an operator
    /// reads them, and one for a missing database has the code `NotFound`.
    pub(crate) fn open(config: &Config, mode: OpenMode, controls: &Controls) -> Result<Self> {
        let (location, folder_lock) = DatabaseLocation::of(config, mode)?;
        let connector = Connector { location, controls: controls.clone() };
        let unusable = |cause: DbError| {
            let words =
                phrase!("database-cannot-open", database = connector.location, cause = cause);
            Error::new(ErrorCode::Database, words)
        };
        if let DatabaseLocation::Sqlite(file) = &connector.location {
            sqlite_file::stamp_if_copy(file).map_err(unusable)?;
        }
        let mut first = r2d2::ManageConnection::connect(&connector).map_err(unusable)?;
        let check =
            |db: &mut _| restores::adopt(db).and_then(|()| pauses_and_holds::pause_if_restored(db));
        let opened = migrations::run(&mut first, mode, check).map_err(unusable)?;
        opened.map_err(|refusal| connector.location.refused(refusal))?;
        // If the disk has no room for it now, the next start or erasure tries again.
        if mode == OpenMode::Upgrade
            && matches!(connector.location, DatabaseLocation::Sqlite(_))
            && let Err(cause) = upkeep::rewrite_once(&mut first)
        {
            log::warn!(cause:%; "database_not_rewritten");
        }

        let has_one_writer = matches!(connector.location, DatabaseLocation::Sqlite(_));
        let pool = r2d2::Pool::builder()
            .max_size(READERS as u32 + 4)
            .min_idle(Some(1))
            .connection_timeout(CHECKOUT_TIMEOUT)
            .error_handler(Box::new(r2d2::NopErrorHandler))
            .build_unchecked(connector);
        Ok(Self { pool, has_one_writer, _folder_lock: folder_lock.map(Arc::new) })
    }

    /// Runs `work` in one transaction. It blocks. A panic fails this call and no other.
    pub(super) fn transaction<T>(
        &self,
        access: TransactionKind,
        work: impl FnOnce(&mut Connection) -> DbResult<T>,
    ) -> DbResult<T> {
        let unavailable = |cause: r2d2::Error| DbError::Unavailable(cause.to_string());
        let mut connection = self.pool.get().map_err(unavailable)?;
        let transaction = AssertUnwindSafe(|| connection.transaction(access, work));
        catch_unwind(transaction).unwrap_or(Err(DbError::Panicked))
    }
}

enum DatabaseLocation {
    Sqlite(PathBuf),
    Postgres(DatabaseUrl),
}

impl DatabaseLocation {
    fn of(config: &Config, mode: OpenMode) -> Result<(Self, Option<FolderLock>)> {
        match &config.database_url {
            Some(url) => url.check_tls().map(|()| (Self::Postgres(url.clone()), None)),
            None => Self::in_data_dir(config, mode).map(|(file, lock)| (file, Some(lock))),
        }
    }

    fn in_data_dir(config: &Config, mode: OpenMode) -> Result<(Self, FolderLock)> {
        let folder = &config.data_dir;
        let unusable = |cause| files::unusable_data_dir(folder, cause);
        // An absolute path cannot be taken for one of SQLite's `file:` URIs.
        let file = std::path::absolute(config.sqlite_file()).map_err(unusable)?;
        if !mode.creates() && !files::has_content(&file).map_err(unusable)? {
            return Err(Self::Sqlite(file).refused(MigrationRefusal::Missing));
        }
        files::create_private_folder(folder).map_err(unusable)?;
        let lock = FolderLock::shared(folder).map_err(unusable)?;
        let lock = lock
            .ok_or_else(|| Error::new(ErrorCode::Database, phrase!("database-being-restored")))?;
        files::create_private_file(&file).map_err(unusable)?;
        Ok((Self::Sqlite(file), lock))
    }

    fn refused(&self, refusal: MigrationRefusal) -> Error {
        match refusal {
            MigrationRefusal::Missing => {
                Error::new(ErrorCode::NotFound, phrase!("database-missing", database = self))
            }
            MigrationRefusal::Older => {
                Error::new(ErrorCode::Database, phrase!("database-is-older"))
            }
            MigrationRefusal::Newer => {
                Error::new(ErrorCode::Database, phrase!("database-is-newer"))
            }
        }
    }
}

impl std::fmt::Display for DatabaseLocation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(url) => url.masked().fmt(f),
        }
    }
}

struct Connector {
    location: DatabaseLocation,
    controls: Controls,
}

impl r2d2::ManageConnection for Connector {
    type Connection = Connection;
    type Error = DbError;

    fn connect(&self) -> DbResult<Connection> {
        let backend = match &self.location {
            DatabaseLocation::Sqlite(path) => Backend::Sqlite(sqlite::connect(path)?),
            DatabaseLocation::Postgres(url) => Backend::Postgres(postgres::connect(url)?),
        };
        Ok(Connection::new(backend, self.controls.clone()))
    }

    fn is_valid(&self, connection: &mut Connection) -> DbResult<()> {
        let is_valid = connection.last_used.elapsed() < TRUSTED_FOR || connection.answers();
        let closed = || DbError::Unavailable("the connection was closed".into());
        is_valid.then_some(()).ok_or_else(closed)
    }

    fn has_broken(&self, connection: &mut Connection) -> bool {
        !connection.is_sound
    }
}
