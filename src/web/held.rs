//! Permits that last until an answer has been sent, since until then it takes memory.

use std::io::{self, Write};

use actix_web::body::{BoxBody, MessageBody};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use actix_web::{HttpMessage, HttpRequest};
use tokio::sync::OwnedSemaphorePermit;

use crate::domain::Result;
use crate::outbound::Body;

#[derive(Default)]
struct HeldPermits(Vec<OwnedSemaphorePermit>);

pub(super) fn keep(request: &HttpRequest, permit: OwnedSemaphorePermit) {
    request.extensions_mut().get_or_insert_with(HeldPermits::default).0.push(permit);
}

pub(super) fn has_permits(request: &HttpRequest) -> bool {
    request.extensions().contains::<HeldPermits>()
}

/// An answer that may be far longer than what it is written from.
pub(super) async fn body_written_by(
    request: &HttpRequest,
    write: impl Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'static,
) -> Result<BoxBody> {
    let body = Body::written_by(write).await?;
    Ok(body.send_holding(request.extensions_mut().remove::<HeldPermits>()))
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
        Ok(whole) => Body::Kept(whole).send_holding(permits),
    }))
}
