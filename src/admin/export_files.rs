//! The transcripts in the export folder: finding and removing them, and writing lost ones again.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::app::Organizer;
use crate::config::Config;
use crate::domain::{
    AuditEvent, Destination, Error, ExportStatus, Result, SessionId, Time, phrase,
};
use crate::export::folder;
use crate::files;
use crate::persistence::delivery::pauses_and_holds;
use crate::persistence::delivery::queue::{self, QueueFilter};
use crate::persistence::{erasure, sessions};
use crate::transcript::ReadableTranscript;

/// Sessions in memory at once.
const CHUNK: usize = 20;

/// Ids in one statement.
const IDS_AT_ONCE: usize = 500;

/// The files that these sessions have.
pub(super) fn find(sessions: &[SessionId], config: &Config) -> Vec<PathBuf> {
    paths(sessions, config).into_iter().filter(|file| file.exists()).collect()
}

/// The student's sessions that have files, and that the database does not have. A restore leaves
/// those of the sessions that began after its backup.
pub(super) async fn orphans_of(organizer: &Organizer, student: &str) -> Result<Vec<SessionId>> {
    let config = organizer.config();
    let entries = folders(config).into_iter().flat_map(fs::read_dir).flatten().flatten();
    let session_of = |file: &Path| file.file_stem()?.to_str()?.parse::<SessionId>().ok();
    let mut sessions: Vec<_> = entries.filter_map(|entry| session_of(&entry.path())).collect();
    sessions.sort_by_cached_key(ToString::to_string);
    sessions.dedup();

    let names_student = |file: &PathBuf| {
        let document = fs::read(file).ok().and_then(|it| serde_json::from_slice::<Value>(&it).ok());
        document.is_some_and(|it| it.pointer("/student/id").is_some_and(|id| id == student))
    };
    let mut orphans = Vec::new();
    for chunk in sessions.chunks(IDS_AT_ONCE) {
        let ids = chunk.to_vec();
        let known = organizer.persistence().read(move |db| erasure::remaining(db, &ids)).await?;
        let unknown = chunk.iter().filter(|id| !known.contains(id));
        orphans.extend(unknown.filter(|&&id| paths(&[id], config).iter().any(names_student)));
    }
    Ok(orphans)
}

/// The default folder may hold transcripts from before `export.folder` was set.
fn folders(config: &Config) -> Vec<PathBuf> {
    let mut folders = [config.export_folder(), config.default_export_folder()]
        .map(|path| folder::whole_path(&path))
        .to_vec();
    folders.dedup();
    folders
}

fn paths(sessions: &[SessionId], config: &Config) -> Vec<PathBuf> {
    let folders = folders(config);
    let of_folder = |path| sessions.iter().flat_map(move |&id| folder::files_of(path, id));
    folders.iter().map(PathBuf::as_path).flat_map(of_folder).collect()
}

/// Adds each file that was there to `removed`, also where a later one fails.
pub(super) fn remove(
    sessions: &[SessionId],
    config: &Config,
    removed: &mut Vec<PathBuf>,
) -> Result<()> {
    for file in paths(sessions, config) {
        let existed = file.exists();
        files::remove(&file).map_err(|cause| {
            Error::invalid(phrase!("erase-file-stays", file = file.display(), cause = cause))
        })?;
        removed.extend(existed.then_some(file));
    }
    Ok(())
}

/// Writes the missing files of the sessions that were delivered to the folder, and returns how many.
/// `progress` is told how many sessions are done, and of how many.
pub(crate) async fn rewrite_missing(
    organizer: &Organizer,
    since: Option<Time>,
    mut progress: impl FnMut(u64, u64),
) -> Result<usize> {
    let (config, persistence) = (organizer.config(), organizer.persistence());
    // After a restore, the pause lasts until the sessions that were erased since are gone again.
    if persistence.read(pauses_and_holds::all).await?.of(Destination::Folder).paused {
        return Err(Error::invalid(phrase!("rewrite-paused")));
    }
    let (statuses, destination) = (vec![ExportStatus::Delivered], Some(Destination::Folder));
    let filter = QueueFilter { statuses, destination, since };
    let mut lacking = persistence.scan(move |db| queue::sessions_with_rows(db, &filter)).await?;
    let place = config.export_folder();
    lacking.retain(|&id| !folder::files_of(&place, id).iter().all(|file| file.exists()));
    if !lacking.is_empty() {
        organizer.audit(AuditEvent::FilesRewritten { sessions: lacking.len() }).await?;
    }

    let mut written = 0;
    for (done, chunk) in lacking.chunks(CHUNK).enumerate() {
        progress((done * CHUNK) as u64, lacking.len() as u64);
        let (ids, again) = (chunk.to_vec(), chunk.to_vec());
        for group in persistence.read(move |db| sessions::sizes::groups(db, &ids)).await? {
            for payload in persistence.read(move |db| sessions::payloads(db, &group)).await? {
                let readable =
                    ReadableTranscript::for_teacher(&payload, payload.locale, config.timezone);
                let count = folder::write_missing(&place, payload, readable).await;
                written += count.map_err(|failure| Error::new(failure.code, failure.phrase))?;
            }
        }
        // An erasure that ran meanwhile has looked for these files before they were there.
        let remaining = persistence.read(move |db| erasure::remaining(db, &again)).await?;
        let erased: Vec<_> = chunk.iter().copied().filter(|id| !remaining.contains(id)).collect();
        remove(&erased, config, &mut Vec::new())?;
    }
    Ok(written)
}
