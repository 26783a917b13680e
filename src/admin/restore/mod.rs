//! Putting a backup in place of the SQLite database.
//!
//! ```text
//! backup --copy--> draft --check, upgrade, erase and revoke again--> draft --rename--> organizer.db
//!                                    organizer.db --second name--> organizer.db.replaced-TIME
//! ```
//!
//! Until the rename, a kill leaves the database as it was. All of this blocks.

mod changes;
mod expired;

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use chrono::Utc;

pub(crate) use changes::ChangesSinceBackup;
use changes::DatabaseHistory;

use super::export_files;
use crate::auth::system_user;
use crate::config::Config;
use crate::domain::{AuditEvent, Error, Result, phrase};
use crate::files::{self, FolderLock};
use crate::persistence::access::audit_log;
use crate::persistence::sessions::session_snapshots;
use crate::persistence::sqlite_file::{MigrationRefusal, SqliteFile};

/// What SQLite adds to a database's name for the files beside it.
const COMPANIONS: [&str; 3] = ["-wal", "-journal", "-shm"];

/// The same, for the files that hold its data. The one that is left out is only an index.
const PARTS: [&str; 3] = ["", "-wal", "-journal"];

/// What stands between a replaced database's old name and the time of the restore.
const KEPT: &str = ".replaced-";

/// What the database that is about to be replaced can tell.
pub(crate) enum ReplacedDatabase {
    Missing,
    Unreadable(String),
    Read(Box<ChangesSinceBackup>),
}

/// A backup that has been checked, and is ready to be put in place. No server starts meanwhile.
pub(crate) struct PreparedRestore {
    pub replaced: ReplacedDatabase,
    config: Config,
    file: PathBuf,
    backup: SqliteFile,
    draft: TemporaryCopy,
    _lock: FolderLock,
}

pub(crate) struct RestoreResult {
    pub sessions: u64,
    /// Where the replaced database now is.
    pub kept: Option<PathBuf>,
}

impl PreparedRestore {
    /// Changes neither `file` nor what the database holds.
    pub(crate) fn prepare(config: Config, file: &Path) -> Result<Self> {
        if config.database_url.is_some() {
            return Err(Error::invalid(phrase!("restore-needs-pg-restore")));
        }
        let unfit = |cause: &dyn ToString| {
            let (file, cause) = (file.display(), cause.to_string());
            Error::invalid(phrase!("restore-unfit", file = file, cause = cause))
        };
        // A folder opens too, and fails only when it is read.
        File::open(file).and_then(|mut file| file.read(&mut [0])).map_err(|e| unfit(&e))?;
        let unusable = |cause| files::unusable_data_dir(&config.data_dir, cause);
        files::create_private_folder(&config.data_dir).map_err(unusable)?;
        let lock = FolderLock::exclusive(&config.data_dir).map_err(unusable)?;
        let lock = lock.ok_or_else(|| in_use(&config))?;

        let draft = TemporaryCopy(files::draft_of(&config.sqlite_file()).map_err(unusable)?);
        draft.fill_from(file).map_err(|cause| failed(&cause))?;
        let mut backup = SqliteFile::open_copy(&draft.0).map_err(|cause| unfit(&cause))?;
        if let Some(damage) = backup.read(session_snapshots::damage).map_err(|e| unfit(&e))?.first()
        {
            return Err(unfit(damage));
        }
        backup.upgrade().map_err(|cause| failed(&cause))?.map_err(|refusal| match refusal {
            MigrationRefusal::Newer => Error::invalid(phrase!("database-is-newer")),
            _ => Error::invalid(phrase!("restore-no-backup", file = file.display())),
        })?;
        let replaced = compare(&config, &mut backup)?;
        let file = std::path::absolute(file).map_err(|cause| failed(&cause))?;
        Ok(Self { replaced, config, file, backup, draft, _lock: lock })
    }

