//! Erasing one student: their sessions, their transcripts in the export folder, and what SQLite's
//! files still hold of both.
//!
//! Each step is safe to take again, so after a kill the same command finishes the work.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::app::Organizer;
use crate::config::Config;
use crate::domain::text::sha256;
use crate::domain::{
    Destination, Error, ErrorCode, ExportRow, ExportStatus, Named, Phrase, Result, SessionId, Time,
    phrase,
};
use crate::export::folder;
use crate::files;
use crate::persistence::erasure::{self, Holdings};
use crate::persistence::{classroom, upkeep};

/// Sessions in one transaction.
const CHUNK: usize = 200;

const BUSY_PAUSE: Duration = Duration::from_millis(100);

/// What is held of a student, or was.
#[derive(Default)]
pub(crate) struct Record {
    pub sessions: usize,
    pub messages: u32,
    pub files: Vec<PathBuf>,
    /// Where transcripts have gone that Organizer cannot call back.
    pub copies: Vec<Phrase>,
    /// Whether an LTI activity or pass names them as its teacher.
    pub has_taught: bool,
}

impl Record {
    fn add(&mut self, held: &Holdings, config: &Config) {
        self.sessions += held.sessions.len();
        self.messages += held.messages;
        self.copies
            .extend(held.exports.iter().filter_map(|row| copy(row, held, &self.files, config)));
    }
}

/// What [`erase`] would erase.
pub(crate) async fn survey(organizer: &Organizer, student: &str) -> Result<Record> {
    let (config, mut record) = (organizer.config(), Record::default());
    for chunk in sessions_of(organizer, student).await?.chunks(CHUNK).map(<[_]>::to_vec) {
        record.files.extend(files_of(&chunk, config).filter(|file| file.exists()));
        let held = organizer.persistence().read(move |db| erasure::holdings(db, &chunk));
        record.add(&held.await?, config);
    }
    let person = student.to_owned();
    let has_taught = organizer.persistence().read(move |db| classroom::erasure::knows(db, &person));
    record.has_taught = has_taught.await?;
    Ok(record)
}

/// Adds to `record` as it goes, so that it tells of the part that was erased before any error.
pub(crate) async fn erase(organizer: &Organizer, student: &str, record: &mut Record) -> Result<()> {
    let config = organizer.config();
    let person = student.to_owned();
    organizer.persistence().write(move |db| classroom::erasure::forget(db, &person)).await?;
    let mut deadline = Instant::now() + config.export.lease() * 2;
    loop {
        let mut chunk = sessions_of(organizer, student).await?;
        chunk.truncate(CHUNK);
        if chunk.is_empty() {
            return Ok(());
        }
        // Once the sessions are gone, nothing says which files were theirs.
        remove_files(&chunk, config, record)?;
        let hash = fingerprint(student);
        let delete = organizer.persistence().write(move |db| {
            if !erasure::lock(db, &chunk)? {
                return Ok(None);
            }
            let held = erasure::holdings(db, &chunk)?;
            erasure::delete(db, &held, &hash).map(|()| Some(held))
        });
        match delete.await? {
            Some(held) => {
                log::info!(sessions = held.sessions.len(), messages = held.messages; "student_erased");
                // An attempt may have ended between the first removal and the lock.
                let removed = remove_files(&held.sessions, config, record);
                record.add(&held, config);
                removed?;
                deadline = Instant::now() + config.export.lease() * 2;
            }
            None if Instant::now() < deadline => tokio::time::sleep(BUSY_PAUSE).await,
            None => return Err(Error::new(ErrorCode::ExportInProgress, phrase!("erase-busy"))),
        }
    }
}

/// Leaves nothing that was deleted in SQLite's files.
pub(crate) async fn wipe(organizer: &Organizer) -> Result<()> {
    let wiped = organizer.persistence().maintain(upkeep::rewrite).await?;
    wiped
        .map_err(|cause| Error::new(ErrorCode::Database, phrase!("erase-not-wiped", cause = cause)))
}

