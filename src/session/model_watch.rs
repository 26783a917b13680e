//! Keeps the count of failed turns from which the Monitor raises `model_unavailable`.
//!
//! The count is in the database, so it covers the turns of all nodes and outlasts a restart.

use crate::domain::rules::NewReply;
use crate::domain::{ErrorCode, FixedReply, Result};
use crate::persistence::Persistence;
use crate::persistence::monitoring::model_failures;

#[derive(Clone)]
pub(crate) struct ModelWatch(pub Persistence);

impl ModelWatch {
    /// Notes how the work on a reply ended. A failure that is not the model's says nothing of it,
    /// and neither does a notice that stands in for text which the model never gave.
    pub(super) async fn note(&self, reply: &Result<NewReply>) {
        let noted = match reply.as_ref().map(NewReply::notice) {
            Ok(Some(FixedReply::NoResult | FixedReply::Declined)) => Ok(()),
            Ok(_) => self.clear().await,
            Err(error)
                if matches!(error.code(), ErrorCode::ModelError | ErrorCode::ModelUnavailable) =>
            {
                let cause = error.detail().unwrap_or(error.phrase()).clone();
                self.0.write(move |db| model_failures::add(db, cause)).await
            }
            Err(_) => Ok(()),
        };
        if let Err(error) = noted {
            log::warn!(code:% = error.code(); "model_outcome_not_stored");
        }
    }

    /// It reads first, so that the usual turn costs no further write.
    pub(crate) async fn clear(&self) -> Result<()> {
        match self.0.read(model_failures::read).await? {
            Some(_) => self.0.write(model_failures::clear).await,
            None => Ok(()),
        }
    }
}
