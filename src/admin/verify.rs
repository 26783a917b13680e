//! Checks all stored data against the rules.
//!
//! Each session is read from one snapshot, so a server that writes meanwhile causes no false alarm.
//! No snapshot spans the whole run, so a long one holds nothing up.

use crate::app::Organizer;
use crate::domain::{Phrase, Result, SessionId, phrase};
use crate::persistence::sessions::session_snapshots;

/// Sessions in memory at once.
const PAGE: i64 = 100;

pub(crate) struct Inconsistency {
    /// `None` for damage to the database itself.
    pub session_id: Option<SessionId>,
    pub what: Phrase,
}

#[derive(Default)]
pub(crate) struct VerifyReport {
    pub sessions: u64,
    pub messages: u64,
    pub breaches: Vec<Inconsistency>,
}

/// `progress` is told how many sessions are done, and of how many.
pub(crate) async fn verify(
    organizer: &Organizer,
    mut progress: impl FnMut(u64, u64),
) -> Result<VerifyReport> {
    let (persistence, mut verified) = (organizer.persistence(), VerifyReport::default());
    let damage = persistence.scan(session_snapshots::damage).await?;
    let damaged = |cause: String| Inconsistency {
        session_id: None,
        what: phrase!("breach-damage", cause = cause),
    };
    verified.breaches.extend(damage.into_iter().map(damaged));
    // What a damaged file holds is no evidence of anything.
    if !verified.breaches.is_empty() {
        return Ok(verified);
    }
    for (id, table) in persistence.scan(session_snapshots::orphans).await? {
        verified.add(id, [phrase!("breach-orphan", table = table)]);
    }

    let (total, mut after) = (persistence.scan(session_snapshots::count_sessions).await?, None);
    loop {
        let page =
            persistence.scan(move |db| session_snapshots::sessions_after(db, after, PAGE)).await?;
        let Some((last, _)) = page.last() else { return Ok(verified) };
        after = Some(*last);
        for (id, examined) in page {
            verified.sessions += 1;
            match examined {
                Ok(snapshot) => {
                    verified.messages += snapshot.messages.len() as u64;
                    verified.add(id, snapshot.breaches());
                }
                Err(cause) => verified.add(id, [phrase!("breach-unreadable", cause = cause)]),
            }
        }
        progress(verified.sessions, total);
    }
}

impl VerifyReport {
    fn add(&mut self, id: SessionId, found: impl IntoIterator<Item = Phrase>) {
        self.breaches
            .extend(found.into_iter().map(|what| Inconsistency { session_id: Some(id), what }));
    }
}
