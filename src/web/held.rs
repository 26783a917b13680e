//! Permits that last until an answer has been sent, since until then it takes memory.

use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use actix_web::{HttpMessage, HttpRequest};
use tokio::sync::OwnedSemaphorePermit;

use crate::outbound::in_pieces;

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
        Ok(whole) => in_pieces(whole, permits).boxed(),
    }))
}
