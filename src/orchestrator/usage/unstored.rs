//! The counts that this process has made, and the database may not have yet.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use chrono::NaiveDate;

use crate::domain::{Calendar, Payer, TokenUsage};

/// A batch is shared, so that a budget's check can still read one that was stored during the check.
pub(super) struct Batch {
    pub number: i64,
    counts: Mutex<Counts>,
}

#[derive(Default)]
struct Counts {
    by_payer: HashMap<Payer, TokenUsage>,
    by_student: HashMap<(NaiveDate, String), u64>,
    by_month: HashMap<NaiveDate, u64>,
}

impl Batch {
    fn new(number: i64) -> Arc<Self> {
        Arc::new(Self { number, counts: Mutex::default() })
    }

    pub(super) fn by_payer(&self) -> HashMap<Payer, TokenUsage> {
        locked(&self.counts).by_payer.clone()
    }

    pub(super) fn of_student(&self, Payer { day, student, .. }: &Payer) -> u64 {
        let key = student.as_ref().map(|(student, _)| (*day, student.clone()));
        key.and_then(|key| locked(&self.counts).by_student.get(&key).copied()).unwrap_or_default()
    }

    pub(super) fn of_month(&self, day: NaiveDate) -> u64 {
        locked(&self.counts).by_month.get(&Calendar::month_of(day)).copied().unwrap_or_default()
    }
}

pub(super) struct UnstoredUsage(Mutex<Batches>);

struct Batches {
    open: Arc<Batch>,
    /// It takes no more counts, since the database may have it already.
    sealed: Option<Arc<Batch>>,
}

impl UnstoredUsage {
    pub(super) fn new() -> Self {
        Self(Mutex::new(Batches { open: Batch::new(1), sealed: None }))
    }

    pub(super) fn add(&self, payer: &Payer, tokens: TokenUsage) {
        let batches = locked(&self.0);
        let mut counts = locked(&batches.open.counts);
        let sum = counts.by_payer.entry(payer.clone()).or_default();
        *sum = *sum + tokens;
        *counts.by_month.entry(Calendar::month_of(payer.day)).or_default() += tokens.total();
        if let Some((student, _)) = &payer.student {
            *counts.by_student.entry((payer.day, student.clone())).or_default() += tokens.total();
        }
    }

    pub(super) fn batches(&self) -> Vec<Arc<Batch>> {
        let batches = locked(&self.0);
        batches.sealed.iter().chain([&batches.open]).cloned().collect()
    }

    /// The batch to store next. It stays the same until it is [confirmed](Self::confirm).
    pub(super) fn seal(&self) -> Option<Arc<Batch>> {
        let mut batches = locked(&self.0);
        if batches.sealed.is_none() && !locked(&batches.open.counts).by_payer.is_empty() {
            let next = Batch::new(batches.open.number + 1);
            batches.sealed = Some(std::mem::replace(&mut batches.open, next));
        }
        batches.sealed.clone()
    }

    pub(super) fn confirm(&self, stored: &Batch) {
        locked(&self.0).sealed.take_if(|sealed| sealed.number == stored.number);
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
