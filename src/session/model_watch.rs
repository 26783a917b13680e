//! Notes the turns from which the Monitor raises `model_unavailable` and `model_overloaded`.
//!
//! The notes are in the database, so they cover the turns of all nodes and outlast a restart.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::domain::rules::NewReply;
use crate::domain::{Error, ErrorCode, FixedReply, Result};
use crate::persistence::Persistence;
use crate::persistence::monitoring::{model_failures, model_overload};

/// So that a thousand students who are turned away cost one commit.
const OVERLOAD_NOTED_EVERY: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub(crate) struct ModelWatch {
    persistence: Persistence,
    overload_noted_at: Arc<Mutex<Option<Instant>>>,
}

impl ModelWatch {
    pub(crate) fn new(persistence: Persistence) -> Self {
        Self { persistence, overload_noted_at: Arc::default() }
    }

    /// Notes how the work on a reply ended. A failure that is not the model's says nothing of it,
    /// and neither does a notice that stands in for text which the model never gave.
    pub(super) fn note(self, reply: &Result<NewReply>) -> impl Future<Output = ()> + use<> {
        let outcome = reply.as_ref().map(NewReply::notice).map_err(Error::clone);
        async move {
            if let Err(error) = self.store(outcome).await {
                log::warn!(code:% = error.code(); "model_outcome_not_stored");
            }
        }
    }

    async fn store(&self, outcome: Result<Option<FixedReply>>) -> Result<()> {
        match outcome {
            Ok(Some(FixedReply::NoResult | FixedReply::Declined)) => Ok(()),
            Ok(_) => self.clear().await,
            Err(error)
                if matches!(error.code(), ErrorCode::ModelError | ErrorCode::ModelUnavailable) =>
            {
                let cause = error.detail().unwrap_or(error.phrase()).clone();
                self.persistence.write(move |db| model_failures::add(db, cause)).await
            }
            Err(error) if error.is_turned_away() && self.is_overload_news() => {
                self.persistence.write(model_overload::note).await
            }
            Err(_) => Ok(()),
        }
    }

    fn is_overload_news(&self) -> bool {
        let mut noted_at = self.overload_noted_at.lock().unwrap_or_else(PoisonError::into_inner);
        let is_news = noted_at.is_none_or(|at| at.elapsed() > OVERLOAD_NOTED_EVERY);
        if is_news {
            *noted_at = Some(Instant::now());
        }
        is_news
    }

    /// It reads first, so that the usual turn costs no further write.
    pub(crate) async fn clear(&self) -> Result<()> {
        match self.persistence.read_in_group(model_failures::HasFailures).await? {
            true => self.persistence.write(model_failures::clear).await,
            false => Ok(()),
        }
    }
}
