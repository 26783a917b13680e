//! What was done after a backup was made, as the database that it replaces has it.

use std::collections::{HashMap, HashSet};

use super::expired::ExpiredSinceBackup;
use crate::domain::retention::RetentionPolicy;
use crate::domain::{ApiKey, SessionId, Time};
use crate::erasure::seal::fingerprint;
use crate::persistence::access::audit_log::{self, StoredEntry};
use crate::persistence::access::keys::{self, StoredKey};
use crate::persistence::erasure::records::{self, Erasure};
use crate::persistence::erasure::{self, SessionWithOwner};
use crate::persistence::restores::{self, OperatorChange};
use crate::persistence::{Connection, DbResult, classroom};

/// Sessions in one statement.
const CHUNK: usize = 200;

/// What one database has on record.
pub(super) struct DatabaseHistory {
    erasures: Vec<Erasure>,
    keys: Vec<StoredKey>,
    /// It is read apart, so that damage to the long timeline does not cost the erasures and the keys.
    interventions: DbResult<Vec<OperatorChange>>,
    /// So is this.
    audit_log: DbResult<Vec<StoredEntry>>,
}

impl DatabaseHistory {
    pub(super) fn read(db: &mut Connection) -> DbResult<Self> {
        Ok(Self {
            erasures: records::list(db, None)?,
            keys: keys::stored(db)?,
            interventions: restores::interventions(db),
            audit_log: audit_log::stored(db),
        })
    }
}

pub(crate) struct ChangesSinceBackup {
    /// The backup's sessions that were erased, and when.
    pub erased_sessions: Vec<(SessionId, Time)>,
    /// The erased people whom the backup's classroom knows.
    pub erased_people: Vec<String>,
    pub expired: ExpiredSinceBackup,
    /// The keys that work in the backup, and were revoked.
    pub revoked_keys: Vec<ApiKey>,
    /// The keys that work now, and are not in the backup.
    pub lost_keys: Vec<ApiKey>,
    /// What was done to the backup's other sessions, or why that cannot be read.
    pub interventions: Result<Vec<OperatorChange>, String>,
    /// The replaced database's whole audit log, or why that cannot be read.
    pub audit_log: Result<Vec<StoredEntry>, String>,
    /// These two are carried over even where the backup has nothing that they cover, because a later
    /// backup that is restored next may.
    erasures: Vec<Erasure>,
    revocations: Vec<StoredKey>,
}

impl ChangesSinceBackup {
    pub(super) fn between(
        backup: &mut Connection,
        replaced: DatabaseHistory,
        retention: &RetentionPolicy,
    ) -> DbResult<Self> {
        let DatabaseHistory { mut erasures, keys, interventions, audit_log } = replaced;
        let before = DatabaseHistory::read(backup)?;
        let known: HashSet<_> = before.erasures.iter().collect();
        erasures.retain(|erasure| !known.contains(erasure));
        let by_retention = erasures.extract_if(.., |it| it.is_by_retention()).collect();
        let mut by_person = HashMap::<_, Vec<_>>::new();
        for erasure in &erasures {
            by_person.entry(erasure.student_hash.clone()).or_default().push(erasure);
        }

        let (mut erased_sessions, mut kept) = (Vec::new(), HashSet::new());
        for session in erasure::owners(backup)? {
            let mut theirs = by_person.get(&fingerprint(&session.student)).into_iter().flatten();
            match theirs.find(|erasure| covers(erasure, &session)) {
                Some(erasure) => erased_sessions.push((session.id, erasure.at)),
                None => drop(kept.insert(session.id)),
            }
        }
        let expired = ExpiredSinceBackup::new(by_retention, &mut kept, retention, backup.now()?);
        let mut erased_people = classroom::erasure::people(backup)?;
        erased_people.retain(|person| by_person.contains_key(&fingerprint(person)));
        erased_people.sort();
        erased_people.dedup();

        let in_backup = |id: &str| before.keys.iter().map(|it| &it.key).find(|key| key.id == id);
        let (revocations, working): (Vec<_>, Vec<_>) =
            keys.into_iter().partition(|stored| stored.key.revoked_at.is_some());
        let works_in_backup =
            |key: &ApiKey| in_backup(&key.id).is_some_and(|old| old.revoked_at.is_none());
        let working = working.into_iter().map(|stored| stored.key);

        let earlier: HashSet<_> = before.interventions?.into_iter().collect();
        let is_new = |it: &OperatorChange| kept.contains(&it.session) && !earlier.contains(it);
        Ok(Self {
            erased_sessions,
            erased_people,
            expired,
            revoked_keys: revocations
                .iter()
                .map(|it| it.key.clone())
                .filter(works_in_backup)
                .collect(),
            lost_keys: working.filter(|key| in_backup(&key.id).is_none()).collect(),
            interventions: interventions
                .map(|all| all.into_iter().filter(is_new).collect())
                .map_err(|cause| cause.to_string()),
            audit_log: audit_log.map_err(|cause| cause.to_string()),
            erasures,
            revocations,
        })
    }

    pub(crate) fn erases_anything(&self) -> bool {
        !self.erased_sessions.is_empty()
            || !self.erased_people.is_empty()
            || !self.expired.erased_again.is_empty()
    }

    pub(super) fn erased_ids(&self) -> Vec<SessionId> {
        self.erased_sessions.iter().map(|(id, _)| *id).collect()
    }

    /// Repeats the erasures and the revocations in the backup, and adds what its audit log lacks.
    pub(super) fn repeat(&self, db: &mut Connection) -> DbResult<()> {
        self.erased_people.iter().try_for_each(|person| classroom::erasure::forget(db, person))?;
        self.erased_ids().chunks(CHUNK).try_for_each(|chunk| erasure::delete(db, chunk))?;
        self.expired.repeat(db, CHUNK)?;
        self.erasures.iter().try_for_each(|erasure| records::add(db, erasure.clone()))?;
        self.audit_log.iter().flatten().try_for_each(|entry| audit_log::put(db, entry))?;
        self.revocations.iter().try_for_each(|key| keys::put(db, key))
    }
}

/// Whether `erasure` took this session of its student's. One who came back later has others.
fn covers(erasure: &Erasure, session: &SessionWithOwner) -> bool {
    match &erasure.session_ids {
        Some(ids) => ids.contains(&session.id),
        None => session.created_at <= erasure.at,
    }
}
