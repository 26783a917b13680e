//! The actor that owns the pool.
//!
//! ```text
//! WriteSession --> waiting --all that waits--> one transaction --commit--> answers, events
//!                     ^                              |
//!                     '---- held by another node ----'
//! Read  --> one of a few reading connections
//! ReadInGroup --> waiting --all that waits--> one of those connections
//! Write --> one at a time; on SQLite, taking turns with the batch
//! ```
//!
//! There is no timer: a lone write goes at once, and a batch is whatever arrived while the one
//! before it was being committed. On PostgreSQL a long line starts a second batch beside the first,
//! which works while the first waits for a round trip. Queries run on blocking threads.

use std::any::Any;
use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use actix::prelude::*;
use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;

use super::connection::TransactionKind;
use super::grouped_reads::{Answer, GroupedRead, WaitingReads};
use super::pool::READERS;
use super::sessions::announce::Announcer;
use super::sessions::batch::{self, Verdict};
use super::{Connection, Database, DbError, DbResult};
use crate::domain::rules::{Command, CommandOutcome, SessionPolicy};
use crate::domain::{Error, Result, SessionId};

/// How long work may wait for its turn at the database.
pub(super) const LONGEST_WAIT: Duration = Duration::from_secs(5);

/// Bounds one transaction's time, and keeps its statements under PostgreSQL's limit on parameters.
const LARGEST_BATCH: usize = 256;

/// A batch has a fixed cost, so a second one at once is worth it only for this many writes.
const SMALLEST_SECOND_BATCH: usize = 16;

/// Or for any write, once the first batch has taken this long: its connection may hang.
const SLOW_BATCH: Duration = Duration::from_millis(100);

const BUSY_PAUSE: Duration = Duration::from_millis(5);

/// Applies a command to its session, and answers after the commit.
#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct WriteSession {
    pub command: Command,
    pub answer: oneshot::Sender<Result<CommandOutcome>>,
    /// After this, a command that has not been written fails instead.
    pub deadline: Instant,
}

/// Runs a named query in one snapshot.
#[derive(Message)]
#[rtype(result = "Result<AnyAnswer>")]
pub(super) struct ReadQuery(pub QueuedQuery, pub TransactionKind);

#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct ReadInGroup<R: GroupedRead>(pub R, pub Answer<R>);

/// Runs a named query in a transaction of its own.
#[derive(Message)]
#[rtype(result = "Result<AnyAnswer>")]
pub(super) struct WriteQuery(pub QueuedQuery);

#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct Ping;

/// What a query returns. With a type parameter in its place, the compiler would make a mailbox
/// entry, a channel and two tasks for each of more than a hundred types.
pub(super) type AnyAnswer = Box<dyn Any + Send>;

type Query = dyn FnOnce(&mut Connection) -> DbResult<AnyAnswer> + Send;

pub(super) struct QueuedQuery {
    pub query: Box<Query>,
    /// After this, a query that has not begun fails instead.
    pub deadline: Instant,
}

pub(super) struct PersistenceActor {
    committer: Arc<Committer>,
    waiting: VecDeque<WriteSession>,
    /// Batches that are being committed, or wait for their turn.
    batches: usize,
    last_batch_began: Instant,
    /// Their sessions. None is in two batches at once, which keeps its events in order.
    in_batches: HashSet<SessionId>,
    waiting_reads: WaitingReads,
    /// Whether the reads that wait do so for a group that is under way.
    is_reading_group: bool,
    read_permits: Arc<Semaphore>,
    watch_permits: Arc<Semaphore>,
    write_permits: Arc<Semaphore>,
    batch_permits: Arc<Semaphore>,
}

