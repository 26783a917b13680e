//! The way to the persistence actor, from any thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use actix::{Actor, Addr, ArbiterHandle, Handler, Message};
use tokio::sync::{Semaphore, broadcast, oneshot};
use tokio::time::timeout;

use super::actor::{
    AnyAnswer, LONGEST_WAIT, PersistenceActor, Ping, QueuedQuery, ReadInGroup, ReadQuery,
    WriteQuery, WriteSession,
};
use super::connection::TransactionKind;
use super::pool::READERS;
use super::sessions::announce::Announcer;
use super::{Connection, Database, DbResult, GroupedRead, upkeep};
use crate::config::Config;
use crate::controls::Fault;
use crate::domain::rules::{Command, CommandOutcome};
use crate::domain::{Error, ErrorCode, Event, Result};
use crate::metrics::Metrics;

/// How long a caller waits in all. A write that is running by then may still commit, which is why
/// every write is safe to send again.
const LONGEST_CALL: Duration = Duration::from_secs(10);

/// Reads and other writes that may wait at once. Session commands are bounded where they start.
const MOST_JOBS: usize = 32_768;

/// In random ids, of 32 digits each. Together they are as large as two of the largest messages.
const BALLAST: usize = 16_384;

/// Reads that may be slow. Each kind has two of the six reading connections at most, so the short
/// reads of sign-ins and turns always have two.
#[derive(Clone, Copy)]
pub(crate) enum SlowRead {
    /// A search, or a list of sessions or of the queue.
    Search,
    /// A class's spreadsheet or insights.
    Report,
}

const SLOW_READERS: usize = READERS / 3;

#[derive(Clone)]
pub(crate) struct Persistence {
    actor: Addr<PersistenceActor>,
    jobs: Arc<Semaphore>,
    searches: Arc<Semaphore>,
    reports: Arc<Semaphore>,
    write_has_failed: Arc<AtomicBool>,
}

impl Persistence {
    pub(crate) fn start(
        arbiter: &ArbiterHandle,
        database: Database,
        config: &Config,
        events: broadcast::Sender<Event>,
        metrics: Arc<Metrics>,
    ) -> Self {
        let announcer = Announcer { events, metrics, alert_after: config.export.alert_after };
        let actor = PersistenceActor::new(database, config.policy(), announcer);
        Self {
            actor: PersistenceActor::start_in_arbiter(arbiter, |_| actor),
            jobs: Arc::new(Semaphore::new(MOST_JOBS)),
            searches: Arc::new(Semaphore::new(SLOW_READERS)),
            reports: Arc::new(Semaphore::new(SLOW_READERS)),
            write_has_failed: Arc::default(),
        }
    }

    /// Applies `command` to its session. An `Ok` is on disk.
    pub(crate) async fn write_session(&self, command: Command) -> Result<CommandOutcome> {
        self.write_session_since(command, Instant::now()).await
    }

    /// The same, for a command that has already been waiting elsewhere.
    pub(crate) async fn write_session_since(
        &self,
        command: Command,
        since: Instant,
    ) -> Result<CommandOutcome> {
        let (answer, answered) = oneshot::channel();
        self.actor.do_send(WriteSession { command, answer, deadline: since + LONGEST_WAIT });
        let answer = tokio::time::timeout_at((since + LONGEST_CALL).into(), answered).await;
        let answer = answer.unwrap_or_else(|_| Ok(Err(Error::database_silent())));
        answer.map_err(|_| Error::stopped())?.inspect_err(|error| self.note_failed_write(error))
    }

