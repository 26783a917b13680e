//! A turn in flight, as its listeners see it.
//!
//! Its events are kept until it ends. So one who joins late hears them all, and one who reads
//! slowly holds up nobody.

use std::sync::Arc;

use tokio::sync::watch;

use crate::domain::{Error, Result, TakenTurn, TurnEvent};
use crate::orchestrator::TurnEventSender;

#[derive(Default)]
struct TurnProgress {
    events: Vec<TurnEvent>,
    end: Option<Result<Box<TakenTurn>>>,
}

#[derive(Default)]
pub(super) struct RunningTurn(watch::Sender<TurnProgress>);

impl RunningTurn {
    pub(super) fn listener(&self) -> TurnListener {
        TurnListener { progress: self.0.subscribe(), heard: 0 }
    }

    pub(super) fn event_sender(&self) -> TurnEventSender {
        let progress = self.0.clone();
        Arc::new(move |event| progress.send_modify(|progress| progress.events.push(event)))
    }

    pub(super) fn end(self, end: Result<TakenTurn>) {
        self.0.send_modify(|progress| progress.end = Some(end.map(Box::new)));
    }
}

pub(crate) enum TurnUpdate {
    Event(TurnEvent),
    End(Result<Box<TakenTurn>>),
}

/// Dropping it does not stop the turn.
pub(crate) struct TurnListener {
    progress: watch::Receiver<TurnProgress>,
    heard: usize,
}

impl TurnListener {
    /// For a turn that was answered at once. It hears the whole text, and then the answer.
    pub(crate) fn of_finished(answer: TakenTurn) -> Self {
        let turn = RunningTurn::default();
        let listener = turn.listener();
        turn.event_sender()(TurnEvent::Delta(answer.message.clone()));
        turn.end(Ok(answer));
        listener
    }

    /// Cancelling it loses nothing.
    pub(crate) async fn next(&mut self) -> TurnUpdate {
        let has_news =
            |progress: &TurnProgress| progress.events.len() > self.heard || progress.end.is_some();
        let Ok(progress) = self.progress.wait_for(has_news).await else {
            return TurnUpdate::End(Err(Error::stopped()));
        };
        let Some(event) = progress.events.get(self.heard) else {
            return TurnUpdate::End(progress.end.clone().unwrap_or_else(|| {
                Err(Error::internal("a turn has news, but no event and no end"))
            }));
        };
        self.heard += 1;
        TurnUpdate::Event(event.clone())
    }

    pub(crate) async fn answer(mut self) -> Result<TakenTurn> {
        loop {
            if let TurnUpdate::End(end) = self.next().await {
                return end.map(|answer| *answer);
            }
        }
    }
}
