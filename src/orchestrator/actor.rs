//! The actor that turns a conversation into its next reply. Each message becomes a task of its own,
//! so the turns of different sessions run at the same time.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::panic::AssertUnwindSafe;
use std::rc::Rc;
use std::sync::Arc;

use actix::prelude::*;
use futures_util::FutureExt;
use tokio::sync::watch;

use super::conversation::{Conversation, Draft};
use super::research::Facilitator;
use super::{Analyst, Model, PLACES, Prompts, Teller, TurnContext, TurnPermit, tutor};
use crate::controls::{Controls, Fault};
use crate::domain::rules::{Action, Command, NewMessage, NewReply};
use crate::domain::{
    self, Error, Failure, FixedReply, Locale, Mode, Result, Role, SessionId, phrase,
};
use crate::metrics::{Metrics, TurnResult};
use crate::persistence::{Persistence, sessions};

/// Works out the reply to a turn whose student message is stored. It stores nothing.
#[derive(Message)]
#[rtype(result = "Result<NewReply>")]
pub(super) struct Compose {
    pub session_id: SessionId,
    pub turn: u32,
    pub teller: Teller,
}

/// Asks the analyst in the background, and stores what comes of it.
#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct Analyse {
    pub session_id: SessionId,
    pub turn: u32,
    pub text: String,
    /// Without one, the analyst is not asked, and the wait for it ends.
    pub place: Result<TurnPermit>,
    /// Held until the findings are stored.
    pub _errand: Arc<dyn Send + Sync>,
}

/// Has the Observer look at a research turn that was just stored.
#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct Observe {
    pub session_id: SessionId,
    pub turn: u32,
    pub _place: TurnPermit,
}

#[derive(Message)]
#[rtype(result = "()")]
pub(super) struct Ping;

pub(super) struct OrchestratorActor(pub Rc<OrchestratorState>);

/// What the actor's tasks share.
pub(super) struct OrchestratorState {
    pub model: Model,
    pub prompts: Prompts,
    pub analyst: Option<Analyst>,
    pub facilitator: Facilitator,
    pub persistence: Persistence,
    pub controls: Controls,
    pub metrics: Arc<Metrics>,
    pub shutdown: watch::Receiver<Shutdown>,
    /// The latest turns that failed for a cut-off or unreadable reply.
    pub unusable: RefCell<VecDeque<(SessionId, u32)>>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Shutdown {
    No,
    Begun,
    WaitsNoLonger,
}

impl Actor for OrchestratorActor {
    type Context = Context<Self>;
}

impl Handler<Compose> for OrchestratorActor {
    type Result = ResponseFuture<Result<NewReply>>;

    fn handle(&mut self, compose: Compose, _: &mut Context<Self>) -> Self::Result {
        let (shared, session_id, turn_number) = (self.0.clone(), compose.session_id, compose.turn);
        Box::pin(async move {
            let reply =
                shared.guard(Shutdown::WaitsNoLonger, shared.compose(compose)).await.flatten();
            shared.metrics.count_turn(match &reply {
                Ok(reply) if FixedReply::of(&reply.message.metadata).is_some() => {
                    TurnResult::FixedReply
                }
                Ok(_) => TurnResult::Answered,
                Err(_) => TurnResult::Failed,
            });
            reply.inspect_err(|error| {
                log::error!(session_id:%, turn_number, code:% = error.code(), cause = cause_of(error); "turn_failed");
            })
        })
    }
}

impl Handler<Analyse> for OrchestratorActor {
    type Result = ();

    fn handle(&mut self, analyse: Analyse, _: &mut Context<Self>) {
        let shared = self.0.clone();
        actix::spawn(async move { shared.analyse(analyse).await });
    }
}

impl Handler<Observe> for OrchestratorActor {
    type Result = ();

    fn handle(&mut self, observe: Observe, _: &mut Context<Self>) {
        let (shared, session_id, turn_number) = (self.0.clone(), observe.session_id, observe.turn);
        actix::spawn(async move {
            // Nobody waits for it at a shutdown: the next turn's observation makes up for it.
            if let Ok(Err(error)) = shared.guard(Shutdown::Begun, shared.observe(observe)).await {
                log::warn!(session_id:%, turn_number, cause = cause_of(&error); "observer_failed");
            }
        });
    }
}

impl Handler<Ping> for OrchestratorActor {
    type Result = ();

