//! Hands out accounts, and stores what is counted on them.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};
use uuid::Uuid;

use super::budget::{ReadSpending, Spender};
use super::unstored::UnstoredUsage;
use crate::config::Config;
use crate::domain::{Error, Payer, Result, TokenUsage};
use crate::persistence::Persistence;
use crate::persistence::monitoring::usage::{self, UsageBatch};

/// How long counts are gathered for one commit. Other nodes see them this much later.
const GATHERS_FOR: Duration = Duration::from_millis(250);

const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(2);
const PAUSE_FOR_OTHER_NODE: Duration = Duration::from_millis(20);

/// How long a shutdown or a report waits for the counts to be stored.
const LONGEST_WAIT: Duration = Duration::from_millis(2500);

#[derive(Clone)]
pub(crate) struct UsageMeter(Arc<MeterState>);

struct MeterState {
    config: Arc<Config>,
    persistence: Persistence,
    model: String,
    /// This process, among those that store counts.
    writer: Uuid,
    unstored: UnstoredUsage,
    has_counts: Notify,
    /// Each account holds a receiver.
    accounts: watch::Sender<()>,
}

/// What one turn's calls, or those of other work, are counted on.
#[derive(Clone)]
pub(crate) struct Account {
    meter: UsageMeter,
    payer: Arc<Payer>,
    _is_open: watch::Receiver<()>,
}

impl Account {
    pub(crate) fn charge(&self, tokens: TokenUsage) {
        if tokens.total() > 0 {
            self.meter.0.unstored.add(&self.payer, tokens);
            self.meter.0.has_counts.notify_one();
        }
    }
}

impl UsageMeter {
    pub(crate) fn new(model: String, config: Arc<Config>, persistence: Persistence) -> Self {
        Self(Arc::new(MeterState {
            config,
            persistence,
            model,
            writer: Uuid::now_v7(),
            unstored: UnstoredUsage::new(),
            has_counts: Notify::new(),
            accounts: watch::Sender::new(()),
        }))
    }

    /// Fails with `BUDGET_EXCEEDED` where a budget is used up. Work that is admitted runs to its end.
    pub(crate) async fn admit(&self, spender: Spender) -> Result<Account> {
        let MeterState { config, persistence, writer, unstored, accounts, .. } = &*self.0;
        let read = ReadSpending {
            spender,
            config: config.clone(),
            writer: *writer,
            unstored: unstored.batches(),
        };
        let spending =
            persistence.read_in_group(read).await?.ok_or_else(Error::session_not_found)?;
        spending.check(config)?;
        let (meter, payer) = (self.clone(), spending.payer.into());
        Ok(Account { meter, payer, _is_open: accounts.subscribe() })
    }

    /// It never ends. While the database is away, the counts wait in memory.
    pub(crate) async fn keep_storing(self) {
        loop {
            self.0.has_counts.notified().await;
            sleep(GATHERS_FOR).await;
            while let Err(error) = self.store().await {
                log::warn!(code:% = error.code(); "usage_postponed");
                sleep(PAUSE_AFTER_FAILURE).await;
            }
        }
    }

    /// Whether all that was counted before this call is now stored.
    pub(crate) async fn store_now(&self) -> bool {
        matches!(timeout(LONGEST_WAIT, self.store()).await, Ok(Ok(())))
    }

    /// For a shutdown, once all work has been told to end.
    pub(crate) async fn close(&self) {
        self.0.accounts.closed().await;
        if !self.store_now().await {
            log::error!("usage_not_stored");
        }
    }

    /// Stores the batches that exist now, and none that is opened meanwhile.
    async fn store(&self) -> Result<()> {
        let MeterState { persistence, model, writer, unstored, .. } = &*self.0;
        let last = unstored.batches().last().map_or(0, |batch| batch.number);
        let mut stored = 0;
        while stored < last
            && let Some(sealed) = unstored.seal()
        {
            let (writer, model, counts) = (*writer, model.clone(), sealed.by_payer());
            let batch = UsageBatch { writer, number: sealed.number, model, counts };
            if persistence.write(move |db| usage::add(db, &batch)).await? {
                unstored.confirm(&sealed);
                stored = sealed.number;
            } else {
                sleep(PAUSE_FOR_OTHER_NODE).await;
            }
        }
        Ok(())
    }
}
