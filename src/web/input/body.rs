//! Receives a request's body within bounded memory.

use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::http::header;
use actix_web::web::Payload;
use futures_util::StreamExt;
use tokio::sync::Semaphore;

use crate::domain::limits::LARGEST_REQUEST;
use crate::domain::{Error, ErrorCode, Result, phrase};

/// A client whose body takes longer than this has gone.
const LONGEST_UPLOAD: Duration = Duration::from_secs(60);

/// The bytes of bodies that are still arriving, in the whole process. The first `FREE_BYTES` of
/// each do not count, so slow uploads cannot keep an ordinary message out.
static ARRIVING: Semaphore = Semaphore::const_new(32 << 20);
const FREE_BYTES: usize = 16 << 10;

/// Parsed, a value takes up to a hundred times the bytes of its text.
const MOST_VALUES: usize = 100_000;

pub(super) async fn receive(request: &HttpRequest, payload: Payload) -> Result<Vec<u8>> {
    let announced = request.headers().get(header::CONTENT_LENGTH);
    let announced = announced.and_then(|length| length.to_str().ok()?.parse::<usize>().ok());
    if announced.is_some_and(|length| length > LARGEST_REQUEST) {
        return Err(too_large());
    }
    tokio::time::timeout(LONGEST_UPLOAD, collect(payload)).await.map_err(|_| incomplete())?
}

/// With no room, it drops the body but reads on: a client that is still writing hears no answer.
async fn collect(mut payload: Payload) -> Result<Vec<u8>> {
    let (mut kept, mut length) =
        (ARRIVING.try_acquire_many(0).ok().map(|room| (Vec::new(), room)), 0);
    while let Some(chunk) = payload.next().await {
        let chunk = chunk.map_err(|_| incomplete())?;
        length += chunk.len();
        if length > LARGEST_REQUEST {
            return Err(too_large());
        }
        kept = kept.and_then(|(mut bytes, mut room)| {
            if length > FREE_BYTES {
                room.merge(ARRIVING.try_acquire_many(u32::try_from(chunk.len()).ok()?).ok()?);
            }
            bytes.extend_from_slice(&chunk);
            Some((bytes, room))
        });
    }
    kept.map(|(bytes, _)| bytes).ok_or_else(Error::overloaded)
}

/// Counts the values of JSON text by their separators, before any is built.
pub(super) fn check_values(json: &str) -> Result<()> {
    if json.len() <= MOST_VALUES {
        return Ok(());
    }
    let (mut bytes, mut is_in_text, mut values) = (json.bytes(), false, 0);
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => is_in_text = !is_in_text,
            b'\\' => drop(bytes.next()),
            b',' | b'[' | b'{' if !is_in_text => values += 1,
            _ => {}
        }
    }
    if values > MOST_VALUES {
        return Err(Error::new(
            ErrorCode::PayloadTooLarge,
            phrase!("too-many-values", most = MOST_VALUES),
        ));
    }
    Ok(())
}

fn too_large() -> Error {
    let words = phrase!("too-large", field = "body", kib = LARGEST_REQUEST >> 10);
    Error::new(ErrorCode::PayloadTooLarge, words)
}

fn incomplete() -> Error {
    Error::invalid(phrase!("body-incomplete"))
}
