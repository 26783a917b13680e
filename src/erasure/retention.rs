//! Erases the sessions that are older than the settings allow.
//!
//! ```text
//! read a page of old sessions --> for each batch of those that are due:
//!                                 lock, decide again, delete, record   (one transaction)
//! ```
//!
//! A kill leaves each batch done or undone, and the next run on any node does the rest. No file is
//! touched: the export folder's transcripts stay, and so does SQLite's free space.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use super::{copies, new_record};
use crate::config::Config;
use crate::domain::retention::{KeptSession, RetentionVerdict, StudentWork};
use crate::domain::{AuditActor, AuditEvent, Result, SessionId, Time};
use crate::persistence::access::audit_log;
use crate::persistence::erasure::old_sessions::{self, Position};
use crate::persistence::erasure::records::{self, Erasure};
use crate::persistence::{Connection, DbResult, Persistence, erasure};

/// On SQLite, saves wait for a batch. Only one student's attempts at one activity can be more.
const BATCH_SESSIONS: usize = 25;
const BATCH_BYTES: usize = 1 << 20;

/// Before each batch, so that retention takes a small share of the database's time.
const PAUSE: Duration = Duration::from_millis(25);

/// After these, a batch that other nodes keep locked waits for the next run.
const TRIES: usize = 20;

#[derive(Clone)]
pub(crate) struct Retention {
    pub config: Arc<Config>,
    pub persistence: Persistence,
}

/// Some of the old sessions, as one snapshot has them.
struct OldSessions {
    /// In the order in which they began.
    positions: Vec<Position>,
    works: Vec<StudentWork>,
    now: Time,
}

impl Retention {
    /// How many of the sessions that are old enough have each verdict. It changes nothing.
    pub(crate) async fn survey(&self) -> Result<BTreeMap<RetentionVerdict, u64>> {
        let (mut counts, mut after) = (BTreeMap::new(), None);
        while let Some(OldSessions { positions, works, now }) = self.page(after).await? {
            after = positions.last().copied();
            let verdicts = works.iter().flat_map(|work| self.config.retention.review(work, now));
            // A student's other attempts are counted with their own pages.
            for (_, verdict) in
                verdicts.filter(|(it, _)| positions.contains(&(it.state.created_at, it.state.id)))
            {
                *counts.entry(verdict).or_default() += 1;
            }
        }
        Ok(counts)
    }

    pub(super) async fn erase_due(&self) -> Result<()> {
        let mut after = None;
        while let Some(OldSessions { positions, works, now }) = self.page(after).await? {
            after = positions.last().copied();
            for batch in batches(works.iter().map(|work| due(work, &self.config, now))) {
                // One batch that the database refuses must not keep all later ones for ever.
                match self.erase(batch).await {
                    Ok(0) => {}
                    Ok(sessions) => log::info!(sessions; "retention_erased"),
                    Err(error) => log::warn!(code:% = error.code(); "retention_postponed"),
                }
            }
        }
        Ok(())
    }

    async fn page(&self, after: Option<Position>) -> Result<Option<OldSessions>> {
        let Some(period) = self.config.retention.shortest() else { return Ok(None) };
        let read = self.persistence.read(move |db| {
            let now = db.now()?;
            let positions = old_sessions::page(db, now - period, after)?;
            let ids: Vec<_> = positions.iter().map(|(_, id)| *id).collect();
            Ok(OldSessions { positions, works: old_sessions::work_of(db, &ids)?, now })
        });
        Ok(Some(read.await?).filter(|page| !page.positions.is_empty()))
    }

    /// Returns how many were still due.
    async fn erase(&self, batch: Vec<SessionId>) -> Result<usize> {
        for _ in 0..TRIES {
            sleep(PAUSE).await;
            let (ids, config) = (batch.clone(), self.config.clone());
            if let Some(count) = self.persistence.write(move |db| delete(db, &ids, &config)).await?
            {
                return Ok(count);
            }
        }
        Ok(0)
    }
}

fn due<'a>(work: &'a StudentWork, config: &Config, now: Time) -> Vec<&'a KeptSession> {
    let verdicts = config.retention.review(work, now).into_iter();
    verdicts.filter_map(|(it, verdict)| (verdict == RetentionVerdict::Due).then_some(it)).collect()
}

/// No group is divided.
fn batches<'a>(groups: impl Iterator<Item = Vec<&'a KeptSession>>) -> Vec<Vec<SessionId>> {
    let mut batches = Vec::<(Vec<SessionId>, usize)>::new();
    for group in groups.filter(|group| !group.is_empty()) {
        let sizes = group.iter().map(|it| it.state.message_bytes + it.state.refusals.kept_bytes);
        let (size, ids) = (sizes.sum::<usize>(), group.iter().map(|it| it.state.id));
        match batches.last_mut() {
            Some((batch, bytes))
                if batch.len() + group.len() <= BATCH_SESSIONS && *bytes + size <= BATCH_BYTES =>
            {
                batch.extend(ids);
                *bytes += size;
            }
            _ => batches.push((ids.collect(), size)),
        }
    }
    batches.into_iter().map(|(batch, _)| batch).collect()
}

/// Deletes those of `batch` that are still due, now that nobody else can change them. `None` while
/// one is being written or delivered.
fn delete(db: &mut Connection, batch: &[SessionId], config: &Config) -> DbResult<Option<usize>> {
    let locked = erasure::remaining(db, batch)?;
    if !erasure::lock(db, &locked)? {
        return Ok(None);
    }
    let (now, mut erased, mut messages) = (db.now()?, Vec::new(), 0);
    for work in old_sessions::work_of(db, &locked)? {
        let (ids, ages): (Vec<_>, Vec<_>) =
            due(&work, config, now).into_iter().map(|it| (it.state.id, it.age())).unzip();
        if ids.is_empty() || !ids.iter().all(|id| locked.contains(id)) {
            continue;
        }
        let held = erasure::holdings(db, &ids)?;
        erased.extend(&ids);
        messages += held.messages;
        let erasure = new_record(db, &work.student_id, ids, &copies::of_all(&held, &[], config))?;
        records::add(db, Erasure { messages: held.messages, ages: Some(ages), ..erasure })?;
    }
    if !erased.is_empty() {
        erasure::delete_expired(db, &erased)?;
        let sessions = erased.len().try_into().unwrap_or(u32::MAX);
        let event = AuditEvent::RetentionErased { sessions, messages };
        audit_log::append(db, &AuditActor::Retention, event)?;
    }
    Ok(Some(erased.len()))
}
