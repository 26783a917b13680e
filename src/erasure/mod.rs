//! Retention, and what it shares with an admin's erasure: the record that outlives a session.

pub(crate) mod copies;
mod retention;
mod retention_sweep;
pub(crate) mod seal;

use crate::domain::{Phrase, SessionId};
use crate::persistence::erasure::records::Erasure;
use crate::persistence::{Connection, DbResult};

pub(crate) use retention::Retention;
pub(crate) use retention_sweep::RetentionSweep;

/// The record of erasing these sessions of a student's now, with where their copies are.
pub(crate) fn new_record(
    db: &mut Connection,
    student: &str,
    sessions: Vec<SessionId>,
    copies: &[Phrase],
) -> DbResult<Erasure> {
    let sealed =
        seal::seal(student, copies).ok_or_else(|| std::io::Error::other("no random bytes"))?;
    let erasure = Erasure::new(db, seal::fingerprint(student), sessions)?;
    Ok(Erasure { sealed_copies: Some(sealed), ..erasure })
}
