//! A student's sessions that retention has erased. Their delivered copies are still there.

use std::collections::HashSet;
use std::path::PathBuf;

use crate::domain::{Phrase, SessionId};
use crate::erasure::{copies, seal};
use crate::persistence::erasure::records::Erasure;

#[derive(Default)]
pub(crate) struct ExpiredSessions {
    /// All of them, so that an erasure that was cut short finds their files again.
    pub(super) ids: Vec<SessionId>,
    /// Those that no erasure of the student names yet.
    pub(super) unclaimed: Vec<SessionId>,
    /// Where those have gone, the export folder included.
    copies: Vec<Phrase>,
}

impl ExpiredSessions {
    pub(super) fn new(student: &str, by_retention: &[Erasure], ordered: &[Erasure]) -> Self {
        let ids_of = |erasure: &Erasure| erasure.session_ids.clone().unwrap_or_default();
        let claimed: HashSet<_> = ordered.iter().flat_map(ids_of).collect();
        let mut expired = Self::default();
        for erasure in by_retention {
            let ids = ids_of(erasure);
            expired.ids.extend(&ids);
            if !ids.iter().all(|id| claimed.contains(id)) {
                expired.unclaimed.extend(ids);
                expired.copies.extend(seal::copies_in(erasure, student));
            }
        }
        expired
    }

    pub(crate) fn count(&self) -> usize {
        self.unclaimed.len()
    }

    /// The files in `found` are not listed, since the erasure removes them.
    pub(super) fn copies(&self, found: &[PathBuf]) -> Vec<Phrase> {
        self.copies.iter().filter(|copy| !copies::is_among(copy, found)).cloned().collect()
    }
}