    pub(crate) fn finish(self) -> Result<RestoreResult> {
        let Self { replaced, config, file, mut backup, draft, _lock } = self;
        if let ReplacedDatabase::Read(changes) = replaced {
            backup.write(|db| changes.repeat(db)).map_err(|cause| failed(&cause))?;
            if changes.erases_anything() {
                backup.rewrite().map_err(|cause| failed(&cause))?;
            }
            // The folder may have come back from a backup too.
            export_files::remove(&changes.erased_ids(), &config, &mut Vec::new())?;
        }
        let sessions =
            backup.read(session_snapshots::count_sessions).map_err(|cause| failed(&cause))?;
        let event = AuditEvent::BackupRestored { file: file.display().to_string(), sessions };
        backup.write(|db| audit_log::append(db, &system_user(), event)).map_err(|e| failed(&e))?;
        drop(backup);
        let kept = draft.replace(&config.sqlite_file()).map_err(|cause| failed(&cause))?;
        Ok(RestoreResult { sessions, kept })
    }
}

/// The databases that restores have replaced, and that nobody has deleted.
pub(crate) fn kept_databases(config: &Config) -> Vec<PathBuf> {
    let prefix = beside(&config.sqlite_file(), KEPT).to_string_lossy().into_owned();
    let entries = fs::read_dir(&config.data_dir).into_iter().flatten().flatten();
    let mut kept: Vec<_> = entries.map(|entry| entry.path()).collect();
    kept.retain(|path| path.to_string_lossy().starts_with(&prefix));
    kept.sort();
    kept
}

fn compare(config: &Config, backup: &mut SqliteFile) -> Result<ReplacedDatabase> {
    let file = config.sqlite_file();
    if !files::has_content(&file).map_err(|cause| failed(&cause))? {
        return Ok(ReplacedDatabase::Missing);
    }
    // A program that takes no lock on the folder, such as `sqlite3`, may have it open.
    let opened = SqliteFile::open(&file).transpose().ok_or_else(|| in_use(config))?;
    match opened.and_then(|mut database| database.read_upgraded(DatabaseHistory::read)) {
        Ok(history) => {
            let changes =
                backup.read(|db| ChangesSinceBackup::between(db, history, &config.retention));
            Ok(ReplacedDatabase::Read(Box::new(changes.map_err(|cause| failed(&cause))?)))
        }
        Err(cause) => Ok(ReplacedDatabase::Unreadable(cause.to_string())),
    }
}

/// The hidden copy of a backup. It is removed when dropped.
struct TemporaryCopy(PathBuf);

impl TemporaryCopy {
    /// A database that a restore has kept can have its latest writes in a file beside it.
    fn fill_from(&self, backup: &Path) -> io::Result<()> {
        self.remove()?;
        for ending in PARTS {
            let (from, to) = (beside(backup, ending), beside(&self.0, ending));
            if from.exists() {
                files::create_private_file(&to)?;
                io::copy(&mut File::open(from)?, &mut OpenOptions::new().write(true).open(to)?)?;
            }
        }
        Ok(())
    }

    /// Takes the name `database`, and returns the new name of the file that had it. That one gets
    /// its new name before it loses the old, so no server ever finds the database missing.
    fn replace(&self, database: &Path) -> io::Result<Option<PathBuf>> {
        let kept = beside(database, &format!("{KEPT}{}", Utc::now().format("%Y%m%dT%H%M%S%.3fZ")));
        for ending in PARTS {
            if beside(database, ending).exists() {
                fs::hard_link(beside(database, ending), beside(&kept, ending))?;
            }
        }
        // SQLite would take the old database's log for the new one's.
        remove_companions(database)?;
        files::publish(&OpenOptions::new().write(true).open(&self.0)?, &self.0, database)?;
        Ok(kept.exists().then_some(kept))
    }

    fn remove(&self) -> io::Result<()> {
        files::remove(&self.0).and(remove_companions(&self.0))
    }
}

impl Drop for TemporaryCopy {
    fn drop(&mut self) {
        let _ = self.remove();
    }
}

fn remove_companions(database: &Path) -> io::Result<()> {
    COMPANIONS.iter().try_for_each(|ending| files::remove(&beside(database, ending)))
}

fn beside(file: &Path, ending: &str) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

fn in_use(config: &Config) -> Error {
    Error::invalid(phrase!("restore-in-use", database = config.sqlite_file().display()))
}

fn failed(cause: &dyn ToString) -> Error {
    Error::invalid(phrase!("restore-failed", cause = cause.to_string()))
}
