//! One channel's notices: sent in order, and sent again until the channel confirms them.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tokio::sync::{Notify, Semaphore};

use super::channels::LONGEST_SEND;
use super::{AlertNotification, AlertSender};
use crate::domain::{AlertChannel, Error, Locale, Result};
use crate::persistence::Persistence;
use crate::persistence::monitoring::alerts::{self, LeasedNotification, NOTICE_LIFE};

/// A send, and as long again to record it.
const LEASE: Duration = LONGEST_SEND.saturating_mul(2);

const FIRST_RETRY: Duration = Duration::from_secs(1);
const SLOWEST_RETRY: Duration = Duration::from_mins(5);

/// Past this many notices in memory, a database that comes and goes has made its point.
const MOST_UNSTORED: usize = 16;

pub(super) struct Outbox {
    sender: AlertSender,
    persistence: Persistence,
    has_stored: Notify,
    /// About the database, and so not in it.
    unstored: RefCell<VecDeque<Value>>,
    has_unstored: Notify,
    /// Held while a stored notice is on its way.
    sending: Semaphore,
}

impl Outbox {
    pub(super) fn new(sender: AlertSender, persistence: Persistence) -> Self {
        Self {
            sender,
            persistence,
            has_stored: Notify::new(),
            unstored: RefCell::default(),
            has_unstored: Notify::new(),
            sending: Semaphore::new(1),
        }
    }

    pub(super) fn channel(&self) -> AlertChannel {
        self.sender.channel
    }

    /// The database has a notice that is due.
    pub(super) fn wake(&self) {
        self.has_stored.notify_one();
    }

    pub(super) fn send_directly(&self, notice: &AlertNotification) {
        let mut waiting = self.unstored.borrow_mut();
        if waiting.len() >= MOST_UNSTORED {
            waiting.pop_front();
        }
        waiting.push_back(json!(notice));
        self.has_unstored.notify_one();
    }

    /// Waits for the stored notice that is on its way, and takes no more.
    pub(super) async fn close(&self) {
        let last = self.sending.acquire().await;
        self.sending.close();
        drop(last);
    }

    /// The two kinds run side by side, so that a wait for the database delays no notice about it.
    pub(super) async fn run(self: Rc<Self>) {
        futures_util::future::join(self.send_stored(), self.send_unstored()).await;
    }

    async fn send_stored(&self) {
        loop {
            self.has_stored.notified().await;
            // After an error the next poll wakes this again.
            while let Ok(true) = self.send_next_stored().await {}
        }
    }

    /// Whether there was one.
    async fn send_next_stored(&self) -> Result<bool> {
        let _sending = self.sending.acquire().await.map_err(|_| Error::stopped())?;
        let channel = self.channel();
        let claim = self.persistence.write(move |db| alerts::claim_notice(db, channel, LEASE));
        let Some(LeasedNotification { id, attempts, notice }) = claim.await? else {
            return Ok(false);
        };
        let is_sent = self.attempt(&notice).await;
        let record = self.persistence.write(move |db| match is_sent {
            true => alerts::notice_sent(db, id),
            false => alerts::postpone_notice(db, id, pause_after(attempts)),
        });
        record.await.map(|()| true)
    }

    async fn send_unstored(&self) {
        loop {
            let Some(notice) = self.unstored.borrow_mut().pop_front() else {
                self.has_unstored.notified().await;
                continue;
            };
            let (mut attempts, began) = (1, Instant::now());
            while !self.attempt(&notice).await && began.elapsed() < NOTICE_LIFE {
                tokio::time::sleep(pause_after(attempts)).await;
                attempts += 1;
            }
        }
    }

    /// Whether anybody got it. Sending it again for one who did not would repeat it for the others.
    async fn attempt(&self, notice: &Value) -> bool {
        let (channel, kind) = (self.channel(), notice.get("kind"));
        let results = self.sender.send(notice).await;
        for result in &results {
            match result {
                Ok(()) => log::info!(channel:%, kind:serde; "notice_sent"),
                Err(why) => {
                    log::error!(channel:%, kind:serde, cause = Locale::En.say(why); "notice_failed")
                }
            }
        }
        results.iter().any(Result::is_ok)
    }
}

fn pause_after(attempts: u32) -> Duration {
    FIRST_RETRY.saturating_mul(2u32.saturating_pow(attempts.saturating_sub(1))).min(SLOWEST_RETRY)
}
