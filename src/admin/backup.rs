//! A consistent copy of a live SQLite database.
//!
//! The copy gets its name only once it is whole, stamped as a copy, and on disk. A kill leaves a
//! hidden draft, which the next backup to that name replaces.

use std::fs::{self, OpenOptions};
use std::path::Path;
use std::time::Duration;

use crate::app::Organizer;
use crate::config::Config;
use crate::domain::{AuditEvent, Error, Result, phrase};
use crate::files;
use crate::persistence::sessions::session_snapshots;
use crate::persistence::sqlite_file::SqliteFile;
use crate::persistence::upkeep;

const PROGRESS_EVERY: Duration = Duration::from_millis(200);

/// What can be refused before the database is opened.
pub(crate) fn check_backup(config: &Config, file: &Path) -> Result<()> {
    let refusal = match () {
        () if config.database_url.is_some() => phrase!("backup-needs-pg-dump"),
        () if file.symlink_metadata().is_ok() => phrase!("backup-exists", file = file.display()),
        () => return Ok(()),
    };
    Err(Error::invalid(refusal))
}

/// Returns how many sessions there were as it began. `progress` is told how many MiB are written,
/// and of about how many.
pub(crate) async fn backup(
    organizer: &Organizer,
    file: &Path,
    mut progress: impl FnMut(u64, u64),
) -> Result<u64> {
    let failed = |cause: &dyn ToString| {
        Error::invalid(phrase!("backup-failed", file = file.display(), cause = cause.to_string()))
    };
    // An absolute path cannot be taken for one of SQLite's `file:` URIs.
    let draft = std::path::absolute(file).and_then(|file| files::draft_of(&file));
    let draft = draft.map_err(|cause| failed(&cause))?;
    files::remove(&draft)
        .and_then(|()| files::create_private_file(&draft))
        .map_err(|e| failed(&e))?;

    let persistence = organizer.persistence();
    let mib = |file: &Path| fs::metadata(file).map_or(0, |about| about.len() >> 20);
    let copy = async {
        let (sessions, into) =
            (persistence.scan(session_snapshots::count_sessions).await?, draft.clone());
        let copied = persistence.maintain(move |db| upkeep::copy_into(db, &into)).await?;
        copied.map_err(|cause| failed(&cause))?;
        SqliteFile::open_copy(&draft).map_err(|cause| failed(&cause))?;
        let name = std::path::absolute(file).map_err(|e| failed(&e))?.display().to_string();
        let whole = OpenOptions::new().write(true).open(&draft);
        whole.and_then(|whole| files::publish(&whole, &draft, file)).map_err(|e| failed(&e))?;
        organizer.audit(AuditEvent::BackupMade { file: name, sessions }).await?;
        Ok(sessions)
    };
    let mut copy = std::pin::pin!(copy);
    loop {
        match tokio::time::timeout(PROGRESS_EVERY, &mut copy).await {
            Ok(result) => return result.inspect_err(|_| drop(files::remove(&draft))),
            Err(_) => progress(mib(&draft), mib(&organizer.config().sqlite_file())),
        }
    }
}
