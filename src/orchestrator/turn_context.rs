//! One turn's work with the model: under one deadline, told to those who listen, and accounted for.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use tokio::time::Instant;

use super::model::{Model, ModelCall, ModelError};
use super::prompts::Prompts;
use crate::domain::{Agent, Error, FixedReply, Step, Tokens, TurnEvent};

/// Takes a turn's events to its listeners, and never waits for them.
pub(crate) type Teller = Arc<dyn Fn(TurnEvent) + Send + Sync>;

/// Why a mode has no words of the model's to send.
pub(super) enum Halt {
    /// No retry can help, so a fixed text is the reply.
    FixedReply(FixedReply),
    Failed(Error),
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(crate) struct TurnContext<'a> {
    /// Whether this turn has failed for a cut-off or unreadable reply, now or when it was last sent.
    pub(super) met_unusable: Cell<bool>,
    pub prompts: &'a Prompts,
    model: &'a Model,
    /// The size in tokens that this turn's prompts are fitted to.
    context: Rc<Cell<u32>>,
    backstage: RefCell<Vec<Step>>,
    deadline: Instant,
    teller: Option<Teller>,
}

impl<'a> TurnContext<'a> {
    pub(crate) async fn new(
        model: &'a Model,
        prompts: &'a Prompts,
        teller: Option<Teller>,
    ) -> Self {
        let deadline = Instant::now() + model.settings.timeout;
        let context = Rc::new(model.context_size().await.tokens.into());
        Self {
            model,
            prompts,
            context,
            met_unusable: Cell::default(),
            backstage: RefCell::default(),
            deadline,
            teller,
        }
    }

    /// An agent's call, to measure its room by. Its work is done in a [`step`](Self::step).
    pub(super) fn call(&self, agent: Agent) -> ModelCall<'a> {
        ModelCall::new(self.model, agent, self.context.clone(), self.deadline)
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
        let Tokens { input_tokens, output_tokens } = call.tokens.get();
        let step = Step { agent: agent.to_string(), duration_ms, input_tokens, output_tokens };
        self.backstage.borrow_mut().push(step);
        result
    }

    /// A student cannot change a stored message. So one that twice brings nothing usable gets a notice.
    pub(super) fn halt(&self, error: ModelError) -> Halt {
        match error {
            ModelError::Declined => Halt::FixedReply(FixedReply::Declined),
            ModelError::Unusable(_) if self.met_unusable.replace(true) => {
                Halt::FixedReply(FixedReply::NoResult)
            }
            error => Halt::Failed(error.into()),
        }
    }

    pub(crate) fn backstage(&self) -> Vec<Step> {
        self.backstage.borrow().clone()
    }

    pub(super) fn tell(&self, event: TurnEvent) {
        if let Some(teller) = &self.teller {
            teller(event);
        }
    }
}
