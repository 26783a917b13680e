//! The work list of a school's own tutor agents.

use std::time::Duration;

use serde::Serialize;
use tokio::time::{Instant, sleep_until};
use utoipa::ToSchema;

use super::{App, Caller, HandleRequest, Permission, Request};
use crate::domain::{Error, Page, PageRequest, Result, WaitingTurn, phrase};
use crate::persistence::sessions::waiting_turns;
use crate::safeguarding::read_message;

const LONGEST_WAIT: Duration = Duration::from_mins(1);

/// Only the database tells of what is saved on another node.
const LOOKS_EVERY: Duration = Duration::from_millis(200);

/// Lists the student messages with no reply in active sessions of an outside tutor, oldest first.
///
/// Answer one with a [`SaveMessage`](crate::SaveMessage) of the tutor's. The list claims nothing: a
/// message stays in it until its reply is stored, and of two replies the first stands.
#[derive(Debug, Clone, actix::Message)]
#[rtype(result = "Result<WaitingTurns, Error>")]
#[must_use = "a message does nothing until it is sent"]
pub struct ListWaitingTurns {
    pub(crate) page: PageRequest,
    pub(crate) wait: Duration,
}

impl Default for ListWaitingTurns {
    fn default() -> Self {
        Self { page: PageRequest::first(100), wait: Duration::ZERO }
    }
}

impl ListWaitingTurns {
    /// The oldest 100, at once.
    pub fn new() -> Self {
        Self::default()
    }

    /// Holds an empty answer back until there is a turn, for this long. It takes a minute at most.
    pub fn wait(self, wait: Duration) -> Self {
        Self { wait, ..self }
    }

    /// Those that follow an earlier answer. `None` if that was the last.
    pub fn after(self, earlier: &WaitingTurns) -> Option<Self> {
        let after = Some(earlier.next_cursor.as_ref()?.parse().ok()?);
        Some(Self { page: PageRequest { after, ..self.page }, ..self })
    }
}

/// The answer to [`ListWaitingTurns`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[non_exhaustive]
pub struct WaitingTurns {
    /// Oldest first.
    pub items: Vec<WaitingTurn>,
    /// Over HTTP, pass it as `cursor` for the next page. Null on the last.
    pub next_cursor: Option<String>,
}

impl Request for ListWaitingTurns {}

impl HandleRequest for ListWaitingTurns {
    type Reply = WaitingTurns;

    fn access(&self) -> Permission {
        Permission::Agent
    }

    async fn handle(self, app: &App, _: &Caller) -> Result<WaitingTurns> {
        if self.wait > LONGEST_WAIT {
            return Err(Error::invalid(phrase!("takes-wait")));
        }
        let (deadline, mut place) = (Instant::now() + self.wait, None);
        loop {
            let read = app.persistence.read(move |db| waiting_turns::list(db, self.page));
            let Page { items, next_cursor } = read.await?;
            let mut found = WaitingTurns { items: Vec::new(), next_cursor };
            for (mut turn, is_trial) in items {
                turn.has_concern |= is_trial && read_message(&turn.content).await?.is_some();
                found.items.push(turn);
            }
            if !found.items.is_empty() || Instant::now() >= deadline {
                return Ok(found);
            }
            if place.is_none() {
                place = Some(app.outside_tutor.place_for_list()?);
            }
            tokio::select! {
                () = sleep_until(deadline.min(Instant::now() + LOOKS_EVERY)) => {}
                () = app.outside_tutor.shutdown_begins() => return Ok(found),
            }
        }
    }
}
