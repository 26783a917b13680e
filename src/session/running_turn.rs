//! A turn in flight, as its listeners see it.
//!
//! Its events are kept until it ends. So one who joins late hears them all, and one who reads
//! slowly holds up nobody.

use std::sync::Arc;

use tokio::sync::watch;

use crate::domain::{Error, Result, TakenTurn, TurnEvent};
use crate::orchestrator::Teller;

#[derive(Default)]
struct TurnProgress {
    events: Vec<TurnEvent>,
    end: Option<Result<Box<TakenTurn>>>,
}

#[derive(Default)]
pub(super) struct RunningTurn(watch::Sender<TurnProgress>);

impl RunningTurn {
    pub(super) fn listener(&self) -> Listener {
        Listener { turn_progress: self.0.subscribe(), heard: 0 }
    }

    pub(super) fn teller(&self) -> Teller {
        let turn_progress = self.0.clone();
        Arc::new(move |event| {
            turn_progress.send_modify(|turn_progress| turn_progress.events.push(event))
        })
    }

    pub(super) fn end(self, end: Result<TakenTurn>) {
        self.0.send_modify(|turn_progress| turn_progress.end = Some(end.map(Box::new)));
    }
}

pub(crate) enum Heard {
    Event(TurnEvent),
    End(Result<Box<TakenTurn>>),
}

/// Dropping it does not stop the turn.
pub(crate) struct Listener {
    turn_progress: watch::Receiver<TurnProgress>,
    heard: usize,
}

impl Listener {
    /// Cancelling it loses nothing.
    pub(crate) async fn next(&mut self) -> Heard {
        let has_news = |turn_progress: &TurnProgress| {
            turn_progress.events.len() > self.heard || turn_progress.end.is_some()
        };
        let Ok(turn_progress) = self.turn_progress.wait_for(has_news).await else {
            return Heard::End(Err(Error::stopped()));
        };
        let Some(event) = turn_progress.events.get(self.heard) else {
            return Heard::End(turn_progress.end.clone().unwrap_or_else(|| Err(Error::internal())));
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
