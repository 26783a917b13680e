//! The model's work for a teacher who prepares an activity: suggestions, and the turns of a rehearsal.
//!
//! Only its tokens are stored, so none of it reaches a class's figures, a destination or an alert. Its
//! calls give way to students' turns, and end as soon as their caller stops waiting.

mod leak_search;
mod limit;
mod sample_answers;
mod suggestions;
mod task;
mod unsaved_session;

use actix::{Addr, Context, Handler};
use tokio::sync::oneshot;

pub(crate) use leak_search::SearchForLeak;
pub(super) use limit::PreparationLimit;
use limit::PreparationPermit;
pub(crate) use sample_answers::{SampleAnswers, WriteSampleAnswers};
pub(crate) use suggestions::{SuggestQuestions, Suggestions};
use task::PreparationTask;
pub(crate) use unsaved_session::{AnswerUnsaved, UnsavedSession};

use super::actor::{OrchestratorActor, ShutdownPhase, cause_of};
use super::turn_context::TurnContext;
use super::usage::Spender;
use crate::domain::{Error, ErrorCode, Result, phrase};

/// One caller's use of the model. It counts against their limit until it is dropped.
pub(crate) struct Preparation {
    pub(super) actor: Addr<OrchestratorActor>,
    pub(super) spender: Spender,
    pub(super) _permit: PreparationPermit,
}

impl Preparation {
    pub(crate) async fn run<T: PreparationTask>(&self, task: T) -> Result<T::Output> {
        let (caller, answer) = oneshot::channel();
        self.actor.do_send(RunTask { task, spender: self.spender.clone(), caller });
        answer.await.map_err(|_| Error::stopped())?
    }
}

/// It has a channel of its own, because actix would not tell the task that its caller has gone.
#[derive(actix::Message)]
#[rtype(result = "()")]
struct RunTask<T: PreparationTask> {
    task: T,
    spender: Spender,
    caller: oneshot::Sender<Result<T::Output>>,
}

impl<T: PreparationTask> Handler<RunTask<T>> for OrchestratorActor {
    type Result = ();

    fn handle(&mut self, RunTask { task, spender, mut caller }: RunTask<T>, _: &mut Context<Self>) {
        let shared = self.0.clone();
        actix::spawn(async move {
            let work = async {
                let account = shared.usage.admit(spender).await?;
                let context = TurnContext::new(&shared.model, &shared.prompts, None).await;
                let context = context.in_background().charging(account);
                context.fitted(async || task.run(&shared, &context).await).await
            };
            let result = tokio::select! {
                result = shared.guard(ShutdownPhase::Begun, work) => result.flatten(),
                () = caller.closed() => return log::info!("preparation_abandoned"),
            };
            drop(caller.send(result.map_err(for_a_teacher)));
        });
    }
}

/// A model's failure is otherwise worded for a student, whose message is safe.
fn for_a_teacher(error: Error) -> Error {
    log::warn!(code:% = error.code(), cause = cause_of(&error); "preparation_failed");
    let words = match error.code() {
        ErrorCode::ModelUnavailable => phrase!("preparation-model-unavailable"),
        ErrorCode::ModelError => phrase!("preparation-model-error"),
        _ => return error,
    };
    let detail = error.detail().cloned();
    error.with_phrase(words).with_detail(detail)
}
