//! What can go wrong beneath a query.

use crate::domain::Error;

pub(crate) type DbResult<T> = Result<T, DbError>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum DbError {
    /// No transaction could begin, so no query is to blame.
    #[error("{0}")]
    Unavailable(String),
    #[error(transparent)]
    Query(#[from] diesel::result::Error),
    /// Work beside the queries, inside their transaction.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("a database call panicked")]
    Panicked,
}

impl DbError {
    /// Logs the cause, and gives the error that a caller may see.
    pub(super) fn report(self) -> Error {
        match self {
            Self::Unavailable(_) | Self::Query(_) => {
                log::error!(cause:% = self; "database_call_failed");
                Error::database_silent()
            }
            Self::Io(_) | Self::Panicked => Error::internal(self),
        }
    }
}
