//! Organizer as an actix actor, for agents that hold a `Recipient` and not the handle.

use actix::{Actor, Context, Handler, Recipient, ResponseFuture};

use super::{Organizer, Request};
use crate::domain::Event;

impl actix::Message for Event {
    type Result = ();
}

/// Handles each public message as [`Organizer::send`] does. It stops with its last recipient.
struct RequestActor(Organizer);

impl Actor for RequestActor {
    type Context = Context<Self>;
}

impl<M: Request> Handler<M> for RequestActor {
    type Result = ResponseFuture<M::Result>;

    fn handle(&mut self, message: M, _: &mut Context<Self>) -> Self::Result {
        let organizer = self.0.clone();
        Box::pin(async move { organizer.send(message).await })
    }
}

impl Organizer {
    /// An address for one kind of message, such as `recipient::<SaveMessage>()`. Its messages are
    /// handled side by side, as by [`send`](Self::send), and it works on any thread.
    pub fn recipient<M: Request>(&self) -> Recipient<M> {
        let actor = RequestActor(self.clone());
        RequestActor::start_in_arbiter(&self.0.arbiter, |_| actor).recipient()
    }

    /// Sends each change that this node commits from now on to an actor, until either stops.
    ///
    /// The next event goes once the one before has been handled. An actor that falls behind delays
    /// nothing, and gets [`Event::Missed`].
    pub fn subscribe_with(&self, recipient: Recipient<Event>) {
        let mut events = self.subscribe();
        self.0.arbiter.spawn(async move {
            while let Some(event) = events.next().await
                && recipient.send(event).await.is_ok()
            {}
        });
    }
}
