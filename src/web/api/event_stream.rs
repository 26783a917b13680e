//! Server-sent events, for work that may take longer than a proxy waits for an answer.

use std::convert::Infallible;
use std::time::Duration;

use actix_web::http::header::{Accept, Header, Quality};
use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse};
use futures_util::{Stream, StreamExt, stream};
use serde::Serialize;
use serde_json::json;

use super::request::ApiRequest;
use crate::domain::Result;
use crate::web::error::ErrorDetail;

const EVENT_STREAM: &str = "text/event-stream";

/// A comment, which clients ignore. It keeps a proxy from closing a silent connection, and shows
/// when the client has gone.
const KEEP_ALIVE: Bytes = Bytes::from_static(b": keep-alive\n\n");
const LONGEST_SILENCE: Duration = Duration::from_secs(5);

pub(super) fn is_wanted(request: &HttpRequest) -> bool {
    let wanted = Accept::parse(request).map(|accept| accept.0).unwrap_or_default();
    wanted
        .iter()
        .any(|kind| kind.item.essence_str() == EVENT_STREAM && kind.quality > Quality::ZERO)
}

/// `events` is dropped once a write to the client fails.
pub(super) fn answer(events: impl Stream<Item = Bytes> + 'static) -> HttpResponse {
    let kept_alive = stream::unfold(Box::pin(events), async |mut events| {
        let next = tokio::time::timeout(LONGEST_SILENCE, events.next()).await;
        Some((next.unwrap_or(Some(KEEP_ALIVE))?, events))
    });
    HttpResponse::Ok()
        .content_type(EVENT_STREAM)
        // Otherwise nginx holds the events back until the end.
        .insert_header(("x-accel-buffering", "no"))
        .streaming(stream::iter([KEEP_ALIVE]).chain(kept_alive).map(Ok::<_, Infallible>))
}

/// JSON has no raw line break, so no text can end the event.
pub(super) fn event(name: &str, data: impl Serialize) -> Bytes {
    format!("event: {name}\ndata: {}\n\n", json!(data)).into()
}

/// `done` with the answer, or `error`.
pub(super) fn last_event(end: Result<impl Serialize>, request: &ApiRequest) -> Bytes {
    match end.map_err(|error| request.caller.show_error(error)) {
        Ok(answer) => event("done", answer),
        Err(error) => {
            let wait = error.retry_after().map(|wait| wait.as_millis().div_ceil(1000) as u64);
            let error = ErrorDetail::new(error, &request.http);
            event("error", json!({ "error": error, "retry_after": wait }))
        }
    }
}
