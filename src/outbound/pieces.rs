//! A large body, sent a piece at a time. actix and awc copy what they are given into the
//! connection's buffer, which then stays that large.

use std::convert::Infallible;

use actix_web::body::{MessageBody, SizedStream};
use actix_web::web::Bytes;
use futures_util::stream;

pub(super) const PIECE: usize = 64 << 10;

/// `held` is dropped when the body has been sent, or its connection has closed.
pub(crate) fn in_pieces<T: 'static>(mut body: Bytes, held: T) -> impl MessageBody {
    let length = body.len() as u64;
    let pieces = std::iter::from_fn(move || {
        let _held = &held;
        let piece = body.split_to(body.len().min(PIECE));
        (!piece.is_empty()).then_some(Ok::<_, Infallible>(piece))
    });
    SizedStream::new(length, stream::iter(pieces))
}
