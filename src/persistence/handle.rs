//! The way to the persistence actor, from any thread.

use std::sync::Arc;
use std::time::{Duration, Instant};

use actix::{Actor, Addr, ArbiterHandle, Handler, Message};
use tokio::sync::{Semaphore, broadcast, oneshot};
use tokio::time::timeout;

use super::actor::{Job, PersistenceActor, Ping, Read, Write, WriteSession};
use super::announce::Announcer;
use super::connection::Access;
use super::error::no_answer;
use super::{Connection, Database, DbResult};
use crate::config::Config;
use crate::controls::Fault;
use crate::domain::rules::{Command, Outcome};
use crate::domain::{Error, Event, Result};

/// How long work may wait for its turn at the database.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

/// How long a caller waits in all. A write that is running by then may still commit, which is why
/// every write is safe to send again.
const LONGEST_CALL: Duration = Duration::from_secs(10);

/// Reads and other writes that may wait at once. Session commands are bounded where they start.
const MOST_JOBS: usize = 2048;

#[derive(Clone)]
pub(crate) struct Persistence {
    actor: Addr<PersistenceActor>,
    jobs: Arc<Semaphore>,
}

impl Persistence {
    pub(crate) fn start(
        arbiter: &ArbiterHandle,
        database: Database,
        config: &Config,
        events: broadcast::Sender<Event>,
    ) -> Self {
        let announcer = Announcer { events, alert_after: config.export.alert_after };
        let actor = PersistenceActor::new(database, config.policy(), announcer);
        Self {
            actor: PersistenceActor::start_in_arbiter(arbiter, |_| actor),
            jobs: Arc::new(Semaphore::new(MOST_JOBS)),
        }
    }

    /// Applies `command` to its session. An `Ok` is on disk.
    pub(crate) async fn write_session(&self, command: Command) -> Result<Outcome> {
        self.write_session_since(command, Instant::now()).await
    }

    /// The same, for a command that has already been waiting elsewhere.
    pub(crate) async fn write_session_since(
        &self,
        command: Command,
        since: Instant,
    ) -> Result<Outcome> {
        let (answer, answered) = oneshot::channel();
        self.actor.do_send(WriteSession { command, answer, deadline: since + LONGEST_WAIT });
        let answer = tokio::time::timeout_at((since + LONGEST_CALL).into(), answered).await;
        answer.map_err(|_| no_answer())?.map_err(|_| Error::stopped())?
    }

    pub(crate) async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Connection) -> DbResult<T> + Send + 'static,
    ) -> Result<T> {
        let job = job(|connection| {
            connection.controls.panic_on(Fault::ReadPanics);
            query(connection)
        });
        self.call(Read(job, Access::Read)).await
    }

    /// A read that takes as long as it takes, for a command that goes through everything.
    pub(crate) async fn scan<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Connection) -> DbResult<T> + Send + 'static,
    ) -> Result<T> {
        self.actor.send(Read(job(query), Access::Scan)).await.map_err(|_| Error::stopped())?
    }

    pub(crate) async fn write<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Connection) -> DbResult<T> + Send + 'static,
    ) -> Result<T> {
        self.call(Write(job(query))).await
    }

    pub(crate) async fn is_alive(&self) -> bool {
        self.actor.send(Ping).await.is_ok()
    }

    async fn call<M, T: Send>(&self, message: M) -> Result<T>
    where
        M: Message<Result = Result<T>> + Send + 'static,
        PersistenceActor: Handler<M>,
    {
        let _permit = self.jobs.try_acquire().map_err(|_| Error::overloaded())?;
        let answer = timeout(LONGEST_CALL, self.actor.send(message)).await;
        answer.map_err(|_| no_answer())?.map_err(|_| Error::stopped())?
    }
}

fn job<T>(query: impl FnOnce(&mut Connection) -> DbResult<T> + Send + 'static) -> Job<T> {
    Job { query: Box::new(query), deadline: Instant::now() + LONGEST_WAIT }
}