pub(crate) async fn last_erased(organizer: &Organizer, student: &str) -> Result<Option<Time>> {
    let hash = fingerprint(student);
    organizer.persistence().read(move |db| erasure::last_erased(db, &hash)).await
}

async fn sessions_of(organizer: &Organizer, student: &str) -> Result<Vec<SessionId>> {
    let student = student.to_owned();
    organizer.persistence().read(move |db| erasure::sessions_of(db, &student)).await
}

/// An id can be an e-mail address, so the record of an erasure does not hold it.
fn fingerprint(student: &str) -> String {
    sha256(student)
}

/// The default folder may hold transcripts from before `export.folder` was set.
fn folders(config: &Config) -> impl Iterator<Item = PathBuf> {
    config
        .export
        .folder
        .clone()
        .into_iter()
        .chain([config.default_export_folder()])
        .map(|path| folder::whole_path(&path))
}

fn files_of(sessions: &[SessionId], config: &Config) -> impl Iterator<Item = PathBuf> {
    folders(config)
        .flat_map(|path| sessions.iter().flat_map(move |&id| folder::files_of(&path, id)))
}

fn remove_files(sessions: &[SessionId], config: &Config, record: &mut Record) -> Result<()> {
    for file in files_of(sessions, config) {
        let existed = file.exists();
        files::remove(&file).map_err(|cause| {
            Error::invalid(phrase!("erase-file-stays", file = file.display(), cause = cause))
        })?;
        record.files.extend(existed.then_some(file));
    }
    Ok(())
}

/// Where `row` has put a transcript, or may have, unless that is among the `files` that were found.
fn copy(row: &ExportRow, held: &Holdings, files: &[PathBuf], config: &Config) -> Option<Phrase> {
    let (session, destination) = (row.session_id, row.destination);
    let attempts =
        held.attempts.iter().filter(|(id, _)| *id == session).map(|(_, item)| &item.data);
    let is_own =
        |data: &&Value| data.get("destination").is_some_and(|name| name == destination.name());
    let last = attempts.rev().find(is_own).unwrap_or(&Value::Null);
    let field = |path| match last.pointer(path)? {
        Value::String(text) => Some(text.clone()),
        Value::Null => None,
        other => Some(other.to_string()),
    };
    let addressee = || {
        let [user, course] = ["/recipient/user", "/recipient/course_id"].map(field);
        (user.unwrap_or_default(), course.unwrap_or_default())
    };
    let place = field("/recipient/site").or(field("/recipient/folder"));
    let place = place.or(config.address_of(destination)).unwrap_or_default();
    let is_found =
        folder::files_of(Path::new(&place), session).iter().any(|file| files.contains(file));
    // An unknown outcome leaves a wait behind. A webhook or a score may arrive whatever the answer.
    let may_have_it = row.not_before.is_some()
        || row.status == ExportStatus::Processing
        || matches!(destination, Destination::Webhook | Destination::LtiScore);
    Some(match (row.status, field("/receipt/note_id")) {
        _ if is_found => return None,
        (ExportStatus::Delivered, _) if destination == Destination::LtiScore => {
            let (user, course) = addressee();
            phrase!("copy-score", session = session, place = place, user = user, course = course)
        }
        (ExportStatus::Delivered, Some(note)) => {
            let (user, course) = addressee();
            phrase!(
                "copy-note",
                session = session,
                place = place,
                note = note,
                user = user,
                course = course
            )
        }
        (ExportStatus::Delivered, None) if destination == Destination::Folder => {
            phrase!("copy-not-found", session = session, place = place)
        }
        (ExportStatus::Delivered, None) => {
            phrase!("copy-delivered", session = session, destination = destination, place = place)
        }
        _ if row.claims > 0 && may_have_it => {
            phrase!("copy-unconfirmed", session = session, destination = destination, place = place)
        }
        _ => return None,
    })
}
