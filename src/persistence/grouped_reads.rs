//! Short reads that share a transaction, as writes share a commit.
//!
//! Every turn makes several. Alone, each would cost a change of threads and, on PostgreSQL, a round
//! trip for each statement. A group's snapshot is taken after all of its reads were asked for, so
//! each sees what it would have seen alone.

use std::any::{Any, TypeId};
use std::collections::HashMap;

use tokio::sync::oneshot;

use super::connection::TransactionKind;
use super::{Connection, Database, DbError, DbResult};
use crate::domain::{Error, Result};

/// Of one kind. It bounds a group's time and memory.
const LARGEST_GROUP: usize = 64;

/// A read of a few rows by their key. One that can be slow would hold up its whole group.
pub(crate) trait GroupedRead: Sized + Send + 'static {
    type Answer: Send;

    /// One answer for each of `reads`, in their order.
    fn read_all(connection: &mut Connection, reads: &[Self]) -> DbResult<Vec<Self::Answer>>;
}

pub(super) type Answer<R> = oneshot::Sender<Result<<R as GroupedRead>::Answer>>;

/// Reads of any kinds that have no answer yet.
#[derive(Default)]
pub(super) struct WaitingReads(HashMap<TypeId, Box<dyn AnyKind>>);

impl WaitingReads {
    pub(super) fn push<R: GroupedRead>(&mut self, read: R, answer: Answer<R>) {
        let new = || -> Box<dyn AnyKind> { Box::new(OneKind::<R>(Vec::new(), Vec::new())) };
        let kind: &mut dyn Any = self.0.entry(TypeId::of::<R>()).or_insert_with(new).as_mut();
        if let Some(OneKind::<R>(reads, answers)) = kind.downcast_mut() {
            // While the database hangs, what has run out of time must not pile up.
            let abandoned = answers.iter().take_while(|answer| answer.is_closed()).count();
            reads.drain(..abandoned);
            answers.drain(..abandoned);
            reads.push(read);
            answers.push(answer);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.0.values().any(|kind| kind.is_awaited())
    }

    /// The oldest of each kind.
    pub(super) fn take_group(&mut self) -> ReadGroup {
        ReadGroup(self.0.values_mut().filter_map(|kind| kind.take(LARGEST_GROUP)).collect())
    }
}

pub(super) struct ReadGroup(Vec<Box<dyn AnyKind>>);

impl ReadGroup {
    /// It blocks. If a query breaks, each read is tried alone, so that only the one to blame fails.
    pub(super) fn answer(mut self, database: &Database) {
        let read = |db: &mut _| self.0.iter_mut().try_for_each(|kind| kind.answer(db));
        let Err(cause) = database.transaction(TransactionKind::Lookup, read) else { return };
        let singly = self.0.iter_mut().flat_map(|kind| std::iter::from_fn(|| kind.take(1)));
        let left: Vec<_> = singly.collect();
        match cause {
            DbError::Query(_) | DbError::Panicked if left.len() > 1 => {
                let wanted = left.into_iter().filter(|read| read.is_awaited());
                wanted.for_each(|read| Self(vec![read]).answer(database));
            }
            cause => Self(left).fail(&cause.report()),
        }
    }

    pub(super) fn fail(self, error: &Error) {
        self.0.into_iter().for_each(|kind| kind.fail(error));
    }
}

struct OneKind<R: GroupedRead>(Vec<R>, Vec<Answer<R>>);

trait AnyKind: Any + Send {
    /// False once all callers have run out of time, or left.
    fn is_awaited(&self) -> bool;
    fn take(&mut self, most: usize) -> Option<Box<dyn AnyKind>>;
    /// After a failure, the reads still wait.
    fn answer(&mut self, connection: &mut Connection) -> DbResult<()>;
    fn fail(self: Box<Self>, error: &Error);
}

impl<R: GroupedRead> AnyKind for OneKind<R> {
    fn is_awaited(&self) -> bool {
        self.1.iter().any(|answer| !answer.is_closed())
    }

    fn take(&mut self, most: usize) -> Option<Box<dyn AnyKind>> {
        let count = Some(self.0.len().min(most)).filter(|count| *count > 0)?;
        Some(Box::new(Self(self.0.drain(..count).collect(), self.1.drain(..count).collect())))
    }

    fn answer(&mut self, connection: &mut Connection) -> DbResult<()> {
        let found = R::read_all(connection, &self.0)?;
        self.0.clear();
        for (answer, found) in self.1.drain(..).zip(found) {
            drop(answer.send(Ok(found)));
        }
        Ok(())
    }

    fn fail(self: Box<Self>, error: &Error) {
        for answer in self.1 {
            drop(answer.send(Err(error.clone())));
        }
    }
}
