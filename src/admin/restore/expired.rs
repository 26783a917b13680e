//! What a restore does with the sessions that retention has erased since the backup.
//!
//! It erases them again, unless the settings now keep them for longer. So a backup undoes a period
//! that was set too short, and nothing else.

use std::collections::HashSet;

use crate::domain::retention::RetentionPolicy;
use crate::domain::{SessionId, Time};
use crate::persistence::erasure::records::{self, Erasure};
use crate::persistence::{Connection, DbResult, erasure};

#[derive(Default)]
pub(crate) struct ExpiredSinceBackup {
    pub erased_again: Vec<SessionId>,
    pub returning: usize,
    /// Those that still hold after the restore.
    records: Vec<Erasure>,
}

impl ExpiredSinceBackup {
    /// `in_backup` loses the sessions that are erased again.
    pub(super) fn new(
        records: Vec<Erasure>,
        in_backup: &mut HashSet<SessionId>,
        policy: &RetentionPolicy,
        now: Time,
    ) -> Self {
        let mut expired = Self::default();
        for record in records {
            let ids = record.session_ids.iter().flatten().copied();
            let ids: Vec<_> = ids.filter(|id| in_backup.contains(id)).collect();
            if ids.is_empty() || record.ages.iter().flatten().all(|age| policy.is_past(*age, now)) {
                expired.erased_again.extend(ids.into_iter().filter(|id| in_backup.remove(id)));
                expired.records.push(record);
            } else {
                expired.returning += ids.len();
            }
        }
        expired
    }

    pub(super) fn repeat(&self, db: &mut Connection, at_once: usize) -> DbResult<()> {
        self.erased_again.chunks(at_once).try_for_each(|ids| erasure::delete_expired(db, ids))?;
        self.records.iter().try_for_each(|record| records::add(db, record.clone()))
    }
}
