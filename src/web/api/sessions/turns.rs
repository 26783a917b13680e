//! `/v1/sessions/{id}/turns`, answered as one document or as server-sent events.

use actix_web::web::{Bytes, Payload};
use futures_util::stream;
use serde_json::json;

use super::bodies::MessageBody;
use crate::app::requests::{FollowTurn, SaveMessage, TakeTurn};
use crate::domain::{Locale, Role, TakenTurn, TurnEvent};
use crate::session::{TurnListener, TurnUpdate};
use crate::web::api::event_stream::{self, event, last_event};
use crate::web::api::params::IdPath;
use crate::web::api::request::ApiRequest;
use crate::web::error::ApiResult;
use crate::web::input;

/// Have the orchestrator answer a student's message
#[utoipa::path(post, path = "/v1/sessions/{id}/turns", tag = "sessions", operation_id = "take_turn",
    params(IdPath), request_body = MessageBody, responses(
    (status = 200, description = "The stored answer; as events, `queued`, `step`, `delta`, and then `done` or `error`",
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
