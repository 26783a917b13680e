//! `/v1/sessions/{id}/turns`, answered as one document or as server-sent events.

use std::convert::Infallible;
use std::time::Duration;

use actix_web::http::header::{Accept, Header, Quality};
use actix_web::web::{Bytes, Payload};
use actix_web::{HttpRequest, HttpResponse};
use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use super::bodies::MessageBody;
use crate::app::requests::{FollowTurn, SaveMessage, TakeTurn};
use crate::domain::{Locale, Result, Role, TakenTurn, TurnEvent};
use crate::session::{TurnListener, TurnUpdate};
use crate::web::api::params::IdPath;
use crate::web::api::request::ApiRequest;
use crate::web::error::{ApiResult, ErrorDetail};
use crate::web::input;

const EVENT_STREAM: &str = "text/event-stream";

/// A comment, which clients ignore. It keeps a proxy from closing a silent connection.
const KEEP_ALIVE: Bytes = Bytes::from_static(b": keep-alive\n\n");
const LONGEST_SILENCE: Duration = Duration::from_secs(5);

/// Have the orchestrator answer a student's message
#[utoipa::path(post, path = "/v1/sessions/{id}/turns", tag = "sessions", operation_id = "take_turn",
    params(IdPath), request_body = MessageBody, responses(
    (status = 200, description = "The stored answer; as events, `step`, `delta`, and then `done` or `error`",
        content((TakenTurn = "application/json"), (String = "text/event-stream"))),
))]
pub(crate) async fn take(request: ApiRequest, id: IdPath, body: Payload) -> ApiResult {
    let (session_id, json) = (id.session()?, input::json(&request.http, body).await?);
    let turn = TakeTurn(SaveMessage {
        session_id,
        message: MessageBody::read(Role::Student, json, None)?,
    });
    if !wants_events(&request.http) {
        return request.answer(turn).await;
    }
    let (listener, locale) = request.ask(FollowTurn(turn)).await?;
    let events =
        stream::unfold(Some(TurnEventStream { listener, locale, request }), TurnEventStream::next);
    Ok(HttpResponse::Ok()
        .content_type(EVENT_STREAM)
        // Otherwise nginx holds the events back until the end.
        .insert_header(("x-accel-buffering", "no"))
        .streaming(stream::iter([KEEP_ALIVE]).chain(events).map(Ok::<_, Infallible>)))
}

fn wants_events(request: &HttpRequest) -> bool {
    let wanted = Accept::parse(request).map(|accept| accept.0).unwrap_or_default();
    wanted
        .iter()
        .any(|kind| kind.item.essence_str() == EVENT_STREAM && kind.quality > Quality::ZERO)
}

struct TurnEventStream {
    listener: TurnListener,
    locale: Locale,
    request: ApiRequest,
}

impl TurnEventStream {
    async fn next(relay: Option<Self>) -> Option<(Bytes, Option<Self>)> {
        let mut relay = relay?;
        let bytes = match tokio::time::timeout(LONGEST_SILENCE, relay.listener.next()).await {
            Err(_) => KEEP_ALIVE,
            Ok(TurnUpdate::Event(TurnEvent::Step(agent))) => {
                event("step", json!({ "agent": agent }))
            }
            Ok(TurnUpdate::Event(TurnEvent::Delta(text))) => {
                event("delta", json!({ "text": text }))
            }
            Ok(TurnUpdate::End(end)) => return Some((relay.last_event(end), None)),
        };
        Some((bytes, Some(relay)))
    }

    fn last_event(self, end: Result<Box<TakenTurn>>) -> Bytes {
        let caller = &self.request.caller;
        match end.and_then(|answer| caller.show(*answer)) {
            Ok(answer) => event("done", json!(answer)),
            Err(error) => {
                let error = caller.show_error(error.or_locale(self.locale));
                let wait = error.retry_after().map(|wait| wait.as_millis().div_ceil(1000) as u64);
                event(
                    "error",
                    json!({ "error": ErrorDetail::new(error, &self.request.http), "retry_after": wait }),
                )
            }
        }
    }
}

/// JSON has no raw line break, so no text can end the event.
fn event(name: &str, data: Value) -> Bytes {
    format!("event: {name}\ndata: {data}\n\n").into()
}
