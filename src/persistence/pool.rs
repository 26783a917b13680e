//! Opening the database, and the r2d2 pool of connections to it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::connection::{Access, Backend};
use super::{Connection, DbError, DbResult, OpenMode, migrations, postgres, sqlite};
use crate::config::{Config, DatabaseUrl};
use crate::controls::Controls;
use crate::domain::{Error, ErrorCode, Result, phrase};
use crate::files;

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
}

impl Database {
    /// Connects, creates a missing database, and brings an old one up to date if `upgrade` allows.
    /// It blocks. Its errors name their cause, since an operator reads them.
    pub(crate) fn open(config: &Config, upgrade: OpenMode, controls: &Controls) -> Result<Self> {
        let connector = Connector { location: Location::of(config)?, controls: controls.clone() };
        let name = connector.location.to_string();
        let unusable = |cause: DbError| {
            let words = phrase!("database-cannot-open", database = name, cause = cause);
            Error::new(ErrorCode::Database, words)
        };
        let mut first = r2d2::ManageConnection::connect(&connector).map_err(unusable)?;
        migrations::run(&mut first, upgrade).map_err(unusable)??;

        let has_one_writer = matches!(connector.location, Location::Sqlite(_));
        let pool = r2d2::Pool::builder()
            .max_size(READERS as u32 + 4)
            .min_idle(Some(1))
            .connection_timeout(CHECKOUT_TIMEOUT)
            .error_handler(Box::new(r2d2::NopErrorHandler))
            .build_unchecked(connector);
        Ok(Self { pool, has_one_writer })
    }

    /// Runs `work` in one transaction. It blocks. A panic fails this call and no other.
    pub(super) fn transaction<T>(
        &self,
        access: Access,
        work: impl FnOnce(&mut Connection) -> DbResult<T>,
    ) -> DbResult<T> {
        let unavailable = |cause: r2d2::Error| DbError::Unavailable(cause.to_string());
        let mut connection = self.pool.get().map_err(unavailable)?;
        let transaction = AssertUnwindSafe(|| connection.transaction(access, work));
        catch_unwind(transaction).unwrap_or(Err(DbError::Panicked))
    }
}

enum Location {
    Sqlite(PathBuf),
    Postgres(DatabaseUrl),
}

impl Location {
    fn of(config: &Config) -> Result<Self> {
        match &config.database_url {
            Some(url) if url.requires_tls() && !cfg!(feature = "postgres-tls") => {
                Err(Error::invalid(phrase!("database-needs-tls")))
            }
            Some(url) => Ok(Self::Postgres(url.clone())),
            // An absolute path cannot be taken for one of SQLite's `file:` URIs.
            None => files::create_private_folder(&config.data_dir)
                .and_then(|()| files::create_private_file(&config.sqlite_file()))
                .and_then(|()| std::path::absolute(config.sqlite_file()))
                .map(Self::Sqlite)
                .map_err(|cause| {
                    let folder = config.data_dir.display();
                    Error::invalid(phrase!("data-dir-unusable", folder = folder, cause = cause))
                }),
        }
    }
}

impl std::fmt::Display for Location {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(url) => url.masked().fmt(f),
        }
    }
}

struct Connector {
    location: Location,
    controls: Controls,
}

impl r2d2::ManageConnection for Connector {
    type Connection = Connection;
    type Error = DbError;

    fn connect(&self) -> DbResult<Connection> {
        let backend = match &self.location {
            Location::Sqlite(path) => Backend::Sqlite(sqlite::connect(path)?),
            Location::Postgres(url) => Backend::Postgres(postgres::connect(url)?),
        };
        Ok(Connection {
            backend,
            controls: self.controls.clone(),
            last_used: Instant::now(),
            is_sound: true,
        })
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