    fn handle(&mut self, _: Ping, _: &mut Context<Self>) {}
}

impl OrchestratorState {
    async fn compose(&self, Compose { session_id, turn, teller }: Compose) -> Result<NewReply> {
        self.controls.panic_on(Fault::TurnPanics);
        let turn_context = TurnContext::new(&self.model, &self.prompts, Some(teller)).await;
        turn_context.met_unusable.set(self.unusable.borrow().contains(&(session_id, turn)));
        let draft =
            turn_context.fitted(async || self.draft(&turn_context, session_id, turn).await).await;
        if draft.is_err() && turn_context.met_unusable.get() {
            let mut unusable = self.unusable.borrow_mut();
            unusable.push_front((session_id, turn));
            unusable.truncate(PLACES as usize);
        }
        let Draft { text, mut metadata, research } = draft?;
        metadata.insert("model".into(), self.model.settings.name.as_str().into());
        let message = NewMessage { metadata, ..NewMessage::new(turn.into(), Role::Tutor, text) };
        Ok(NewReply { message, backstage: turn_context.backstage(), research })
    }

    async fn draft(
        &self,
        turn_context: &TurnContext<'_>,
        session_id: SessionId,
        turn: u32,
    ) -> Result<Draft> {
        let conversation = self.conversation(session_id, turn).await?;
        match conversation.state.mode {
            Mode::Socratic => tutor::reply(turn_context, conversation).await,
            Mode::Research => self.facilitator.reply(turn_context, conversation).await,
        }
    }

    async fn observe(&self, Observe { session_id, turn, _place }: Observe) -> Result<()> {
        let turn_context = TurnContext::new(&self.model, &self.prompts, None).await;
        let observed =
            turn_context.fitted(async || match self.conversation(session_id, turn).await? {
                conversation if conversation.is_declined => Ok(None),
                conversation => {
                    self.facilitator.observe(&turn_context, conversation).await.map(Some)
                }
            });
        let Some(observed) = observed.await? else { return Ok(()) };
        self.record(session_id, Action::Observe(Box::new(observed))).await
    }

    async fn conversation(&self, session_id: SessionId, turn: u32) -> Result<Conversation> {
        let session = self.persistence.read(move |db| sessions::find_with_messages(db, session_id));
        session
            .await?
            .and_then(|it| Conversation::at_turn(it, turn))
            .ok_or_else(Error::session_not_found)
    }

    async fn record(&self, session_id: SessionId, action: Action) -> Result<()> {
        let command = Command { session_id, actor: domain::ChangedBy::System, action };
        self.persistence.write_session(command).await.map(drop)
    }

    async fn analyse(&self, Analyse { session_id, turn, text, place, _errand }: Analyse) {
        let findings = match (&self.analyst, &place) {
            (Some(analyst), Ok(_)) => {
                self.guard(Shutdown::WaitsNoLonger, analyst.examine(session_id, turn, &text)).await
            }
            _ => Err(Error::overloaded()),
        };
        let cut_short =
            |error: Error| Err(Failure::new(error.code(), phrase!("analyst-not-awaited")));
        let findings = findings.unwrap_or_else(cut_short);
        self.metrics.count_analyst_call(findings.is_ok());

        if let Err(error) =
            self.record(session_id, Action::RecordFindings(turn, Box::new(findings))).await
        {
            log::warn!(session_id:%, turn_number = turn, code:% = error.code(); "findings_not_stored");
        }
    }

    /// Ends `work` when a shutdown comes that far, and keeps its panic from the other tasks.
    async fn guard<T>(&self, until: Shutdown, work: impl Future<Output = T>) -> Result<T> {
        let mut shutdown = self.shutdown.clone();
        tokio::select! {
            done = AssertUnwindSafe(work).catch_unwind() => done.map_err(|_| Error::internal()),
            _ = shutdown.wait_for(|now| *now >= until) => Err(Error::stopped()),
        }
    }
}

fn cause_of(error: &Error) -> String {
    Locale::En.say(error.detail().unwrap_or(error.phrase()))
}
