//! What every typed message implements.

use crate::app::{App, Caller, Permission};
use crate::domain::{Result, SessionId};

/// A message that [`Organizer::send`](crate::Organizer::send) and a
/// [`recipient`](crate::Organizer::recipient) take. Only this crate implements it.
#[allow(private_bounds)]
pub trait Request:
    HandleRequest + actix::Message<Result = Result<<Self as HandleRequest>::Reply>> + 'static
{
}

pub(crate) trait HandleRequest: Send + Sized {
    type Reply: Send;

    fn access(&self) -> Permission {
        Permission::Admin
    }

    /// The session whose messages it reads, all at once. A large one has to wait its turn.
    fn reads_whole(&self) -> Option<SessionId> {
        None
    }

    /// The session whose conversation or documents its answer holds. Its timeline records the reader.
    fn shows_work(&self) -> Option<SessionId> {
        self.reads_whole()
    }

    fn handle(self, app: &App, caller: &Caller)
    -> impl Future<Output = Result<Self::Reply>> + Send;
}
