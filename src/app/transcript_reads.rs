//! Recording who reads a transcript, before they get it.

use std::time::{Duration, Instant};

use super::{App, Caller};
use crate::auth::Principal;
use crate::domain::{AuditActor, Error, ErrorCode, KeyRole, Result, SessionId};
use crate::persistence::sessions::transcript_reads::{self, ReadRecording};

/// For a session that another node is writing to.
const LONGEST_WAIT: Duration = Duration::from_secs(5);
const BUSY_PAUSE: Duration = Duration::from_millis(20);

impl Caller {
    /// `None` for the student, and for a program, which may read all day.
    pub(super) fn reader(&self) -> Option<AuditActor> {
        let is_person = match &self.principal {
            Principal::Teacher(..) => true,
            Principal::Key { role, .. } => self.is_at_page || *role == KeyRole::Safeguarding,
            _ => false,
        };
        is_person.then(|| self.principal.audit_actor())
    }
}

impl App {
    /// A full disk must not keep an adult from a child's call for help, so the read then goes to the log.
    pub(super) async fn record_read(&self, id: SessionId, reader: AuditActor) -> Result<()> {
        match self.store_read(id, &reader).await {
            Err(error) if error.code() == ErrorCode::Database => {
                log::warn!(session_id:% = id, actor = reader.label(); "transcript_read_not_stored");
                Ok(())
            }
            result => result,
        }
    }

    /// Only a reader's first read of the day writes.
    async fn store_read(&self, id: SessionId, reader: &AuditActor) -> Result<()> {
        let (calendar, deadline) = (self.config.calendar(), Instant::now() + LONGEST_WAIT);
        let who = reader.clone();
        let has_read = move |db: &mut _| transcript_reads::has_read_today(db, id, &who, calendar);
        if self.persistence.read(has_read).await? {
            return Ok(());
        }
        loop {
            let who = reader.clone();
            let record = move |db: &mut _| transcript_reads::record(db, id, &who, calendar);
            match self.persistence.write(record).await? {
                ReadRecording::Recorded => return Ok(()),
                ReadRecording::SessionIsGone => return Err(Error::session_not_found()),
                ReadRecording::Busy if Instant::now() > deadline => return Err(Error::overloaded()),
                ReadRecording::Busy => tokio::time::sleep(BUSY_PAUSE).await,
            }
        }
    }
}
