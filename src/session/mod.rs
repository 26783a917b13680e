//! The order of each session's commands, and its turn in flight.
//!
//! ```text
//! any thread --permit--> Registry --> SessionActor (one for each live session) --> Persistence
//! ```
//!
//! A kill here loses only commands that nobody has been answered for.

mod actor;
mod model_watch;
mod outside_tutor;
mod registry;
mod running_turn;
mod sweep;

use std::sync::Arc;
use std::time::Instant;

use actix::{Actor, Addr, ArbiterHandle};
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::sync::{Semaphore, oneshot};

pub(crate) use actor::{Answerer, NewTurn};
use actor::{ExecuteWork, SessionWork};
pub(crate) use model_watch::ModelWatch;
pub(crate) use outside_tutor::OutsideTutor;
use registry::{Ping, SessionRegistry};
pub(crate) use running_turn::{TurnListener, TurnUpdate};
pub(crate) use sweep::AbandonmentSweep;

use crate::controls::Controls;
use crate::domain::rules::{Action, Command, CommandOutcome, Effect};
use crate::domain::{self, Error, ErrorCode, Result, SessionId};
use crate::metrics::Metrics;
use crate::persistence::Persistence;

/// A command takes one permit, and one more for each `PERMIT_BYTES` that it holds. So at most 32,768
/// commands, or 64 MiB, wait at once.
const PERMITS: u32 = 32_768;
const PERMIT_BYTES: usize = 2 << 10;

/// How many commands of one bulk change wait at once, which leaves room for the saves.
const BULK_WIDTH: usize = 64;

/// The way to the session actors, from any thread.
#[derive(Clone)]
pub(crate) struct Sessions {
    registry: Addr<SessionRegistry>,
    permits: Arc<Semaphore>,
}

impl Sessions {
    pub(crate) fn start(
        arbiter: &ArbiterHandle,
        persistence: Persistence,
        model_watch: Option<ModelWatch>,
        controls: Controls,
        metrics: Arc<Metrics>,
    ) -> Self {
        let registry = SessionRegistry::new(persistence, model_watch, controls, metrics);
        Self {
            registry: SessionRegistry::start_in_arbiter(arbiter, |_| registry),
            permits: Arc::new(Semaphore::new(PERMITS as usize)),
        }
    }

    /// Runs `command` after those that reached its session before it. It runs to its end even if
    /// the caller stops waiting.
    pub(crate) async fn execute(&self, command: Command) -> Result<CommandOutcome> {
        self.submit(command.session_id, command.size(), |answer| {
            SessionWork::Write(command, answer)
        })
        .await
    }

    /// Returns once the student's message is stored. The turn goes on whether or not anybody listens.
    pub(crate) async fn take_turn(
        &self,
        session_id: SessionId,
        turn: NewTurn,
    ) -> Result<TurnListener> {
        let size = turn.opening.message.size();
        self.submit(session_id, size, |answer| SessionWork::Turn(Box::new(turn), answer)).await
    }

    async fn submit<T>(
        &self,
        session_id: SessionId,
        bytes: usize,
        work: impl FnOnce(oneshot::Sender<Result<T>>) -> SessionWork,
    ) -> Result<T> {
        let weight = u32::try_from(1 + bytes / PERMIT_BYTES).unwrap_or(PERMITS);
        let permit = self.permits.clone().try_acquire_many_owned(weight);
        let permit = permit.map_err(|_| match self.permits.is_closed() {
            true => Error::stopped(),
            false => Error::overloaded(),
        })?;
        let (answer, answered) = oneshot::channel();
        self.registry.do_send(ExecuteWork {
            session_id,
            work: work(answer),
            permit,
            since: Instant::now(),
        });
        answered.await.map_err(|_| Error::stopped())?
    }

    /// Applies `action` to each session, and counts the queue rows that it applied to. A session
    /// whose attempt is running is passed over.
    pub(crate) async fn execute_for_all(
        &self,
        sessions: Vec<SessionId>,
        actor: domain::ChangedBy,
        action: Action,
    ) -> Result<u64> {
        let execute = |session_id| {
            let (actor, action) = (actor.clone(), action.clone());
            self.execute(Command { session_id, actor, action })
        };
        let rows = |result: Result<CommandOutcome>| match result.map(|outcome| outcome.effect) {
            Ok(Effect::Rows(rows)) => Ok(rows),
            Err(error) if error.code() != ErrorCode::ExportInProgress => Err(error),
            _ => Ok(0),
        };
        let counts = stream::iter(sessions).map(execute).buffer_unordered(BULK_WIDTH).map(rows);
        counts.try_fold(0, |sum, rows| std::future::ready(Ok(sum + rows))).await
    }

    pub(crate) async fn is_alive(&self) -> bool {
        self.registry.send(Ping).await.is_ok()
    }

    /// Waits for the commands that are under way, and takes no more.
    pub(crate) async fn close(&self) {
        let all = self.permits.acquire_many(PERMITS).await;
        self.permits.close();
        drop(all);
    }
}
