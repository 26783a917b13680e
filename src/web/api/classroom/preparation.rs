//! `/v1/suggestions` and `/v1/rehearsals`, each answered as one document or as server-sent events.

use actix_web::web::{Bytes, Payload};
use futures_util::{FutureExt, StreamExt, future, stream};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use utoipa::ToSchema;

use crate::app::requests::BeginPreparation;
use crate::classroom::PlanEdit;
use crate::domain::classroom::Plan;
use crate::domain::{Error, Result, limits, phrase};
use crate::eval::{self, Rehearsal};
use crate::orchestrator::{SuggestQuestions, Suggestions};
use crate::web::api::event_stream::{self, event, last_event};
use crate::web::api::request::ApiRequest;
use crate::web::error::{ApiResult, ok};

#[derive(Deserialize, ToSchema)]
struct SuggestionsBody {
    /// The material to ask about.
    #[schema(min_length = 1)]
    chapter_text: String,
    /// Such as the students' age, and what to stress.
    guidance: Option<String>,
}

/// Have the model suggest questions on a text
#[utoipa::path(post, path = "/v1/suggestions", tag = "classroom", operation_id = "suggest_questions",
    request_body = SuggestionsBody, responses(
    (status = 200, description = "The suggestions, in the caller's language; as events, `done` or `error`",
        content((Suggestions = "application/json"), (String = "text/event-stream"))),
))]
pub(crate) async fn suggest(request: ApiRequest, body: Payload) -> ApiResult {
    let SuggestionsBody { chapter_text, mut guidance } = request.body(body).await?;
    limits::check_not_blank("chapter_text", &chapter_text)?;
    limits::check_size("chapter_text", chapter_text.len(), limits::LARGEST_CHAPTER)?;
    limits::tidy_guidance("", &mut guidance, &mut Vec::new())?;
    let (guidance, locale) = (guidance.unwrap_or_default(), request.locale());
    let preparation = request.ask(BeginPreparation).await?;
    let suggest = SuggestQuestions { chapter_text, guidance, locale };
    answer(request, async move |_| preparation.run(suggest).await).await
}

#[derive(Deserialize, ToSchema)]
struct RehearsalBody {
    /// It need not be saved.
    plan: Plan,
}

/// Play four simulated students against a plan
#[utoipa::path(post, path = "/v1/rehearsals", tag = "classroom", operation_id = "rehearse",
    request_body = RehearsalBody, responses(
    (status = 200, description = "The conversations; as events, `progress` with all so far, and then `done` or `error`",
        content((Rehearsal = "application/json"), (String = "text/event-stream"))),
))]
pub(crate) async fn rehearse(request: ApiRequest, body: Payload) -> ApiResult {
    let RehearsalBody { plan } = request.body(body).await?;
    if !plan.mode.has_fixed_turns() {
        return Err(Error::invalid(phrase!("rehearsal-needs-tutor")).into());
    }
    let (organizer, locale) = (request.organizer.clone(), request.locale());
    let plan = PlanEdit { plan, source: None }.checked(organizer.config())?.plan;
    let preparation = request.ask(BeginPreparation).await?;
    let play = async move |send: &dyn Fn(Bytes)| {
        let on_progress = |so_far: &Rehearsal| send(event("progress", so_far));
        eval::rehearse((&preparation, organizer.config()), &plan, locale, &on_progress).await
    };
    answer(request, play).await
}

/// `work` gets a way to send events. The response's body drives it, so it ends with the connection.
async fn answer<T: Serialize>(
    request: ApiRequest,
    work: impl AsyncFnOnce(&dyn Fn(Bytes)) -> Result<T> + 'static,
) -> ApiResult {
    if !event_stream::is_wanted(&request.http) {
        return ok(work(&drop).await?);
    }
    let (sender, mut receiver) = mpsc::unbounded_channel();
    let work = async move {
        let send = |event| drop(sender.send(event));
        send(last_event(work(&send).await, &request));
    };
    let events = stream::poll_fn(move |context| receiver.poll_recv(context));
    let work = work.into_stream().filter_map(|()| future::ready(None));
    Ok(event_stream::answer(stream::select(events, work)))
}
