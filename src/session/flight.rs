//! A turn in flight, as its listeners see it.
//!
//! Its events are kept until it ends. So one who joins late hears them all, and one who reads
//! slowly holds up nobody.

use std::sync::Arc;

use tokio::sync::watch;

use crate::domain::{Error, Result, TakenTurn, TurnEvent};
use crate::orchestrator::Teller;

#[derive(Default)]
struct Story {
    events: Vec<TurnEvent>,
    end: Option<Result<Box<TakenTurn>>>,
}

#[derive(Default)]
pub(super) struct Flight(watch::Sender<Story>);

impl Flight {
    pub(super) fn listener(&self) -> Listener {
        Listener { story: self.0.subscribe(), heard: 0 }
    }

    pub(super) fn teller(&self) -> Teller {
        let story = self.0.clone();
        Arc::new(move |event| story.send_modify(|story| story.events.push(event)))
    }

    pub(super) fn end(self, end: Result<TakenTurn>) {
        self.0.send_modify(|story| story.end = Some(end.map(Box::new)));
    }
}

pub(crate) enum Heard {
    Event(TurnEvent),
    End(Result<Box<TakenTurn>>),
}

/// Dropping it does not stop the turn.
pub(crate) struct Listener {
    story: watch::Receiver<Story>,
    heard: usize,
}

impl Listener {
    /// Cancelling it loses nothing.
    pub(crate) async fn next(&mut self) -> Heard {
        let has_news = |story: &Story| story.events.len() > self.heard || story.end.is_some();
        let Ok(story) = self.story.wait_for(has_news).await else {
            return Heard::End(Err(Error::stopped()));
        };
        let Some(event) = story.events.get(self.heard) else {
            return Heard::End(story.end.clone().unwrap_or_else(|| Err(Error::internal())));
        };
        self.heard += 1;
        Heard::Event(event.clone())
    }

    pub(crate) async fn answer(mut self) -> Result<TakenTurn> {
        loop {
            if let Heard::End(end) = self.next().await {
                return end.map(|answer| *answer);
            }
        }
    }
}
