//! The actor of one live session.

use std::sync::Arc;
use std::time::Instant;

use actix::prelude::*;
use tokio::sync::{OwnedSemaphorePermit, oneshot};

use crate::domain::Result;
use crate::domain::rules::{Command, Outcome};
use crate::persistence::Persistence;

#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct Execute {
    pub command: Command,
    pub answer: oneshot::Sender<Result<Outcome>>,
    /// Held until the answer, so that the bound counts work and not callers.
    pub permit: OwnedSemaphorePermit,
    pub since: Instant,
}

/// A command, with a token that tells the registry that the session is in use.
#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct Routed(pub Execute, pub Arc<()>);

/// Runs one session's commands, one at a time and in the order they came.
///
/// It keeps nothing that is stored, since another node may write the same session.
pub(super) struct SessionActor {
    pub persistence: Persistence,
}

impl Actor for SessionActor {
    type Context = Context<Self>;
}

impl Handler<Routed> for SessionActor {
    type Result = ();

    fn handle(&mut self, Routed(execute, in_use): Routed, ctx: &mut Context<Self>) {
        let persistence = self.persistence.clone();
        let write = async move {
            let result = persistence.write_session_since(execute.command, execute.since).await;
            drop((execute.permit, in_use));
            // A caller who has left sends the command again, and gets the same result.
            let _ = execute.answer.send(result);
        };
        ctx.wait(write.into_actor(self));
    }
}
