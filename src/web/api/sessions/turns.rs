//! `/v1/sessions/{id}/turns`, answered as one document or as server-sent events, and `/v1/turns/waiting`.

use std::time::Duration;

use actix_web::web::{Bytes, Payload};
use futures_util::stream;
use serde::Deserialize;
use serde_json::json;
use utoipa::IntoParams;

use super::bodies::MessageBody;
use crate::app::requests::{
    FollowTurn, ListWaitingTurns, SaveMessage, ScreenDraft, TakeTurn, WaitingTurns,
};
use crate::domain::{Error, Locale, Role, TakenTurn, TurnEvent, phrase};
use crate::session::{TurnListener, TurnUpdate};
use crate::web::api::event_stream::{self, event, last_event};
use crate::web::api::params::{IdPath, Paging};
use crate::web::api::request::ApiRequest;
use crate::web::error::{ApiResult, ok};
use crate::web::input;

/// Have the session's tutor answer a student's message
#[utoipa::path(post, path = "/v1/sessions/{id}/turns", tag = "sessions", operation_id = "take_turn",
    params(IdPath), request_body = MessageBody, responses(
    (status = 200, description = "The stored answer; as events, `queued` or `waiting`, `step`, `delta`, and then `done` or `error`",
        content((TakenTurn = "application/json"), (String = "text/event-stream"))),
))]
pub(crate) async fn take(request: ApiRequest, id: IdPath, body: Payload) -> ApiResult {
    let (session_id, json) = (id.session()?, input::json(&request.http, body).await?);
    let turn = TakeTurn(SaveMessage {
        session_id,
        message: MessageBody::read(Role::Student, json, None)?,
    });
    if !event_stream::is_wanted(&request.http) {
        return request.answer(turn).await;
    }
    let (listener, locale) = request.ask(FollowTurn(turn)).await?;
    let events =
        stream::unfold(Some(TurnEventStream { listener, locale, request }), TurnEventStream::next);
    Ok(event_stream::answer(events))
}

/// `/chat/draft`, which only the student's page calls.
pub(crate) async fn screen_draft(request: ApiRequest, body: Payload) -> ApiResult {
    let message = MessageBody::read(Role::Student, input::json(&request.http, body).await?, None)?;
    ok(request.ask(ScreenDraft::own(&request.caller, message)?).await?)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct WaitQuery {
    /// For how long an empty answer is held back until there is a turn. A minute at most.
    #[param(example = "1s")]
    wait: Option<String>,
}

/// List the student messages that wait for an outside tutor, oldest first
#[utoipa::path(get, path = "/v1/turns/waiting", tag = "sessions", operation_id = "list_waiting_turns",
    params(WaitQuery, Paging), responses((status = 200, description = "A page", body = WaitingTurns)))]
pub(crate) async fn waiting(request: ApiRequest) -> ApiResult {
    let WaitQuery { wait } = request.query()?;
    let wait = wait.as_deref().map(str::trim).filter(|it| !it.is_empty()).unwrap_or("0");
    let wait = wait.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(wait));
    let wait = wait.map_err(|_| Error::invalid(phrase!("takes-wait")))?;
    request.reply(ListWaitingTurns { page: request.page()?, wait }).await
}

struct TurnEventStream {
    listener: TurnListener,
    locale: Locale,
    request: ApiRequest,
}

impl TurnEventStream {
    async fn next(relay: Option<Self>) -> Option<(Bytes, Option<Self>)> {
        let mut relay = relay?;
        let bytes = match relay.listener.next().await {
            TurnUpdate::Event(TurnEvent::Queued) => event("queued", json!({})),
            TurnUpdate::Event(TurnEvent::Waiting(support)) => {
                event("waiting", json!({ "support": support }))
            }
            TurnUpdate::Event(TurnEvent::Step(agent)) => event("step", json!({ "agent": agent })),
            TurnUpdate::Event(TurnEvent::Delta(text)) => event("delta", json!({ "text": text })),
            TurnUpdate::End(end) => {
                let end = end.and_then(|answer| relay.request.caller.show(*answer));
                let end = end.map_err(|error| error.or_locale(relay.locale));
                return Some((last_event(end, &relay.request), None));
            }
        };
        Some((bytes, Some(relay)))
    }
}