impl PersistenceActor {
    pub(super) fn new(database: Database, policy: SessionPolicy, announcer: Announcer) -> Self {
        // SQLite's own wait for its lock is a poll, which a busy batch would starve. This is fair.
        let write_permits = Arc::new(Semaphore::new(1));
        let batch_permits = match database.has_one_writer {
            true => write_permits.clone(),
            false => Arc::new(Semaphore::new(2)),
        };
        Self {
            committer: Arc::new(Committer { database, policy, announcer }),
            waiting: VecDeque::new(),
            batches: 0,
            last_batch_began: Instant::now(),
            in_batches: HashSet::new(),
            waiting_reads: WaitingReads::default(),
            is_reading_group: false,
            read_permits: Arc::new(Semaphore::new(READERS)),
            watch_permits: Arc::new(Semaphore::new(1)),
            write_permits,
            batch_permits,
        }
    }

    fn commit_waiting(&mut self, ctx: &mut Context<Self>) {
        let enough = match self.batches {
            0 => 1,
            _ if self.batches > 1 || self.committer.database.has_one_writer => return,
            _ if self.last_batch_began.elapsed() > SLOW_BATCH => 1,
            _ => SMALLEST_SECOND_BATCH,
        };
        if self.waiting.len() < enough {
            return;
        }
        (self.batches, self.last_batch_began) = (self.batches + 1, Instant::now());
        let turn = self.batch_permits.clone().acquire_owned().into_actor(self);
        let commit = turn.then(|turn, actor, ctx| {
            let (writes, committer) = (actor.take_batch(ctx), actor.committer.clone());
            let sessions: Vec<_> = writes.iter().map(|write| write.command.session_id).collect();
            actor.in_batches.extend(&sessions);
            let commit = tokio::task::spawn_blocking(move || {
                let _turn = turn;
                committer.commit(writes)
            });
            commit.into_actor(actor).map(|verdicts, _, _| (sessions, verdicts))
        });
        ctx.spawn(commit.map(|(sessions, verdicts), actor, ctx| {
            for (write, verdict) in verdicts.into_iter().flatten() {
                match verdict {
                    Verdict::Decided(result) => drop(write.answer.send(result)),
                    Verdict::Busy => drop(ctx.notify_later(write, BUSY_PAUSE)),
                }
            }
            for session in &sessions {
                actor.in_batches.remove(session);
            }
            actor.batches -= 1;
            actor.commit_waiting(ctx);
        }));
    }

    fn take_batch(&mut self, ctx: &mut Context<Self>) -> Vec<WriteSession> {
        let writes = self.waiting.drain(..self.waiting.len().min(LARGEST_BATCH));
        let (busy, free): (Vec<_>, _) = writes.partition(|write| {
            self.in_batches.contains(&write.command.session_id) && write.deadline > Instant::now()
        });
        for write in busy {
            ctx.notify_later(write, BUSY_PAUSE);
        }
        free
    }

    /// A slow group is left to finish by itself, while the next takes another connection.
    fn read_waiting(&mut self, ctx: &mut Context<Self>) {
        if self.is_reading_group || self.waiting_reads.is_empty() {
            return;
        }
        self.is_reading_group = true;
        let turn = timeout(LONGEST_WAIT, self.read_permits.clone().acquire_owned());
        // The group is taken only now, when all that the mailbox held has joined it.
        let read = turn.into_actor(self).then(|turn, actor, _| {
            let (group, committer) = (actor.waiting_reads.take_group(), actor.committer.clone());
            let read = tokio::task::spawn_blocking(move || match turn {
                Ok(_turn) => group.answer(&committer.database),
                Err(_) => group.fail(&Error::database_silent()),
            });
            timeout(SLOW_BATCH, read).into_actor(actor)
        });
        ctx.spawn(read.map(|_, actor, ctx| {
            actor.is_reading_group = false;
            actor.read_waiting(ctx);
        }));
    }

    fn run(
        &self,
        job: QueuedQuery,
        access: TransactionKind,
        worker: &Arc<Semaphore>,
    ) -> ResponseFuture<Result<AnyAnswer>> {
        let (committer, turn) = (self.committer.clone(), worker.clone().acquire_owned());
        Box::pin(async move {
            let turn = tokio::time::timeout_at(job.deadline.into(), turn).await;
            let turn = turn.map_err(|_| Error::database_silent())?;
            let result = tokio::task::spawn_blocking(move || {
                let _turn = turn;
                committer.database.transaction(access, job.query)
            });
            result.await.map_err(|_| Error::stopped())?.map_err(DbError::report)
        })
    }
}