    pub(crate) async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Connection) -> DbResult<T> + Send + 'static,
    ) -> Result<T> {
        let job = job(|connection| {
            connection.controls.panic_on(Fault::ReadPanics);
            query(connection)
        });
        typed(self.call(ReadQuery(job, TransactionKind::Read)).await)
    }

    pub(crate) async fn read_in_group<R: GroupedRead>(&self, read: R) -> Result<R::Answer> {
        let _permit = self.jobs.try_acquire().map_err(|_| Error::overloaded())?;
        let (answer, answered) = oneshot::channel();
        self.actor.do_send(ReadInGroup(read, answer));
        let answer = timeout(LONGEST_CALL, answered).await;
        answer.map_err(|_| Error::database_silent())?.map_err(|_| Error::stopped())?
    }

    /// It waits in a line of its own kind, where it takes none of the room for other work.
    pub(crate) async fn read_slowly<T: Send + 'static>(
        &self,
        kind: SlowRead,
        query: impl FnOnce(&mut Connection) -> DbResult<T> + Send + 'static,
    ) -> Result<T> {
        let line = match kind {
            SlowRead::Search => self.searches.clone(),
            SlowRead::Report => self.reports.clone(),
        };
        let turn = timeout(LONGEST_CALL, line.acquire_owned()).await;
        let turn = turn.map_err(|_| Error::overloaded())?;
        // The query holds the turn, because it goes on when its caller has left.
        self.read(move |connection| (query(connection), turn).0).await
    }

    /// The Monitor's read, which waits for no other.
    pub(crate) async fn watch<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Connection) -> DbResult<T> + Send + 'static,
    ) -> Result<T> {
        typed(self.call(ReadQuery(job(query), TransactionKind::Watch)).await)
    }

    /// A read that takes as long as it takes, for a command that goes through everything.
    pub(crate) async fn scan<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Connection) -> DbResult<T> + Send + 'static,
    ) -> Result<T> {
        let answer = self.actor.send(ReadQuery(job(query), TransactionKind::Scan)).await;
        typed(answer.map_err(|_| Error::stopped())?)
    }

    /// Work of any length, outside a transaction. Its failure names the cause, for an operator.
    pub(crate) async fn maintain(
        &self,
        work: impl FnOnce(&mut Connection) -> DbResult<()> + Send + 'static,
    ) -> Result<Result<(), String>> {
        let job = job(|connection| Ok(work(connection).map_err(|cause| cause.to_string())));
        let answer = self.actor.send(ReadQuery(job, TransactionKind::Bare)).await;
        typed(answer.map_err(|_| Error::stopped())?)
    }

    pub(crate) async fn write<T: Send + 'static>(
        &self,
        query: impl FnOnce(&mut Connection) -> DbResult<T> + Send + 'static,
    ) -> Result<T> {
        let answer = self.call(WriteQuery(job(query))).await;
        typed(answer.inspect_err(|error| self.note_failed_write(error)))
    }

    /// Whether the database has failed a write since this was last asked.
    pub(crate) fn has_failed_a_write(&self) -> bool {
        self.write_has_failed.swap(false, Ordering::Relaxed)
    }

    /// Fails unless the database commits a large write. A full disk may still take a small one.
    pub(crate) async fn try_writing(&self) -> Result<()> {
        let ids = std::iter::repeat_with(|| uuid::Uuid::now_v7().simple().to_string());
        let text: String = ids.take(BALLAST).collect();
        self.write(move |db| upkeep::add_ballast(db, &text)).await?;
        self.write(upkeep::drop_ballast).await
    }

    pub(crate) async fn is_alive(&self) -> bool {
        self.actor.send(Ping).await.is_ok()
    }

    fn note_failed_write(&self, error: &Error) {
        if error.code() == ErrorCode::Database {
            self.write_has_failed.store(true, Ordering::Relaxed);
        }
    }

    async fn call<M>(&self, message: M) -> Result<AnyAnswer>
    where
        M: Message<Result = Result<AnyAnswer>> + Send + 'static,
        PersistenceActor: Handler<M>,
    {
        let _permit = self.jobs.try_acquire().map_err(|_| Error::overloaded())?;
        let answer = timeout(LONGEST_CALL, self.actor.send(message)).await;
        answer.map_err(|_| Error::database_silent())?.map_err(|_| Error::stopped())?
    }
}

fn job<T: Send + 'static>(
    query: impl FnOnce(&mut Connection) -> DbResult<T> + Send + 'static,
) -> QueuedQuery {
    QueuedQuery {
        query: Box::new(|connection| Ok(Box::new(query(connection)?))),
        deadline: Instant::now() + LONGEST_WAIT,
    }
}

/// `T` is what the query of the [`job`] returns.
fn typed<T: 'static>(answer: Result<AnyAnswer>) -> Result<T> {
    answer?
        .downcast()
        .map(|answer| *answer)
        .map_err(|_| Error::internal("an answer of another type"))
}
