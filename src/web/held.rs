//! Permits that last until an answer has been sent, since until then it takes memory.

use std::convert::Infallible;

use actix_web::body::{BoxBody, MessageBody, SizedStream};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use actix_web::{HttpMessage, HttpRequest};
use futures_util::stream;
use tokio::sync::OwnedSemaphorePermit;

/// actix copies each piece into the connection's buffer, and asks for the next when that is sent.
const PIECE: usize = 64 << 10;

#[derive(Default)]
struct HeldPermits(Vec<OwnedSemaphorePermit>);

pub(super) fn keep(request: &HttpRequest, permit: OwnedSemaphorePermit) {
    request.extensions_mut().get_or_insert_with(HeldPermits::default).0.push(permit);
}

/// Sends the answer piece by piece, and then drops what its request has [kept](keep).
pub(super) async fn until_sent(
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse<BoxBody>> {
    let response = next.call(request).await?;
    let permits = response.request().extensions_mut().remove::<HeldPermits>();
    let Some(permits) = permits else { return Ok(response) };
    Ok(response.map_body(|_, body| match body.try_into_bytes() {
        Err(body) => body,
        Ok(mut rest) => {
            let length = rest.len() as u64;
            let pieces = std::iter::from_fn(move || {
                let _held = &permits;
                let piece = rest.split_to(rest.len().min(PIECE));
                (!piece.is_empty()).then_some(Ok::<_, Infallible>(piece))
            });
            SizedStream::new(length, stream::iter(pieces)).boxed()
        }
    }))
}
