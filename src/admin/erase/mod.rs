//! Erasing one student: their sessions, their transcripts in the export folder, and what SQLite's
//! files still hold of both.
//!
//! Each step is safe to take again, so after a kill the same command finishes the work.

mod expired;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use expired::ExpiredSessions;

use super::export_files;
use crate::app::Organizer;
use crate::config::Config;
use crate::domain::{
    AuditActor, AuditEvent, Error, ErrorCode, Phrase, Result, SessionId, Time, phrase,
};
use crate::erasure::seal::{self, fingerprint};
use crate::erasure::{copies, new_record};
use crate::persistence::access::audit_log;
use crate::persistence::erasure::records::{self, Erasure};
use crate::persistence::erasure::{self, StoredCounts};
use crate::persistence::{Connection, DbResult, classroom, restores, upkeep};

/// Sessions in one transaction.
const CHUNK: usize = 200;

const BUSY_PAUSE: Duration = Duration::from_millis(100);

/// What is held of a student, or was.
#[derive(Default)]
pub(crate) struct StudentDataSummary {
    pub sessions: usize,
    pub messages: u32,
    pub files: Vec<PathBuf>,
    /// Where transcripts have gone that Organizer cannot call back.
    pub copies: Vec<Phrase>,
    /// Whether the classroom keeps anything of them.
    pub is_in_classroom: bool,
    /// The latest of their earlier erasures.
    pub erased_at: Option<Time>,
    /// The database's latest restore, before which it may have had other sessions of theirs.
    pub restored_at: Option<Time>,
    pub expired: ExpiredSessions,
}

impl StudentDataSummary {
    /// What is known of the student's earlier erasures.
    pub(crate) async fn earlier(organizer: &Organizer, student: &str) -> Result<Self> {
        let hash = fingerprint(student);
        let erasures =
            organizer.persistence().read(move |db| records::list(db, Some(&hash))).await?;
        let (by_retention, ordered): (Vec<_>, Vec<_>) =
            erasures.into_iter().partition(Erasure::is_by_retention);
        Ok(Self {
            copies: ordered.iter().flat_map(|erasure| seal::copies_in(erasure, student)).collect(),
            erased_at: ordered.last().map(|erasure| erasure.at),
            expired: ExpiredSessions::new(student, &by_retention, &ordered),
            restored_at: organizer.persistence().read(restores::latest).await?,
            ..Self::default()
        })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.sessions + self.expired.count() == 0 && self.files.is_empty() && !self.is_in_classroom
    }

    /// The sessions that the database lacks, and whose files may still be in the export folder: a
    /// restore has lost them, or retention has erased them.
    async fn orphans(&self, organizer: &Organizer, student: &str) -> Result<Vec<SessionId>> {
        let mut orphans = match self.restored_at {
            Some(_) => export_files::orphans_of(organizer, student).await?,
            None => Vec::new(),
        };
        orphans.extend(&self.expired.ids);
        orphans.sort();
        orphans.dedup();
        Ok(orphans)
    }

    fn add(&mut self, held: &StoredCounts, copies: Vec<Phrase>) {
        self.sessions += held.sessions.len();
        self.messages += held.messages;
        self.copies.extend(copies);
    }
}

/// What [`erase`] would erase.
pub(crate) async fn survey(organizer: &Organizer, student: &str) -> Result<StudentDataSummary> {
    let (config, mut record) =
        (organizer.config(), StudentDataSummary::earlier(organizer, student).await?);
    for chunk in sessions_of(organizer, student).await?.chunks(CHUNK).map(<[_]>::to_vec) {
        record.files.extend(export_files::find(&chunk, config));
        let held = organizer.persistence().read(move |db| erasure::holdings(db, &chunk)).await?;
        record.add(&held, copies::of_all(&held, &record.files, config));
    }
    let orphans = record.orphans(organizer, student).await?;
    record.files.extend(export_files::find(&orphans, config));
    record.copies.extend(record.expired.copies(&record.files));
    let person = student.to_owned();
    let is_known = organizer.persistence().read(move |db| classroom::erasure::knows(db, &person));
    record.is_in_classroom = is_known.await?;
    Ok(record)
}

