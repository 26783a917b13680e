//! A turn whose reply a school's own agent saves, on this node or on another.
//!
//! Nothing is lost with a kill here: the student's message stays in the agents' work list.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio::time::{sleep, timeout};

use crate::domain::{Error, ErrorCode, Result, SessionId, TakenTurn, phrase};
use crate::persistence::Persistence;
use crate::persistence::sessions::{self, ReadTurnStart};

/// Turns that wait at once on one node. Each costs a short read every [`LOOKS_EVERY`].
const MOST_TURNS: usize = 10_000;

/// Requests for the work list that wait at once on one node.
const MOST_LISTS: usize = 64;

/// Only the database tells of what is saved on another node.
const LOOKS_EVERY: Duration = Duration::from_millis(500);

/// What bounds the waits for outside tutors, and theirs for work.
#[derive(Clone)]
pub(crate) struct OutsideTutor {
    turns: Arc<Semaphore>,
    lists: Arc<Semaphore>,
    timeout: Duration,
    is_shutting_down: watch::Sender<bool>,
}

impl OutsideTutor {
    pub(crate) fn new(timeout: Duration, is_shutting_down: watch::Sender<bool>) -> Self {
        let [turns, lists] = [MOST_TURNS, MOST_LISTS].map(|most| Arc::new(Semaphore::new(most)));
        Self { turns, lists, timeout, is_shutting_down }
    }

    /// `None` if all are taken.
    pub(super) fn place_for_turn(&self) -> Option<OwnedSemaphorePermit> {
        self.turns.clone().try_acquire_owned().ok()
    }

    pub(crate) fn place_for_list(&self) -> Result<OwnedSemaphorePermit> {
        self.lists.clone().try_acquire_owned().map_err(|_| Error::overloaded())
    }

    pub(crate) async fn shutdown_begins(&self) {
        drop(self.is_shutting_down.subscribe().wait_for(|has_begun| *has_begun).await);
    }

    /// `written` tells of each write to the session on this node.
    pub(super) async fn reply(
        &self,
        persistence: &Persistence,
        (session_id, turn): (SessionId, u32),
        mut written: watch::Receiver<()>,
    ) -> Result<TakenTurn> {
        let wait = async {
            loop {
                tokio::select! {
                    Ok(()) = written.changed() => {}
                    () = sleep(LOOKS_EVERY) => {}
                }
                // While the database is away, so is the agent's reply.
                match outcome(persistence, session_id, turn).await {
                    Err(error) if error.code().is_retryable() => {}
                    Ok(None) => {}
                    Ok(Some(answer)) => return Ok(answer),
                    Err(error) => return Err(error),
                }
            }
        };
        let too_late =
            || Error::new(ErrorCode::TutorUnavailable, phrase!("turn-tutor-unavailable"));
        tokio::select! {
            end = timeout(self.timeout, wait) => end.unwrap_or_else(|_| Err(too_late())),
            () = self.shutdown_begins() => Err(Error::stopped()),
        }
    }
}

/// `None` while the turn still waits.
async fn outcome(
    persistence: &Persistence,
    session_id: SessionId,
    turn: u32,
) -> Result<Option<TakenTurn>> {
    let start = persistence.read_in_group(ReadTurnStart(session_id)).await?;
    if start.ok_or_else(Error::session_not_found)?.next_turn == Some(turn) {
        return Ok(None);
    }
    let answer = persistence.read(move |db| sessions::taken_turn(db, session_id, turn)).await?;
    let has_ended = || Error::new(ErrorCode::SessionNotActive, phrase!("turn-after-the-end"));
    answer.map(Some).ok_or_else(has_ended)
}
