//! Moving a school from SQLite to PostgreSQL. All of this blocks.

use crate::auth::system_user;
use crate::config::{Config, DatabaseUrl};
use crate::domain::{AuditEvent, Error, ErrorCode, Result, phrase};
use crate::files::{self, FolderLock};
use crate::persistence::copy::{CopyOutcome, to_postgres};
use crate::persistence::sessions::session_snapshots;
use crate::persistence::sqlite_file::{MigrationRefusal, SqliteFile};

/// Returns how many tables and rows it copied. An earlier release's database is read as if it were
/// up to date, and stays as it is.
pub(crate) fn copy(
    config: &Config,
    target: &DatabaseUrl,
    progress: impl FnMut(u64, u64),
) -> Result<(usize, u64)> {
    // A file that is left from before an earlier move is out of date.
    if config.database_url.is_some() {
        return Err(Error::invalid(phrase!("copy-from-postgres")));
    }
    target.check_tls()?;
    let file = config.sqlite_file();
    let failed = |cause: &dyn ToString| {
        Error::new(ErrorCode::Database, phrase!("copy-failed", cause = cause.to_string()))
    };
    let missing = || Error::invalid(phrase!("database-missing", database = file.display()));
    if !files::has_content(&file).map_err(|cause| failed(&cause))? {
        return Err(missing());
    }
    let in_use = || Error::invalid(phrase!("copy-in-use", file = file.display()));
    let lock = FolderLock::exclusive(&config.data_dir).map_err(|cause| failed(&cause))?;
    let _lock = lock.ok_or_else(in_use)?;
    let mut source = SqliteFile::open(&file).map_err(|cause| failed(&cause))?.ok_or_else(in_use)?;
    if let Some(damage) = source.read(session_snapshots::damage).map_err(|e| failed(&e))?.first() {
        return Err(failed(damage));
    }
    let entry = (system_user(), AuditEvent::DatabaseCopied { file: file.display().to_string() });
    let copied = source.read_if_known(|source| to_postgres(source, target, entry, progress));
    match copied.map_err(|cause| failed(&cause))? {
        Ok(CopyOutcome::Copied { tables, rows }) => Ok((tables, rows)),
        Ok(CopyOutcome::TargetIsNotEmpty) => {
            Err(Error::invalid(phrase!("copy-not-empty", database = target.masked())))
        }
        Err(MigrationRefusal::Newer) => Err(Error::invalid(phrase!("database-is-newer"))),
        Err(_) => Err(missing()),
    }
}