/// Adds to `record` as it goes, so that it tells of the part that was erased before any error.
pub(crate) async fn erase(
    organizer: &Organizer,
    student: &str,
    record: &mut StudentDataSummary,
) -> Result<()> {
    let config = organizer.config();
    let orphans = record.orphans(organizer, student).await?;
    let copies = record.expired.copies(&export_files::find(&orphans, config));
    let (person, ids, listed) = (student.to_owned(), orphans.clone(), copies.clone());
    let actor = organizer.audit_actor();
    organizer.persistence().write(move |db| forget(db, &person, ids, &listed, &actor)).await?;
    record.copies.extend(copies);
    export_files::remove(&orphans, config, &mut record.files)?;
    let mut deadline = Instant::now() + config.export.lease() * 2;
    loop {
        let mut chunk = sessions_of(organizer, student).await?;
        chunk.truncate(CHUNK);
        if chunk.is_empty() {
            return Ok(());
        }
        // Once the sessions are gone, no later run would look for their files.
        export_files::remove(&chunk, config, &mut record.files)?;
        let (ids, person) = (chunk.clone(), student.to_owned());
        let (removed, settings) = (record.files.clone(), config.clone());
        let write = move |db: &mut _| delete(db, ids, &person, removed, &settings);
        match organizer.persistence().write(write).await? {
            Some((held, copies)) => {
                log::info!(sessions = held.sessions.len(), messages = held.messages; "student_erased");
                record.add(&held, copies);
                // An attempt may have ended between the first removal and the lock.
                export_files::remove(&chunk, config, &mut record.files)?;
                deadline = Instant::now() + config.export.lease() * 2;
            }
            None if Instant::now() < deadline => tokio::time::sleep(BUSY_PAUSE).await,
            None => return Err(Error::new(ErrorCode::ExportInProgress, phrase!("erase-busy"))),
        }
    }
}

/// It is recorded, so that a restore forgets the person again even if they had no session here, and
/// erases the `orphans` in a database that has them.
fn forget(
    db: &mut Connection,
    person: &str,
    orphans: Vec<SessionId>,
    copies: &[Phrase],
    actor: &AuditActor,
) -> DbResult<()> {
    let is_known = !orphans.is_empty() || classroom::erasure::knows(db, person)?;
    if is_known || !erasure::sessions_of(db, person)?.is_empty() {
        let student_hash = fingerprint(person);
        audit_log::append(
            db,
            actor,
            AuditEvent::StudentErased { student_hash, sessions: 0, messages: 0 },
        )?;
    }
    if is_known {
        let erasure = new_record(db, person, orphans, copies)?;
        records::add(db, erasure)?;
    }
    classroom::erasure::forget(db, person)
}

/// Deletes the sessions, and records which they were and where their copies are. `None` while one of
/// them is being written or delivered.
fn delete(
    db: &mut Connection,
    sessions: Vec<SessionId>,
    student: &str,
    mut files: Vec<PathBuf>,
    config: &Config,
) -> DbResult<Option<(StoredCounts, Vec<Phrase>)>> {
    if !erasure::lock(db, &sessions)? {
        return Ok(None);
    }
    let held = erasure::holdings(db, &sessions)?;
    files.extend(export_files::find(&sessions, config));
    let copies = copies::of_all(&held, &files, config);
    erasure::delete(db, &sessions)?;
    audit_log::count_erased(db, &fingerprint(student), held.sessions.len(), held.messages)?;
    let erasure = new_record(db, student, sessions, &copies)?;
    records::add(db, Erasure { messages: held.messages, ..erasure })?;
    Ok(Some((held, copies)))
}

/// Leaves nothing that was deleted in SQLite's files.
pub(crate) async fn wipe(organizer: &Organizer) -> Result<()> {
    let wiped = organizer.persistence().maintain(upkeep::wipe).await?;
    wiped
        .map_err(|cause| Error::new(ErrorCode::Database, phrase!("erase-not-wiped", cause = cause)))
}

async fn sessions_of(organizer: &Organizer, student: &str) -> Result<Vec<SessionId>> {
    let student = student.to_owned();
    organizer.persistence().read(move |db| erasure::sessions_of(db, &student)).await
}
