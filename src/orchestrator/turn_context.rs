//! One turn's work with the model: under one deadline, told to those who listen, and accounted for.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::model::{Model, ModelCall, ModelError};
use super::prompts::Prompts;
use super::usage::Account;
use crate::domain::{Agent, ConcernKind, Error, FixedReply, Step, TokenUsage, TurnEvent};

/// Takes a turn's events to its listeners, and never waits for them.
pub(crate) type TurnEventSender = Arc<dyn Fn(TurnEvent) + Send + Sync>;

/// Why a mode has no words of the model's to send.
pub(super) enum NoModelReply {
    /// No retry can help, so a fixed text is the reply.
    FixedReply(FixedReply),
    /// The student's message raises a concern, so the caring reply is the reply.
    Concern(ConcernKind),
    Failed(Error),
}

impl From<Error> for NoModelReply {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(crate) struct TurnContext<'a> {
    /// Whether this turn has failed for a cut-off or unreadable reply, now or when it was last sent.
    pub(super) met_unusable: Cell<bool>,
    pub prompts: &'a Prompts,
    model: &'a Model,
    /// With none, the calls are in no bill.
    account: Option<Account>,
    /// How long its calls have had a place at the model.
    pub(super) model_time: Rc<Cell<Duration>>,
    /// The size in tokens that this turn's prompts are fitted to.
    context: Rc<Cell<u32>>,
    backstage: RefCell<Vec<Step>>,
    deadline: Instant,
    is_background: bool,
    event_sender: Option<TurnEventSender>,
}

impl<'a> TurnContext<'a> {
    pub(crate) async fn new(
        model: &'a Model,
        prompts: &'a Prompts,
        event_sender: Option<TurnEventSender>,
    ) -> Self {
        let deadline = Instant::now() + model.settings.timeout;
        let context = Rc::new(model.context_size().await.tokens.into());
        Self {
            model,
            account: None,
            model_time: Rc::default(),
            prompts,
            context,
            met_unusable: Cell::default(),
            backstage: RefCell::default(),
            deadline,
            is_background: false,
            event_sender,
        }
    }

    /// An agent's call, to measure its room by. Its work is done in a [`step`](Self::step).
    pub(super) fn call(&self, agent: Agent) -> ModelCall<'a> {
        let mut call = ModelCall::new(self.model, agent, self.context.clone(), self.deadline);
        call.gives_way = self.is_background;
        call.account = self.account.clone();
        call.model_time = self.model_time.clone();
        call
    }

    /// For a turn whose time began before its wait in line.
    pub(super) fn until(self, deadline: Instant) -> Self {
        Self { deadline, ..self }
    }

    pub(super) fn charging(self, account: impl Into<Option<Account>>) -> Self {
        Self { account: account.into(), ..self }
    }

    /// For work that makes a turn's calls, but that no student waits for.
    pub(super) fn in_background(self) -> Self {
        Self { is_background: true, ..self }
    }

    /// Does `work` again each time that it fails because a prompt was too long, with less room.
    pub(crate) async fn fitted<T, E>(&self, work: impl AsyncFn() -> Result<T, E>) -> Result<T, E> {
        loop {
            let (size, result) = (self.context.get(), work().await);
            if result.is_ok() || self.context.get() == size {
                return result;
            }
        }
    }

    pub(crate) async fn step<T>(
        &self,
        agent: Agent,
        work: impl AsyncFnOnce(&mut ModelCall<'a>) -> T,
    ) -> T {
        self.tell(TurnEvent::Step(agent));
        let (began, mut call) = (Instant::now(), self.call(agent));
        let result = work(&mut call).await;
        let duration_ms = began.elapsed().as_millis().try_into().unwrap_or(u64::MAX);
        let TokenUsage { input_tokens, output_tokens, .. } = call.tokens.get();
        let step = Step { agent: agent.to_string(), duration_ms, input_tokens, output_tokens };
        self.backstage.borrow_mut().push(step);
        result
    }

    /// A student cannot change a stored message. So one that twice brings nothing usable gets a notice.
    pub(super) fn halt(&self, error: ModelError) -> NoModelReply {
        match error {
            ModelError::Declined => NoModelReply::FixedReply(FixedReply::Declined),
            ModelError::Unusable(_) if self.met_unusable.replace(true) => {
                NoModelReply::FixedReply(FixedReply::NoResult)
            }
            error => NoModelReply::Failed(error.into()),
        }
    }

    pub(crate) fn backstage(&self) -> Vec<Step> {
        self.backstage.borrow().clone()
    }

    pub(super) fn tell(&self, event: TurnEvent) {
        if let Some(event_sender) = &self.event_sender {
            event_sender(event);
        }
    }
}