impl Actor for PersistenceActor {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        // Senders are bounded by semaphores, which unlike a mailbox's capacity they cannot skip.
        ctx.set_mailbox_capacity(0);
        ctx.run_interval(SLOW_BATCH, Self::commit_waiting);
    }
}

impl Handler<WriteSession> for PersistenceActor {
    type Result = ();

    fn handle(&mut self, write: WriteSession, ctx: &mut Context<Self>) {
        // While one commit hangs, what has run out of time must not pile up behind it.
        let now = Instant::now();
        while let Some(late) = self.waiting.pop_front_if(|write| write.deadline < now) {
            drop(late.answer.send(Err(Error::database_silent())));
        }
        self.waiting.push_back(write);
        self.commit_waiting(ctx);
    }
}

impl Handler<ReadQuery> for PersistenceActor {
    type Result = ResponseFuture<Result<AnyAnswer>>;

    fn handle(&mut self, ReadQuery(job, access): ReadQuery, _: &mut Context<Self>) -> Self::Result {
        let worker = if matches!(access, TransactionKind::Watch) {
            &self.watch_permits
        } else {
            &self.read_permits
        };
        self.run(job, access, worker)
    }
}

impl<R: GroupedRead> Handler<ReadInGroup<R>> for PersistenceActor {
    type Result = ();

    fn handle(&mut self, ReadInGroup(read, answer): ReadInGroup<R>, ctx: &mut Context<Self>) {
        self.waiting_reads.push(read, answer);
        self.read_waiting(ctx);
    }
}

impl Handler<WriteQuery> for PersistenceActor {
    type Result = ResponseFuture<Result<AnyAnswer>>;

    fn handle(&mut self, WriteQuery(job): WriteQuery, _: &mut Context<Self>) -> Self::Result {
        self.run(job, TransactionKind::Write, &self.write_permits)
    }
}

impl Handler<Ping> for PersistenceActor {
    type Result = ();

    fn handle(&mut self, _: Ping, _: &mut Context<Self>) {}
}

/// The blocking half of the actor.
struct Committer {
    database: Database,
    policy: SessionPolicy,
    announcer: Announcer,
}

impl Committer {
    /// Commits `writes` together. If a query breaks, each half is tried alone, so that in the end
    /// only the write that is to blame fails.
    fn commit(&self, writes: Vec<WriteSession>) -> Vec<(WriteSession, Verdict)> {
        let fail = |writes: Vec<WriteSession>, error: Error| {
            let failed = |write| (write, Verdict::Decided(Err(error.clone())));
            writes.into_iter().map(failed).collect::<Vec<_>>()
        };
        let now = Instant::now();
        let (mut writes, late): (Vec<_>, _) = writes.into_iter().partition(|w| w.deadline > now);
        let mut verdicts = fail(late, Error::database_silent());
        if writes.is_empty() {
            return verdicts;
        }

        let commands: Vec<_> = writes.iter().map(|write| &write.command).collect();
        let run = |connection: &mut Connection| batch::run(connection, &commands, &self.policy);
        match self.database.transaction(TransactionKind::Write, run) {
            Ok((decided, session_batch)) => {
                self.announcer.announce(&session_batch, writes.len());
                verdicts.extend(writes.into_iter().zip(decided));
            }
            Err(DbError::Query(_) | DbError::Panicked) if writes.len() > 1 => {
                let second_half = writes.split_off(writes.len() / 2);
                verdicts.extend(self.commit(writes));
                verdicts.extend(self.commit(second_half));
            }
            Err(cause) => verdicts.extend(fail(writes, cause.report())),
        }
        verdicts
    }
}
